import { mediaTypeOf } from "../../web/media-type";
import { htmlReader } from "./html";
import type { Reader } from "./reader";

/** The first that accepts a response's media type reads it. */
export const READERS: Reader[] = [htmlReader];

export function readerFor(contentType: string | undefined): Reader | undefined {
  const mediaType = mediaTypeOf(contentType);
  return READERS.find((reader) => reader.accepts(mediaType));
}

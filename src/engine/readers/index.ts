import { type DocumentOptions, readsDocument, responseMediaType } from "../../web/document-types";
import { DOCUMENT_READERS } from "./documents";
import { htmlReader } from "./html";
import type { Reader } from "./reader";

/** The first that accepts a response's media type reads it. */
export const READERS: Reader[] = [htmlReader, ...DOCUMENT_READERS];

/** The reader for a response, if this crawl reads its type. Every reader but that of HTML is a reader of documents. */
export function readerFor(
  { url, headers }: { url: string; headers: Record<string, string> },
  options: DocumentOptions,
  isNamed = false,
): Reader | undefined {
  const mediaType = responseMediaType(url, headers);
  const reader = READERS.find((one) => one.accepts(mediaType));
  return reader === htmlReader || readsDocument(options, mediaType, isNamed) ? reader : undefined;
}

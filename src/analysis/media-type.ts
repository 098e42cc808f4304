import { mayBeHtml, mediaTypeOf } from "../web/media-type";

export const HTML = "text/html";

/** A stored page's media type. Every page that was read as HTML gives `text/html`, even XHTML or one with no header. */
export function pageMediaType(headers: Record<string, string>): string {
  const mediaType = mediaTypeOf(headers["content-type"]);
  return mayBeHtml(mediaType) ? HTML : mediaType;
}

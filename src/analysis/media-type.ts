import { responseMediaType } from "../web/document-types";
import { mayBeHtml } from "../web/media-type";

export const HTML = "text/html";

/** A stored page's media type. Every page that was read as HTML gives `text/html`, even XHTML or one with no header. */
export function pageMediaType(url: string, headers: Record<string, string>): string {
  const mediaType = responseMediaType(url, headers);
  return mayBeHtml(mediaType) ? HTML : mediaType;
}

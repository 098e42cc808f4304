import { fillSlots } from "./slots";
import { placeStreamed } from "./streamed";
import { xhtmlAsHtml } from "./xhtml";

const XML_TYPE = /^[^;]*[/+]xml\s*(;|$)/i;

/**
 * Rewrites a page as plain HTML in reading order, so that one pass reads what a browser shows. Most pages come back
 * unchanged.
 */
export function asShown(html: string, contentType: string | null): string {
  return fillSlots(placeStreamed(XML_TYPE.test(contentType ?? "") ? xhtmlAsHtml(html) : html));
}

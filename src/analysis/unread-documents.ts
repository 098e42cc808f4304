import type { UrlIndex } from "../model/urls";
import { isDocumentType, responseMediaType } from "../web/document-types";

/** The type of document that a file is said to be, by its answer or else by its URL's ending. */
export function documentTypeOf(urls: UrlIndex, id: number): string | undefined {
  const type = responseMediaType(urls.url(id), { "content-type": urls.detail(id).contentType });
  return isDocumentType(type) ? type : undefined;
}

/** Whether this is a linked PDF, Word, markdown or text file of the site that gave no page. */
export function isUnreadDocument(urls: UrlIndex, id: number): boolean {
  const state = urls.state(id);
  if ((state !== "file" && state !== "not-checked") || !urls.internal(id) || urls.origin(id) === "resource")
    return false;
  return documentTypeOf(urls, id) !== undefined;
}

// `/a`, `/a/` and `/a/index.html` are usually one page, but not always. So a second spelling gets one HEAD request.
import { hash32 } from "../model/hash";
import { NO_URL } from "../model/urls";
import { FIELD } from "../store/url-rows";
import type { UrlTable } from "../store/url-table";
import type { PageFetch } from "./fetchers/fetcher";

/** Never 0, which stands for no ETag. */
export const etagHash = (headers: Record<string, string>): number =>
  headers.etag ? hash32(headers.etag.replace(/^W\//, "")) | 1 : 0;

/** A fetched page that this URL may be another spelling of, or `NO_URL`. */
export function possibleOriginal(urls: UrlTable, id: number): number {
  // A listed URL is fetched however it is spelt, because its user wants a row for each.
  if (urls.origin(id) === "list") return NO_URL;
  return urls.sibling(id, (other) => ["page", "needs-javascript"].includes(urls.state(other)));
}

/** Whether the answer to a HEAD agrees with what is known of that page. */
export function isSamePage(urls: UrlTable, original: number, { status, headers, length }: PageFetch): boolean {
  const [etag, originalEtag] = [etagHash(headers), urls.get(original, FIELD.etag)];
  const hasOtherEtag = etag !== 0 && originalEtag !== 0 && etag !== originalEtag;
  const hasOtherLength = Boolean(length) && length !== urls.get(original, FIELD.bytes);
  return status === urls.status(original) && !hasOtherEtag && !hasOtherLength;
}

import type { CrawlOptions } from "../../model/options";
import type { HttpResponse } from "../../web/http";

export interface PageRequest {
  url: string;
  method: "GET" | "HEAD";
  headers: Record<string, string>;
}

/** The status and headers come first. The body is downloaded only if `bytes` is called. The caller must `close` it. */
export type PageFetch = Pick<
  HttpResponse,
  | "url"
  | "status"
  | "ok"
  | "headers"
  | "cookies"
  | "location"
  | "hasGarbledLocation"
  | "length"
  | "sentAt"
  | "headersMs"
  | "elapsedMs"
  | "bytes"
  | "withoutTimeout"
  | "close"
>;

/**
 * A fetcher's only way to the network. The address guard, robots.txt, the pace and the credentials are applied inside
 * it, so no fetcher can leave them out. It throws a `FetchFailure` where there is no answer.
 */
export type Send = (request: PageRequest) => Promise<HttpResponse>;

/** A way to get a URL's response. */
export interface Fetcher {
  /** Whether a crawl with these options uses this fetcher. */
  accepts(options: CrawlOptions): boolean;
  fetch(request: PageRequest, send: Send): Promise<PageFetch>;
}

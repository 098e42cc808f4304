/** Answered with an HTML page, which is stored. `checked` is a page verified by HEAD alone. */
export const PAGE_STATES = ["page", "needs-javascript", "checked"] as const;

/** Requested, but not a page. `alias` is a second spelling of its target; `file` is any other 2xx. */
export const ANSWER_STATES = ["file", "redirect", "alias", "error", "failed", "throttled", "challenged"] as const;

/** Why a URL was not requested. */
export const UNVISITED_STATES = [
  "queued",
  "max-pages",
  "max-depth",
  "max-hosts",
  "max-host-pages",
  "max-redirects",
  "robots",
  "excluded",
  "outside-directory",
  "external",
  "not-followed",
  "not-checked",
  "trap",
  "sampled-out",
  "action",
  "private",
  "frozen",
  "host-down",
] as const;

/** store/codes.ts has the numbers by which states and origins are stored. */
export const URL_STATES = [...PAGE_STATES, ...ANSWER_STATES, ...UNVISITED_STATES] as const;
export type UrlState = (typeof URL_STATES)[number];

// Spelt out, as it is asked of every URL in each list.
export const isPage = (state: UrlState): boolean =>
  state === "page" || state === "needs-javascript" || state === "checked";
export const isFailure = (state: UrlState): boolean =>
  state === "error" || state === "failed" || state === "throttled" || state === "challenged";
export const isUnvisited = (state: UrlState): boolean => (UNVISITED_STATES as readonly string[]).includes(state);

/** How a URL first became known. */
export const ORIGINS = [
  "start",
  "link",
  "redirect",
  "sitemap",
  "list",
  "wordpress",
  "canonical",
  "hreflang",
  "resource",
  "check",
] as const;
export type Origin = (typeof ORIGINS)[number];

/** Why a request got no usable answer, the same on Cloudflare and in workerd. */
export const FAILURE_CAUSES = [
  "dns",
  "connection",
  "tls",
  "timeout",
  "protocol",
  "encoding",
  "private",
  "too-heavy",
  "unreadable",
  "scripts",
  "proxy",
  "proxy-login",
] as const;
export type FailureCause = (typeof FAILURE_CAUSES)[number];

/** Whether the way to the site was down, so that another try may work. */
export const isConnectionFailure = (cause?: FailureCause): boolean => cause === "connection" || cause === "proxy";

/** Says that a URL shows another page's content again: filtered, sorted, or with a reply form opened. */
export interface View {
  /** The id of the page that it is a view of. */
  of: number;
  /** The query parameters that make it one, such as `colour`. A segment of the path is written `/red`. */
  by: string[];
}

/** What is kept of an answer that is not a page, of a decision not to ask, or of a page that is a view. */
export interface UrlDetail {
  cause?: FailureCause;
  /** A sentence: the robots.txt line, the trap, the pattern, the bot wall. */
  note?: string;
  /** The redirect is a meta refresh or a Refresh header. */
  refresh?: boolean;
  contentType?: string;
  bytes?: number;
  cacheControl?: string;
  /** On a fetched page, or on a URL that is `sampled-out`. Read it with `viewOf`. */
  view?: View;
  /** The pattern of the URL family that a `sampled-out` URL belongs to. */
  family?: string;
  /** On a fetched page that is a tool of the page above it: its family's pattern. Read it with `toolFamilyOf`. */
  tool?: string;
}

export const NO_URL = -1;

/** Every URL that a crawl knows, by dense id. It is held in memory, and every call is cheap. */
export interface UrlIndex {
  readonly size: number;
  url(id: number): string;
  /** The id of this spelling, else of another with the same key, else `NO_URL`. */
  find(url: string): number;
  /** Frees the index behind `find`, before work that needs the memory. The next `find` builds it again. */
  dropIndex?(): void;
  state(id: number): UrlState;
  /** 0 where there was no answer. */
  status(id: number): number;
  /** Where a redirect or an alias points, or `NO_URL`. */
  target(id: number): number;
  /** The end of the redirects and aliases that start here; the id itself if there are none, `NO_URL` on a loop. */
  final(id: number): number;
  origin(id: number): Origin;
  /** The URL that revealed this one, or `NO_URL`. */
  from(id: number): number;
  /** On one of the crawl's own hosts. */
  internal(id: number): boolean;
  /** Used as an image, script, style or the like. */
  isResource(id: number): boolean;
  sitemapEntry(id: number): { priority: number | null; lastmod: string | null } | null;
  detail(id: number): UrlDetail;
}

/** What a URL is a view of, whether it was fetched or sampled out. A further page of a list is no view. */
export const viewOf = (urls: Pick<UrlIndex, "detail">, id: number): View | null => urls.detail(id).view ?? null;

/** The pattern, such as `{page}/history`, of a page that the crawl has found to be a history, a revision or a like tool. */
export const toolFamilyOf = (urls: Pick<UrlIndex, "detail">, id: number): string | null => urls.detail(id).tool ?? null;

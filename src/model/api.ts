import type { PageDetail } from "./export";
import type { CrawlState } from "./schemas/crawls";

export type { AuditSummary } from "./schemas/audit";
export type { CrawlState, CrawlStatus, Phase, ProbeReport, Progress, Started } from "./schemas/crawls";
export type { PageList, PageReport, Why } from "./schemas/pages";

/** Whether a crawl is still to be worked on. A paused crawl is not: it waits for its user. */
export const isActive = ({ state }: { state: CrawlState | "deleting" }): boolean =>
  state === "queued" || state === "running";

export const PAGE_SORTS = [
  "crawl",
  "url",
  "title",
  "status",
  "depth",
  "priority",
  "pageRank",
  "wordCount",
  "inlinks",
] as const;
export const PAGE_FILTERS = ["all", "orphans", "duplicates", "errors", "noindex", "redirects", "unvisited"] as const;

/** Narrows `GET /api/crawls/:id/pages`, and an export. */
export interface PageQuery {
  /** Text that the URL holds. */
  q?: string;
  /** `all` is every page; `errors`, `redirects` and `unvisited` list URLs that are not pages. */
  filter?: (typeof PAGE_FILTERS)[number];
  canonicalOnly?: boolean;
  /** Only URLs that fail this audit rule. */
  rule?: string;
}

export interface ListQuery extends PageQuery {
  sort: (typeof PAGE_SORTS)[number];
  order: "asc" | "desc";
  offset: number;
  limit: number;
  details?: PageDetail[];
}

import type { Fix, Scores, Severity } from "./audit";
import type { ExportLink, ExportPage, OtherUrl, PageDetail, Summary } from "./export";
import type { Mode, PublicOptions } from "./options";
import type { ProblemCode } from "./problem";
import type { Origin, UrlState } from "./urls";

export type CrawlState = "queued" | "running" | "paused" | "complete" | "cancelled" | "failed";
export type Phase = "site-checks" | "crawl" | "pagespeed" | "aggregation" | "done";

/** Whether a crawl is still to be worked on. A paused crawl is not: it waits for its user. */
export const isActive = ({ state }: { state: CrawlState | "deleting" }): boolean =>
  state === "queued" || state === "running";

export interface Progress {
  phase: Phase;
  percent: number;
  /** URLs that counted towards `maxPages`. */
  crawled: number;
  queued: number;
  discovered: number;
  errors: number;
  maxPages: number;
  current: string | null;
  pagesPerSecond: number;
  secondsLeft: number | null;
}

export interface AuditSummary {
  scores: Scores;
  /** Failed rules by severity. */
  bySeverity: Record<Severity, number>;
  topFixes: Omit<Fix, "evidence">[];
}

/** `GET /api/crawls/:id`. With `?wait=MS` it answers as soon as the crawl stops, or after that time. */
export interface CrawlStatus {
  id: string;
  url: string;
  state: CrawlState;
  /** Why it failed or paused. */
  reason: { code: ProblemCode | "paused" | "interrupted" | "storage"; message: string } | null;
  project: string | null;
  createdAt: string;
  expiresAt: string | null;
  options: PublicOptions;
  progress: Progress;
  /** Null until the crawl has been finalised. */
  summary: Summary | null;
  audit: AuditSummary | null;
}

/** `POST /api/crawls`. */
export interface Started {
  id: string;
  /** Null for a caller with a token. */
  crawlsRemaining: number | null;
  /** A sentence for each value that was changed to fit the caller's limits. */
  clamped: string[];
  notices: string[];
}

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

/** `GET /api/crawls/:id/pages`. Until the crawl is finalised, ranks are zero and only crawl order is known. */
export interface PageList {
  total: number;
  pages: (ExportPage | OtherUrl)[];
  /** Of everything that matches, not only of this page of the list. */
  stats: {
    indexable: number;
    duplicates: number;
    orphans: number;
    errors: number;
    words: number;
    meanDepth: number | null;
  };
}

/** `GET /api/crawls/:id/page?url=`. */
export interface PageReport {
  page: ExportPage | OtherUrl;
  inlinks: { total: number; links: ExportLink[] };
  /** The steps that add up to the page's priority. */
  priority: { label: string; value: number }[];
}

/** `GET /api/crawls/:id/why?url=`. */
export interface Why {
  url: string;
  known: boolean;
  state: UrlState | null;
  foundBy: Origin | null;
  /** From the start, or from where it was first named, to this URL. */
  path: string[];
  /** How it was found, and why it was or was not fetched. */
  explanation: string[];
}

/** `POST /api/probe`. */
export interface ProbeReport {
  /** Where the URL's own redirects ended. */
  url: string;
  /** `pages` is what a few requests showed; the note says whether there may be more. */
  modes: { mode: Mode; available: boolean; pages: number | null; note: string }[];
  recommended: Mode;
  reason: string;
}

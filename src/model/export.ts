import type { AuditReport } from "./audit";
import type { Completeness } from "./completeness";
import type { Mode } from "./options";
import type { Alternate, PageData } from "./page";
import type { Orphan } from "./ranks";
import type { Trap } from "./site";
import type { Origin, UrlDetail, UrlState } from "./urls";

export interface Hop {
  url: string;
  status: number;
}

/** Something that kept URLs out of the crawl. */
export interface CutOff {
  reason: UrlState;
  urls: number;
  /** The option that lifts it, by its JSON name. */
  option: string | null;
}

export interface Summary {
  id: string;
  /** Where the start URL's own redirects ended. */
  startUrl: string;
  /** The start URL as it was given. */
  requestedUrl: string;
  mode: Mode;
  startedAt: string;
  finishedAt: string | null;
  durationMs: number;
  /** The pages that an export lists. */
  totalPages: number;
  /** Noindex pages and duplicates included. */
  fetchedPages: number;
  knownUrls: number;
  noindexPages: number;
  duplicatePages: number;
  orphanPages: number;
  /** Pages reused from an earlier run after a 304. Like `usage`, it is in a status but not in an export. */
  unchangedPages?: number;
  /** What the run took, which says nothing about the site. */
  usage?: { requests: number; bytesDownloaded: number; rowsWritten: number; alarms: number; longestAlarmMs: number };
  completeness: Completeness;
  /** `completeness.state` is not `whole`. */
  truncated: boolean;
  /** The result is whole, and was crawled by links with nothing excluded, so a missing link proves something. */
  complete: boolean;
  whollyNoindex: boolean;
  usedSitemap: boolean;
  cutOff: CutOff[];
  /** URLs that gave no page, by cause: `http-404`, `timeout`, `throttled`. */
  failures: Record<string, number>;
  /** Requested URLs by HTTP status. */
  statuses: Record<string, number>;
  /** Pages at each depth. */
  depths: number[];
  traps: Trap[];
  /** Sentences that the user should read. */
  notices: string[];
}

export interface ExportLink {
  url: string;
  anchor: string;
  rel: string;
}

export interface ExportPage extends Partial<PageData> {
  url: string;
  status: number;
  state: UrlState;
  depth: number | null;
  source: "BOTH" | "CRAWLED" | "SITEMAP_ONLY";
  title: string | null;
  titleLength: number;
  description: string | null;
  h1: string | null;
  language: string | null;
  canonical: string | null;
  /** The canonical names the page itself. */
  isCanonical: boolean;
  alternates: Alternate[];
  noindex: boolean;
  nofollow: boolean;
  /** No noindex, and no canonical elsewhere. */
  indexable: boolean;
  wordCount: number;
  textRatio: number;
  textHash: string | null;
  h1Count: number;
  h2Count: number;
  h3Count: number;
  imageCount: number;
  internalLinkCount: number;
  externalLinkCount: number;
  inlinks: number;
  /** The hops that led here. */
  redirectChain: Hop[];
  responseMs: number;
  bytes: number;
  lastModified: string | null;
  /** For the sitemap: the site's own sitemap's date, else the page's. */
  lastmod: string | null;
  sitemapPriority: number | null;
  isDuplicate: boolean;
  duplicateOf: string | null;
  isLegal: boolean;
  pageRank: number;
  priority: number;
  changefreq: string;
  qualityScore: number;
  orphan: Orphan;
  /** The audit rules that this page fails. */
  rules: string[];
  cut: string[];
  /** With the `links` detail. */
  links?: { internal: ExportLink[]; external: ExportLink[] };
  /** With the `content` detail: markdown, without the site's repeated blocks. */
  content?: string;
  extractionMethod?: string;
}

/** The costly parts of a page, read only when a format asks. `data` is metadata, schema and fields. */
export type PageDetail = "links" | "content" | "data";

export interface OtherUrl extends UrlDetail {
  url: string;
  status: number | null;
  reason: UrlState | "noindex" | "duplicate";
  kind: "page" | "resource" | "external";
  foundBy: Origin;
  foundOn: string | null;
  redirectTo?: string;
  /** Every hop from here, the last answer included. */
  redirectChain?: Hop[];
  duplicateOf?: string;
  /** The audit rules that this URL fails. */
  rules?: string[];
}

/** What every format is written from: a stored crawl, or a saved JSON export. */
export interface ExportSource {
  summary: Summary;
  audit: AuditReport | null;
  /** The names of the user's extracted fields. */
  fields: string[];
  /** What the user asked to have listed. */
  discover: "pages" | "resources" | "both";
  /** A query chose the URLs, so those in `otherUrls` are wanted as rows too. */
  isNarrowed?: boolean;
  /** How many files the sitemap needs, where that is known. */
  sitemapParts?: number;
  /** The listed pages in batches, in crawl order or by falling priority. Each call starts again. */
  pages(details?: PageDetail[], order?: "crawl" | "priority"): AsyncIterable<ExportPage[]>;
  /** Every known URL that is not in `pages`. */
  otherUrls(): AsyncIterable<OtherUrl[]>;
}

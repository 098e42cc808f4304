import type { Gap } from "../model/completeness";
import type { CrawlOptions } from "../model/options";
import type { SiteFacts } from "../model/site";
import type { CredentialsState } from "./fetch/credentials";
import type { ScopeState } from "./frontier/scope";

/** What a crawl is given at its start. It holds credentials, so it is deleted when fetching ends. */
export interface Seed {
  options: CrawlOptions;
  /** The user typed no scheme, so http may be tried where https does not answer. */
  isSchemeGuessed: boolean;
  /** One page for a caller who waits: no site checks and no audit. */
  isLean: boolean;
  /** Under a depth limit, the pages of a sitemap are at depth 0, as Firecrawl's callers expect. */
  startsAtSitemap?: boolean;
  /** `maxPages` is the caller's cap, and not a number that the user chose. */
  isCapped?: boolean;
  notices: string[];
}

export const STAGES = [
  "start",
  "links",
  "sitemaps",
  "rest",
  "checks",
  "rank",
  "first-audit",
  "pagespeed",
  "audit",
] as const;
export type Stage = (typeof STAGES)[number];

/** The small part of a crawl's state, written with every batch. */
export interface Checkpoint {
  stage: Stage;
  startId: number;
  /** Visits that counted towards `maxPages`, in all and by host. */
  counted: number;
  hostPages: Record<string, number>;
  /** Redirects and aliases, and URLs that were only verified. Each has an allowance of its own. */
  detours: number;
  checks: number;
  errors: number;
  unchanged: number;
  requests: number;
  bytes: number;
  dropped: number;
  activeMs: number;
  cost: { rowsWritten: number; alarms: number; longestAlarmMs: number };
  /** The start page is nofollow, as all of a staging site is, so page-wide nofollow says nothing. */
  ignoresNofollow: boolean;
  isLean: boolean;
  isCapped?: boolean;
  /** What has kept pages out of the crawl, other than its limits. A checkpoint of format 1 has no such list. */
  gaps?: Gap[];
  notices: string[];
  waits: [host: string, until: number][];
  closedHosts: [host: string, why: string][];
  credentials?: CredentialsState;
}

/** The larger part, written when it changes. */
export interface SiteState extends Omit<SiteFacts, "traps"> {
  scope: ScopeState;
  /** Null until the sitemaps have been looked for. */
  pendingSitemaps: { url: string; declared: boolean; nesting: number }[] | null;
}

export const isAudited = ({ isLean }: Pick<Seed, "isLean">, { words }: Pick<CrawlOptions, "words">): boolean =>
  !isLean && words !== "discovery";

export const firstCheckpoint = ({ isLean, isCapped, notices }: Seed): Checkpoint => ({
  stage: "start",
  startId: 0,
  counted: 0,
  hostPages: {},
  detours: 0,
  checks: 0,
  errors: 0,
  unchanged: 0,
  requests: 0,
  bytes: 0,
  dropped: 0,
  activeMs: 0,
  cost: { rowsWritten: 0, alarms: 0, longestAlarmMs: 0 },
  ignoresNofollow: false,
  isLean,
  isCapped,
  notices,
  waits: [],
  closedHosts: [],
});

/** A stage may run twice after a crash, so a gap that is there already is not added again. */
export function noteGaps(state: Checkpoint, ...gaps: Gap[]): void {
  state.gaps = [...new Map([...(state.gaps ?? []), ...gaps].map((gap) => [gap.message, gap])).values()];
}

export const firstSiteState = (): SiteState => ({
  robots: null,
  sitemaps: [],
  sitemapsRead: false,
  scope: {},
  pendingSitemaps: null,
});

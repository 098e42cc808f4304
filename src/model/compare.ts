import type { Area, Scores, Severity } from "./audit";
import type { Completeness } from "./completeness";

/** The most items in a list of a comparison. */
export const COMPARE_LIST_CAP = 1000;

/** A full count, and the first cases. */
export interface Capped<T> {
  count: number;
  items: T[];
}

export interface ComparedCrawl {
  id: string;
  startUrl: string;
  startedAt: string;
  /** Noindex pages and duplicates included. */
  pages: number;
  truncated: boolean;
  completeness: Completeness;
  /** Null where the crawl has no audit. */
  scores: Scores | null;
}

export interface ComparedUrl {
  /** The path and query; the whole URL on another host than the start's. */
  path: string;
  /** In the later crawl, or else in the earlier. */
  url: string;
}

export const CHANGE_KINDS = [
  "status",
  "indexability",
  "title",
  "description",
  "canonical",
  "redirect",
  "text",
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Values in words: `404`, `noindex`, `612 words`. Null is none. */
export interface Change extends ComparedUrl {
  before: string | null;
  after: string | null;
}

export interface RuleChange {
  rule: string;
  area: Area;
  severity: Severity;
  title: string;
  /** The URLs at fault; a fault of the whole site counts as one. */
  count: number;
  /** The first of them. */
  urls: string[];
}

export interface Comparison {
  before: ComparedCrawl;
  after: ComparedCrawl;
  /** After minus before; null where either is not measured, or where the audits' settings may have moved it. */
  scoreChange: Scores;
  /** Pages that are new, or that were an error or a redirect. `before` and `after` give the status. */
  added: Capped<Change>;
  /** Pages that are gone, or are now an error or a redirect. */
  removed: Capped<Change>;
  /** Pages of one crawl that the other did not reach. Nothing is said about them or their findings. */
  notCompared: { onlyBefore: Capped<ComparedUrl>; onlyAfter: Capped<ComparedUrl> };
  /** Pages in both crawls, with and without a change. */
  changedPages: number;
  unchangedPages: number;
  changes: Record<ChangeKind, Capped<Change>>;
  /** Indexable before, and now noindex, canonicalised, blocked by robots.txt, redirected or an error. */
  noLongerIndexable: Capped<Change>;
  /** A rule an item, the most severe first. `count` adds up their URLs. */
  findings: Record<"new" | "fixed" | "remaining", Capped<RuleChange>>;
  /** Sentences on what could not be compared. */
  notices: string[];
}

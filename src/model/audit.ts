import type { PageSpeedResult } from "./checks";

export const SEVERITIES = ["critical", "high", "medium", "low", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const AREAS = [
  "seo",
  "performance",
  "accessibility",
  "tracking",
  "sea",
  "content",
  "crawlability",
  "ecommerce",
] as const;
export type Area = (typeof AREAS)[number];

export const PAGE_TYPES = ["other", "home", "product", "category", "cart", "checkout", "article", "legal"] as const;
export type PageType = (typeof PAGE_TYPES)[number];

export type Basis = "google" | "standard" | "convention";

/** A rule as the catalogue shows it. */
export interface RuleInfo {
  id: string;
  area: Area;
  severity: Severity;
  basis: Basis;
  /** The page that documents it; null for a plain defect or a convention. */
  source: string | null;
  title: string;
  why: string;
  fix: string[];
  threshold: { value: number; unit: string } | null;
}

export interface AuditSettings {
  /** Each is `rule` or `rule:pattern`. */
  mute: string[];
  thresholds: Record<string, number>;
}

export interface Evidence {
  /** The page at fault. */
  url: string;
  value: string;
  /** For a link: where it leads, and its text. */
  target?: string;
  anchor?: string;
}

export interface Finding {
  rule: string;
  area: Area;
  severity: Severity;
  basis: Basis;
  source: string | null;
  title: string;
  why: string;
  fix: string[];
  count: number;
  impact: number;
  /** The weightiest cases; `count` may be larger. */
  evidence: Evidence[];
}

/** One cause of many findings. */
export interface Fix {
  title: string;
  rules: string[];
  severity: Severity;
  /** How many findings it clears. */
  clears: number;
  impact: number;
  evidence: Evidence[];
}

/** 0 to 100; null where nothing was measured. */
export interface Scores {
  overall: number | null;
  areas: Record<Area, number | null>;
}

/** What every interface says where `overall` is null, so that an audit with no findings does not read as a clean one. */
export const NO_SCORE = "No page could be judged, so there is no score.";

export interface AuditReport {
  scores: Scores;
  /** Only what failed, by falling impact. */
  findings: Finding[];
  fixes: Fix[];
  notMeasured: { rule: string; reason: string; option?: string }[];
  passed: string[];
  muted: string[];
  /** What it was run with. An export saved by version 0.1.0 lacks this. */
  settings?: AuditSettings;
  /** How many pages there are of each type. */
  pageTypes: Record<PageType, number>;
  /** The largest groups of pages that share a structure. */
  templates: { type: PageType; pages: number; example: string }[];
  /** Null where PageSpeed Insights was not asked. */
  pagespeed: PageSpeedResult[] | null;
}

export interface Audit {
  report: AuditReport;
  /** For each failed rule, the rising ids of every URL at fault. */
  affected: Record<string, Uint32Array>;
}

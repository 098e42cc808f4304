import * as z from "zod";
import { CHANGE_KINDS } from "../enums";
import { Area, Scores, Severity } from "./audit";
import { count, flag, text, texts, time } from "./basics";
import { Completeness } from "./summary";

const capped = <Item extends z.ZodType>(item: Item) =>
  z.object({ count, items: z.array(item).describe("The first cases; `count` may be larger") });

export const ComparedCrawl = z.object({
  id: text,
  startUrl: text,
  startedAt: time,
  pages: count.describe("All pages, noindex pages and duplicates included"),
  truncated: flag,
  completeness: Completeness,
  scores: Scores.nullable().describe("Null where the crawl has no audit"),
});
export type ComparedCrawl = z.output<typeof ComparedCrawl>;

export const ComparedUrl = z.object({
  path: text.describe("The path and query; the whole URL on another host than the start's"),
  url: text.describe("The URL in the later crawl, or else in the earlier"),
});
export type ComparedUrl = z.output<typeof ComparedUrl>;

export const ChangeKind = z.enum(CHANGE_KINDS);
export type ChangeKind = z.output<typeof ChangeKind>;

const value = text.nullable().describe("A value in words, such as `404`, `noindex` or `612 words`. Null is none");

export const Change = ComparedUrl.extend({ before: value, after: value });
export type Change = z.output<typeof Change>;

export const RuleChange = z.object({
  rule: text,
  area: Area,
  severity: Severity,
  title: text,
  count: count.describe("The URLs at fault; a fault of the whole site counts as one"),
  urls: texts.describe("The first of those URLs"),
});
export type RuleChange = z.output<typeof RuleChange>;

export const Comparison = z.object({
  before: ComparedCrawl,
  after: ComparedCrawl,
  scoreChange: Scores.describe(
    "After minus before; null where either is not measured, or where the audits' settings may have moved it",
  ),
  added: capped(Change).describe(
    "Pages that are new, or that were an error or a redirect. `before` and `after` give the status",
  ),
  removed: capped(Change).describe("Pages that are gone, or are now an error or a redirect"),
  notCompared: z
    .object({ onlyBefore: capped(ComparedUrl), onlyAfter: capped(ComparedUrl) })
    .describe("Pages of one crawl that the other did not reach. Nothing is said about them or their findings"),
  changedPages: count.describe("Pages in both crawls that changed"),
  unchangedPages: count,
  changes: z.record(ChangeKind, capped(Change)),
  noLongerIndexable: capped(Change).describe(
    "Pages that were indexable, and are now noindex, canonicalised, blocked by robots.txt, redirected or an error",
  ),
  findings: z
    .record(z.enum(["new", "fixed", "remaining"]), capped(RuleChange))
    .describe("One item for each rule, the most severe first. `count` adds up their URLs"),
  notices: texts.describe("Sentences on what could not be compared"),
});
export type Comparison = z.output<typeof Comparison>;

import * as z from "zod";
import { FUZZY_BANDS, REPETITIONS } from "../enums";
import { count, flag, text } from "./basics";
import { Completeness } from "./summary";

export const Repetition = z.enum(REPETITIONS);
export type Repetition = z.output<typeof Repetition>;

export const FuzzyBand = z.enum([...FUZZY_BANDS, "none"]);
export type FuzzyBand = z.output<typeof FuzzyBand>;

export const Amount = z.object({
  segments: count,
  words: count,
  characters: count.describe("Without spaces"),
  asianCharacters: count.describe("The Chinese, Japanese and Thai characters, which are priced by the character"),
});
export type Amount = z.output<typeof Amount>;

const classes = Object.fromEntries(REPETITIONS.map((name) => [name, Amount])) as Record<Repetition, typeof Amount>;

export const WordCounts = z.object({
  ...classes,
  total: Amount.describe("The sum of the classes of repetition"),
  fuzzy: z.record(FuzzyBand, Amount).nullable().describe("These add up to `unique`. Null where none were stored"),
});
export type WordCounts = z.output<typeof WordCounts>;

const countedEntries = z.object({ entries: count, counts: WordCounts });

/** The pages of one language. Text repeats only within a language. */
export const LanguageCounts = z.object({
  language: text,
  pages: count,
  counts: WordCounts,
  new: countedEntries.nullable().describe("This language's share of a scan's new entries. Null for a discovery"),
});
export type LanguageCounts = z.output<typeof LanguageCounts>;

/** A page, or a path prefix with all the pages below it. */
export const WordRow = z.object({
  url: text,
  pages: count,
  language: text.optional().describe("Only a page has one"),
  counts: WordCounts,
});
export type WordRow = z.output<typeof WordRow>;

export const ScanReport = z.object({
  new: countedEntries.describe("The entries that no earlier scan stored, each once"),
  isStored: flag.describe(
    "Whether they went into the dictionary. False if it is frozen, the crawl was cancelled, or there is no project",
  ),
  dictionary: countedEntries
    .nullable()
    .describe("Each entry that this scan or an earlier one stored, even if since removed. Null without a project"),
});
export type ScanReport = z.output<typeof ScanReport>;

export const WordTotals = z.object({
  completeness: Completeness.describe("Whether the crawl had the whole site to count"),
  language: text.describe("The language of most pages, or `und`"),
  languages: z
    .array(LanguageCounts)
    .describe("Those with most pages first. Empty where a stored count did not tell languages apart"),
  site: WordCounts.describe("All pages in all languages. In a scan, what the dictionary already held is a repetition"),
  scan: ScanReport.nullable().describe("Null for a discovery"),
});
export type WordTotals = z.output<typeof WordTotals>;

const rows = z.object({ total: count, rows: z.array(WordRow) }).describe("In URL order, paged by the query");

export const WordReport = WordTotals.extend({ pages: rows, prefixes: rows });
export type WordReport = z.output<typeof WordReport>;

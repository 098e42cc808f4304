import { REPETITIONS } from "./enums";
import type { Amount, FuzzyBand, Repetition, WordCounts, WordRow, WordTotals } from "./schemas/words";

export { FUZZY_BANDS, REPETITIONS } from "./enums";
export type * from "./schemas/words";

const REPETITION_NAMES: Record<Repetition, { label: string; meaning: string }> = {
  102: { label: "102%", meaning: "The whole block repeats" },
  101: { label: "101%", meaning: "The same segment, tags and neighbours" },
  100: { label: "100%", meaning: "The same segment and tags" },
  99: { label: "99%", meaning: "The same but for case, numbers and the tags at its ends" },
  98: { label: "98%", meaning: "The same but for case, numbers and any tags" },
  unique: { label: "Unique", meaning: "Not seen before" },
};

/** In the order in which they are shown under "Unique". */
const FUZZY_NAMES: [band: FuzzyBand, label: string, meaning: string][] = [
  ["none", "No match", "Less than 75% like any earlier segment"],
  ["75-84", "75–84%", "Up to 1 word in 4 differs"],
  ["85-94", "85–94%", "Up to 3 words in 20 differ"],
  ["95-99", "95–99%", "Up to 1 word in 20 differs, or only punctuation"],
];

export interface CountRow {
  name: Repetition | FuzzyBand | "total";
  label: string;
  meaning: string;
  amount: Amount;
  /** It is a part of "Unique", and not a class of its own. */
  isBand: boolean;
}

/** A count as every table shows it: unique text and its fuzzy bands, then ever closer repetitions, then the total. */
export function countRows(counts: WordCounts): CountRow[] {
  const { fuzzy, total } = counts;
  const [unique, ...repeated] = REPETITIONS.toReversed().map((name) => ({
    name,
    ...REPETITION_NAMES[name],
    amount: counts[name],
    isBand: false,
  }));
  const bands = fuzzy
    ? FUZZY_NAMES.map(([name, label, meaning]) => ({ name, label, meaning, amount: fuzzy[name], isBand: true }))
    : [];
  return [unique!, ...bands, ...repeated, { name: "total", label: "Total", meaning: "", amount: total, isBand: false }];
}

/** The same, for a table with a column for each. The total leads, and "No match" is left to be worked out. */
export function countColumns(counts: WordCounts): CountRow[] {
  const rows = countRows(counts).filter(({ name }) => name !== "none");
  return [rows.pop()!, ...rows];
}

/** Inline markup within a segment. Pairs are balanced within an entry, and are numbered in order. */
export const TAG = { open: "\uFFF9", close: "\uFFFA", alone: "\uFFFB" } as const;

/** A block's text, a title or an attribute's value. */
export interface Entry {
  /** `text`, `title`, `description`, `script`, or an attribute's name after `@`. */
  kind: string;
  /** Each keeps the space that follows it. */
  segments: string[];
  /** What a lone tag stands for, where that is text not to be translated. The key is its place among the lone tags. */
  untranslated?: Record<number, string>;
}

/** Entries that first stand on one page. */
export interface PageEntries {
  url: string;
  language: string;
  entries: Entry[];
}

/** What the formats for translation are written from. */
export interface WordSource {
  totals: WordTotals;
  rows(of: "pages" | "prefixes"): AsyncIterable<WordRow[]>;
  entries(which: "all" | "new"): AsyncIterable<PageEntries[]>;
}

/** What a project's crawl may not add to. */
export interface FrozenParts {
  pagesFrozen: boolean;
  dictionaryFrozen: boolean;
}

/** What a project's crawl says before it starts. */
export const frozenNotices = ({ pagesFrozen, dictionaryFrozen }: FrozenParts, words?: string): string[] => [
  ...(pagesFrozen ? ["The project's page list is frozen, so this crawl fetches no page that is not on it."] : []),
  ...(dictionaryFrozen && words === "scan"
    ? ["The project's dictionary is frozen, so this scan reports new text but stores none of it there."]
    : []),
];

/** A longer sentence is cut, so that each of its measures fits ten bits. */
export const LONGEST_SEGMENT = 1000;

/** Hashes and measures of segments, from which no text can be read: `PRINT_WORDS` numbers each. */
export type Prints = Uint32Array;
export const PRINT_WORDS = 7;

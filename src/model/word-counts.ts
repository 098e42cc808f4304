import type { Completeness } from "./completeness";

/** How a segment repeats an earlier one, from the closest match to none. Stored by position. */
export const REPETITIONS = ["102", "101", "100", "99", "98", "unique"] as const;
export type Repetition = (typeof REPETITIONS)[number];

const REPETITION_NAMES: Record<Repetition, { label: string; meaning: string }> = {
  102: { label: "102%", meaning: "The whole block repeats" },
  101: { label: "101%", meaning: "The same segment, tags and neighbours" },
  100: { label: "100%", meaning: "The same segment and tags" },
  99: { label: "99%", meaning: "The same but for case, numbers and the tags at its ends" },
  98: { label: "98%", meaning: "The same but for case, numbers and any tags" },
  unique: { label: "Unique", meaning: "Not seen before" },
};

/** How alike a unique segment is to the closest earlier one, in percent of their words. Stored by position. */
export const FUZZY_BANDS = ["95-99", "85-94", "75-84"] as const;
export type FuzzyBand = (typeof FUZZY_BANDS)[number] | "none";

/** In the order in which they are shown under "Unique". */
const FUZZY_NAMES: [band: FuzzyBand, label: string, meaning: string][] = [
  ["none", "No match", "Less than 75% like any earlier segment"],
  ["75-84", "75–84%", "Up to 1 word in 4 differs"],
  ["85-94", "85–94%", "Up to 3 words in 20 differ"],
  ["95-99", "95–99%", "Up to 1 word in 20 differs, or only punctuation"],
];

export interface Amount {
  segments: number;
  words: number;
  /** Without spaces. */
  characters: number;
  /** Those of the characters that are Chinese, Japanese or Thai, which are priced by the character. */
  asianCharacters: number;
}

/** The classes add up to `total`. */
export interface WordCounts extends Record<Repetition | "total", Amount> {
  /** These add up to `unique`. Null where a stored count has no bands. */
  fuzzy: Record<FuzzyBand, Amount> | null;
}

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

/** The pages of one language. Text repeats only within a language. */
export interface LanguageCounts {
  language: string;
  pages: number;
  counts: WordCounts;
  /** Its share of a scan's new entries. Null for a discovery. */
  new: { entries: number; counts: WordCounts } | null;
}

/** A page, or a path prefix with all the pages below it. */
export interface WordRow {
  url: string;
  pages: number;
  /** Only a page has one. */
  language?: string;
  counts: WordCounts;
}

export interface ScanReport {
  /** The entries that no earlier scan stored, each once. */
  new: { entries: number; counts: WordCounts };
  /** Whether they went into the dictionary. Not if it is frozen, the crawl was cancelled, or there is no project. */
  isStored: boolean;
  /** All that this scan and earlier ones stored, text since removed too, each entry once. Null without a project. */
  dictionary: { entries: number; counts: WordCounts } | null;
}

export interface WordTotals {
  /** Whether the crawl had the whole site to count. */
  completeness: Completeness;
  /** The language of most pages, or `und`. */
  language: string;
  /** Those with most pages first. Empty where a stored count did not tell languages apart. */
  languages: LanguageCounts[];
  /** The pages of this crawl, in all languages. In a scan, what the dictionary already held is a repetition. */
  site: WordCounts;
  /** Null for a discovery. */
  scan: ScanReport | null;
}

/** `GET /api/crawls/:id/words?offset=&limit=`. Both lists are in URL order, and both are paged by the query. */
export interface WordReport extends WordTotals {
  pages: { total: number; rows: WordRow[] };
  prefixes: { total: number; rows: WordRow[] };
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

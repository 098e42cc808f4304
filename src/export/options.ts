import type { TextOptions } from "../model/chunks";
import type { Letterhead } from "../model/letterhead";
import { Problem } from "../model/problem";
import type { WordSource } from "../model/word-counts";

/** What a format may be given besides the crawl. */
export interface ExportOptions extends TextOptions {
  /** Which file of a split sitemap, counted from 1. Without it, a split sitemap gives its index. */
  part?: number;
  /** Fields that come first in the JSON export. */
  leading?: Record<string, unknown>;
  /** A stored crawl's word counts and entries. */
  words?: WordSource;
  /** The one source language that an XLIFF file is to hold. */
  language?: string;
  letterhead?: Letterhead;
}

export function wordsOf({ words }: ExportOptions): WordSource {
  if (words) return words;
  throw new Problem("unsupported", "A saved export holds no word counts; export them from the stored crawl.");
}

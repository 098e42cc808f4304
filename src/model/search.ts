export type { Imported } from "./schemas/crawls";
export type * from "./schemas/search";
export type { JobProgress as SearchProgress } from "./schemas/server";

export const SEARCH_ORDERS = ["text", "pageRank"] as const;

export interface SearchQuery {
  /** Words, and phrases in double quotes. Any text is a valid query. */
  q: string;
  rank: (typeof SEARCH_ORDERS)[number];
  /** Search noindex pages and duplicates too. */
  all?: boolean;
  offset: number;
  limit: number;
}

/** The most that one request may import, with 500 counted for each page beside its URL, title and text. */
export const IMPORT_PART_CHARACTERS = 60_000_000;

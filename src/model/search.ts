import type { Completeness } from "./completeness";

export const SEARCH_ORDERS = ["text", "pageRank"] as const;

export interface SearchQuery {
  /** Words, and phrases in double quotes. Any text is a valid query. */
  q: string;
  rank: (typeof SEARCH_ORDERS)[number];
  offset: number;
  limit: number;
}

/** Plain text, never markup. */
export interface SnippetPart {
  text: string;
  match: boolean;
}

export interface SearchHit {
  url: string;
  title: string | null;
  /** How well the text matches; higher is better. It compares only within one query. */
  score: number;
  snippet: SnippetPart[];
}

/** `GET /api/crawls/:id/search?q=&rank=&offset=&limit=&wait=`, with status 200. `limit` is at most 50. */
export interface SearchResults {
  total: number;
  /** No page has every word, so these have some of them. */
  isPartial: boolean;
  hits: SearchHit[];
  /** Whether the crawl that was searched has the whole site. */
  completeness: Completeness;
}

/** The same route, with status 202, while the index is built. Asking again carries the work on. */
export interface SearchProgress {
  /** From 0 to 1. */
  progress: number;
}

/**
 * `POST /api/imports`, whose body is a bundle's bytes. A large one goes as several smaller bundles: `?more=true` on all
 * but the last, and `?id=` on all but the first.
 */
export interface Imported {
  id: string;
  /** The pages stored so far. */
  pages: number;
}

/** The most that one request may import, with 500 counted for each page beside its URL, title and text. */
export const IMPORT_PART_CHARACTERS = 60_000_000;

// What the engine is given from outside, besides its store. `crawl/open-engine.ts` supplies these from the Worker's bindings.
import type { PageRead } from "../model/page";
import type { GatheredCrawl, Job } from "../model/stored";
import type { PageWrite } from "../store/page-writes";
import type { FetchFunction } from "../web/http";

/** There is no browser to be had. The message says why, and how to get one. */
export class NoBrowser extends Error {}

export interface BrowserService {
  /** Opens a DevTools connection, or says when to ask again if every browser is in use. It throws `NoBrowser`. */
  connect(): Promise<{ socket: WebSocket; release(): void } | { retryAfterMs: number }>;
}

/** How a crawl reaches the web. */
export interface Platform {
  /** The address guard: why a URL may not be fetched, or null if it may. */
  refusal(url: string): string | null;
  /** What a user can do about a refused address, as a sentence with a leading space, or nothing. */
  readonly hint: string;
  fetch: FetchFunction;
  /** Like `fetch`, but through an HTTP proxy. It never makes a direct request. */
  fetchThrough(proxy: string): FetchFunction;
  readonly browser: BrowserService;
  /** It is workerd on the user's machine, and not Cloudflare. */
  readonly isLocal: boolean;
  /** For a crawl that shares each host's pace with others: books a request, and gives the wait until it may start. */
  bookSharedRequest?(host: string, gapMs: number): Promise<number>;
}

/** The daily budget of callers without a token. */
export interface Quota {
  /** Resolves when one more page may be fetched. Throws a `rate-limited` problem when the budget is used up. */
  takePage(): Promise<void>;
  /** Stages the charge for the last commit's rows. */
  settle(rowsWritten: number): void;
}

/** Counts words for translation. */
export interface WordCounter {
  /** Takes the translatable text from a page that has just been read. */
  read(html: string, headers: Record<string, string>, page: PageRead): Promise<void>;
  /** Adds that text to what is stored of the page. */
  attach(page: PageWrite): PageWrite;
  /** Counts the whole crawl. The job's result stages the counts. */
  count(crawl: GatheredCrawl): { run(): Job<() => void>; readonly heldBytes: number };
}

/** After repeated crashes, pages are read one at a time, so that the page to blame is found. */
export interface CrashRecovery {
  /** How many more visits are made that way. */
  carefulVisits: number;
  /** The id of the URL that killed the isolate twice while it was read alone. */
  culprit: number | null;
  /** Records, durably, that this URL is about to be read. */
  suspect(id: number): Promise<void>;
}

/** Makes sure of memory for what the crawl holds and `moreBytes`. If there is none, it throws `Stopped`. */
export type ReserveMemory = (moreBytes: number) => void;

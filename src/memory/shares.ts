// How the objects of an isolate share its 128 MB. The code and the batches on their way take what is not given out here.
import { LIMITS } from "../model/limits";
import { Problem } from "../model/problem";
import { grouped } from "../model/wording";
import { detectorBytes } from "../page/decode";
import type { CrawlRow } from "../store/crawls";
import { AdmissionQueue } from "./admission";
import { type MemoryNeed, MemoryPool } from "./pool";

const MB = 1_000_000;

/** Long reads come first in this, running crawls next, and the cache of finished crawls has the rest. */
const SHARED = 68 * MB;

/** One very large crawl may take this much, if nothing else that is large is in memory. */
const WHOLE = 112 * MB;
/** So much always fits beside it. */
const SMALL = 12 * MB;

/** The most that may be loaded while this many bytes are held. */
export const roomBeside = (held: number): number => (held > SMALL ? Math.max(SMALL, WHOLE - held) : Infinity);

/** Large bodies that are being downloaded, read or written. */
export const largeBodies = new MemoryPool(12 * MB);

/** Calls that answer at once. Those on one crawl share a reservation, and one of 100,000 URLs fits beside small ones. */
export const briefReads = new MemoryPool(20 * MB, 3 * MB);

/** Large request bodies as they arrive. Callers without a token queue apart, so that a slow one holds up no user. */
export const uploads = { withToken: new MemoryPool(12 * MB, MB), anonymous: new MemoryPool(12 * MB, MB) };

/** Exports, comparisons, imports, builds of a search index, and large request bodies once they are parsed. */
export const longReads = new MemoryPool(64 * MB, 8 * MB);

/** The charset detector keeps its models from the first page that needs them, and they come out of the shared memory. */
const roomForCrawls = (): number => SHARED - longReads.used - detectorBytes();

export const runningCrawls = new AdmissionQueue(roomForCrawls, () => roomBeside(longReads.used));

/** This many running crawls may each have batches of full size on their way. */
const FULL_PORTIONS = 3;

/** How large one running crawl's batch may be now. The more crawls run, the smaller it is. */
export const portion = (most: number): number => most * Math.min(1, FULL_PORTIONS / runningCrawls.count);

/** Stored characters to read at once. A reader holds its batch, as objects and as text, for as long as its client takes. */
export const READ_BATCH = { running: (): number => portion(2_000_000), finished: (): number => 700_000 };

export const spareBytes = (): number => roomForCrawls() - runningCrawls.used;

/**
 * What this many URLs take in a table that is yet to be loaded, with their ranks or their queues. The text of the first
 * 100,000 or so is not packed, so they take more.
 */
export const tableBytes = (urls: number): number => Math.min(urls * 150, 6 * MB + urls * 100);

export const urlsOf = (row: CrawlRow): number => row.summary?.knownUrls ?? row.progress.discovered;

export const openedBytes = (row: CrawlRow): number => tableBytes(urlsOf(row));

export const briefRead = (row: CrawlRow): MemoryNeed => ({ bytes: 0, shared: { [row.id]: openedBytes(row) } });

/** A batch of pages as rows, objects and text; and lists of ids, a zip's directory or a comparison's tables. */
const WALK_BYTES = { always: 6 * MB, aUrl: 70 };

/** Throws for a crawl that leaves no memory for a record of each of its URLs. `use` completes "too many to …". */
export function checkTrackable(row: CrawlRow, use: string): void {
  if (urlsOf(row) <= LIMITS.trackedUrls) return;
  const [known, most] = [grouped(urlsOf(row)), grouped(LIMITS.trackedUrls)];
  throw new Problem(
    "too-large",
    `Crawl ${row.id} knows ${known} URLs, which is too many to ${use}; the most is ${most}.`,
  );
}

/** For a walk over the pages of these crawls. */
export const longRead = (...rows: CrawlRow[]): MemoryNeed => ({
  bytes: rows.reduce((sum, row) => sum + urlsOf(row) * WALK_BYTES.aUrl, WALK_BYTES.always),
  shared: Object.fromEntries(rows.map((row) => [row.id, openedBytes(row)])),
});

/** For a walk over two crawls side by side. */
export function pairRead(first: CrawlRow, second: CrawlRow): MemoryNeed {
  for (const row of [first, second]) checkTrackable(row, "compare with another crawl");
  return longRead(first, second);
}

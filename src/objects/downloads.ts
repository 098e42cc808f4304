import type { Lease, Need } from "../crawl/budget";
import { longReads } from "../crawl/memory";
import { Problem } from "../model/problem";

const PIECE_BYTES = 1024 * 1024;
const PIECE_CHUNKS = 20;
/** So that a download starts at once. */
const FIRST_PIECE_CHUNKS = 1;
/** A reader that stays away longer has gone. The timer also keeps the object in memory meanwhile. */
const IDLE_MS = 60_000;
/** A reader that stays away longer loses its export if another is waiting for the memory. */
const STALLED_MS = 15_000;
const LONGEST_QUEUE_MS = 120_000;

/** A part of a download, and the cursor for the next one. */
export interface Piece {
  bytes: Uint8Array;
  cursor: string | null;
}

type Chunks = AsyncIterator<string | Uint8Array>;

interface Download {
  chunks: Chunks;
  lease: Lease;
  timer?: ReturnType<typeof setTimeout>;
}

/** Exports under way. Each piece is a call of its own, so that it has its own allowance of CPU and D1 calls. */
export class Downloads {
  private readonly open = new Map<string, Download>();

  /** Waits for a share of the isolate's memory. */
  async start(need: Need, write: () => Promise<AsyncIterable<string | Uint8Array>>): Promise<Piece> {
    const cursor = crypto.randomUUID();
    const givesUpAt = Date.now() + LONGEST_QUEUE_MS;
    const wait = async (ms: number): Promise<void> => {
      if (Date.now() < givesUpAt) return scheduler.wait(ms);
      throw new Problem("unavailable", "The server is busy with other exports; ask again later.", { retryAfter: 60 });
    };
    const lease = await longReads.take(need, IDLE_MS, wait, () => this.open.delete(cursor));
    try {
      this.open.set(cursor, { chunks: (await write())[Symbol.asyncIterator](), lease });
    } catch (error) {
      lease.release();
      throw error;
    }
    return this.read(cursor, FIRST_PIECE_CHUNKS);
  }

  next(cursor: string): Promise<Piece> {
    return this.read(cursor, PIECE_CHUNKS);
  }

  private async read(cursor: string, mostChunks: number): Promise<Piece> {
    const download = this.open.get(cursor);
    if (!download) throw new Problem("unavailable", "The export was interrupted; ask for it again.");
    if (download.timer) clearTimeout(download.timer);
    download.lease.renew(IDLE_MS);
    let isDone = true;
    try {
      const parts = await readPiece(download.chunks, mostChunks);
      const bytes = await new Blob(parts.chunks).bytes();
      isDone = parts.isLast;
      return { bytes, cursor: isDone ? null : cursor };
    } finally {
      if (isDone) this.cancel(cursor);
      else if (this.open.has(cursor)) this.park(cursor, download);
    }
  }

  private park(cursor: string, download: Download): void {
    download.lease.renew(STALLED_MS);
    download.timer = setTimeout(() => this.cancel(cursor), IDLE_MS);
  }

  cancel(cursor: string): void {
    const download = this.open.get(cursor);
    this.open.delete(cursor);
    if (download?.timer) clearTimeout(download.timer);
    download?.lease.release();
  }
}

async function readPiece(from: Chunks, most: number): Promise<{ chunks: (string | Uint8Array)[]; isLast: boolean }> {
  const chunks: (string | Uint8Array)[] = [];
  for (let size = 0; chunks.length < most && size < PIECE_BYTES; ) {
    const { done, value } = await from.next();
    if (done) return { chunks, isLast: true };
    chunks.push(value);
    size += value.length;
  }
  return { chunks, isLast: false };
}

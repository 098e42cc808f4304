import type { MemoryNeed, Reservation } from "../memory/pool";
import { longReads } from "../memory/shares";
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
/** Measuring keeps no bytes, so a call can get further: as far as a few hundred D1 calls and some seconds of CPU allow. */
const MEASURED_PIECES = 8;

/** A part of a download, and the cursor for the next one. A cursor works once, so a repeated call cannot skip a piece. */
export interface Piece {
  bytes: Uint8Array;
  cursor: string | null;
}

export interface DownloadSpec {
  need: MemoryNeed;
  write(): Promise<AsyncIterable<string | Uint8Array>>;
  /** Throws if what was read so far may have been short. It runs before each piece is handed out. */
  verify(): Promise<void>;
  /** Runs when the download ends, whether or not it was whole. */
  cleanUp?(): void;
}

type Chunks = AsyncIterator<string | Uint8Array>;

interface Download {
  chunks: Chunks;
  reservation: Reservation;
  verify: DownloadSpec["verify"];
  cleanUp: DownloadSpec["cleanUp"];
  /** How many pieces have been asked for. */
  pieces: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** Exports under way. Each piece is a call of its own, so that it has its own allowance of CPU and D1 calls. */
export class Downloads {
  private readonly open = new Map<string, Download>();

  /** Waits for a share of the isolate's memory, and gives the first piece. */
  async start({ need, write, verify, cleanUp }: DownloadSpec): Promise<Piece> {
    const id = crypto.randomUUID();
    const givesUpAt = Date.now() + LONGEST_QUEUE_MS;
    const wait = async (ms: number): Promise<void> => {
      if (Date.now() < givesUpAt) return scheduler.wait(ms);
      throw new Problem("unavailable", "The server is busy with other exports; ask again later.", { retryAfter: 60 });
    };
    const reservation = await longReads.take(need, IDLE_MS, wait, () => this.open.delete(id));
    try {
      this.open.set(id, { chunks: (await write())[Symbol.asyncIterator](), reservation, verify, cleanUp, pieces: 0 });
    } catch (error) {
      reservation.release();
      throw error;
    }
    return this.next(`${id}.0`, FIRST_PIECE_CHUNKS);
  }

  async next(cursor: string, mostChunks = PIECE_CHUNKS): Promise<Piece> {
    const id = downloadId(cursor);
    const download = this.open.get(id);
    if (!download || cursor !== `${id}.${download.pieces}`)
      throw new Problem("unavailable", "The export was interrupted; ask for it again.");
    download.pieces++;
    if (download.timer) clearTimeout(download.timer);
    download.reservation.renew(IDLE_MS);
    let isDone = true;
    try {
      const parts = await readPiece(download.chunks, mostChunks).finally(download.verify);
      const bytes = await new Blob(parts.chunks).bytes();
      isDone = parts.isLast;
      return { bytes, cursor: isDone ? null : `${id}.${download.pieces}` };
    } finally {
      if (isDone || !this.open.has(id)) this.end(id, download);
      else this.park(id, download);
    }
  }

  /** Reads on from a cursor, and gives only how many bytes that was. */
  async measure(from: string): Promise<{ length: number; cursor: string | null }> {
    let [length, cursor] = [0, from as string | null];
    for (let pieces = 0; cursor !== null && pieces < MEASURED_PIECES; pieces++) {
      const piece: Piece = await this.next(cursor);
      length += piece.bytes.length;
      cursor = piece.cursor;
    }
    return { length, cursor };
  }

  private park(id: string, download: Download): void {
    download.reservation.renew(STALLED_MS);
    download.timer = setTimeout(() => this.end(id, download), IDLE_MS);
  }

  /** Takes any of the download's cursors. */
  cancel(cursor: string): void {
    const download = this.open.get(downloadId(cursor));
    if (download) this.end(downloadId(cursor), download);
  }

  private end(id: string, download: Download): void {
    this.open.delete(id);
    if (download.timer) clearTimeout(download.timer);
    download.reservation.release();
    download.cleanUp?.();
  }
}

const downloadId = (cursor: string): string => cursor.split(".", 1)[0]!;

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

import type { ChunkStore } from "../model/stored";

/** What a spill may keep in memory beside the columns of this many URLs. */
export const spillBytes = (urls: number): number => (urls > 400_000 ? 0 : 24_000_000);

/** A job's temporary data, in pieces of up to 1 MB. The first pieces stay in memory, and the rest go to the store. */
export class Spill {
  private readonly held: (Uint8Array | null)[] = [];
  private readonly unstored = new Map<number, Uint8Array>();

  constructor(
    private readonly store: ChunkStore,
    private memoryBytes: number,
  ) {}

  /** Takes the bytes over, and returns the number by which they are found again. */
  put(bytes: Uint8Array): number {
    this.memoryBytes -= bytes.length;
    if (this.memoryBytes < 0) this.unstored.set(this.held.length, bytes);
    return this.held.push(this.memoryBytes < 0 ? null : bytes) - 1;
  }

  /** Stores the pieces for which there is no room. Call it between a job's steps. */
  async drain(): Promise<void> {
    for (const [piece, bytes] of this.unstored) {
      await this.store.put("scratch", piece, bytes);
      this.unstored.delete(piece);
    }
  }

  /** Null for a piece that has to be loaded. */
  peek(piece: number): Uint8Array | null {
    return this.held[piece] ?? this.unstored.get(piece) ?? null;
  }

  async get(piece: number): Promise<Uint8Array> {
    const bytes = this.peek(piece) ?? (await this.store.get("scratch", piece));
    if (!bytes) throw new Error(`Piece ${piece} of the temporary data is missing.`);
    return bytes;
  }
}

const PIECE_WORDS = 125_000;

/** A list of records that is only added to and read in order. A record is a fixed number of 32-bit words. */
export class SpilledRecords {
  size = 0;
  private readonly pieces: number[] = [];
  private readonly open: Uint32Array;
  private used = 0;

  /** `expected` is the most records that there are likely to be, so that a short list takes little memory. */
  constructor(
    private readonly spill: Spill,
    private readonly words: number,
    expected: number,
  ) {
    this.open = new Uint32Array(Math.min(expected + 1, Math.floor(PIECE_WORDS / words)) * words);
  }

  add(record: ArrayLike<number>): void {
    if (this.used === this.open.length) {
      this.pieces.push(this.spill.put(new Uint8Array(this.open.slice().buffer)));
      this.used = 0;
    }
    this.open.set(record, this.used);
    this.used += this.words;
    this.size++;
  }

  /** Calls `visit` with each record, as the place where it starts in an array. It yields after each piece. */
  async *scan(visit: (words: Uint32Array, start: number) => void): AsyncGenerator<void> {
    const visitAll = (words: Uint32Array): void => {
      for (let start = 0; start < words.length; start += this.words) visit(words, start);
    };
    for (const piece of this.pieces) {
      const { buffer, byteOffset, length } = await this.spill.get(piece);
      visitAll(new Uint32Array(buffer, byteOffset, length / 4));
      yield;
    }
    visitAll(this.open.subarray(0, this.used));
  }
}

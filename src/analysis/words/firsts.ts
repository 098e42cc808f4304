/** Scratch space outside memory. Each piece is taken back once. */
export interface Spill {
  put(index: number, records: Uint32Array): Promise<void>;
  take(index: number): Promise<Uint32Array>;
}

/** 16 MB of keys. */
const MOST_SLOTS = 2 ** 21;
const LOAD = 0.75;
const SHARE_BITS = 4;
const RECORD_WORDS = 4;
/** 256 KB, so that the buffers of all the shares take 4 MB. */
const PIECE_RECORDS = 2 ** 14;

interface Share {
  buffer: Uint32Array;
  length: number;
  pieces: number[];
}

/**
 * Finds the first occurrence of each 64-bit key, in bounded memory. Once the table is full, a key that is not in it
 * waits on disk with the others of its share, in order, and each share then gets the table to itself.
 */
export class Firsts {
  private slots = new Uint32Array(2 * 16);
  private size = 0;
  /** Keys that were lately put aside. A site's menus are, again and again. */
  private recent: Uint32Array | null = null;
  private shares = new Map<number, Share>();
  private full: [index: number, records: Uint32Array][] = [];
  private depth = 0;
  private written = 0;

  constructor(
    private readonly spill: Spill,
    /** Gets the two numbers that came with a key's first occurrence. */
    private readonly onFirst: (a: number, b: number) => void,
    private readonly mostSlots = MOST_SLOTS,
  ) {}

  get heldBytes(): number {
    return this.slots.byteLength + (this.recent?.byteLength ?? 0) + this.shares.size * PIECE_RECORDS * RECORD_WORDS * 4;
  }

  private slotOf(high: number, low: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (low << 1) & mask;
    while (slots[slot] !== 0 && (slots[slot] !== high || slots[slot + 1] !== low)) slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(Math.min(old.length * 4, this.mostSlots * 2));
    for (let at = 0; at < old.length; at += 2) {
      if (old[at] === 0) continue;
      const slot = this.slotOf(old[at]!, old[at + 1]!);
      this.slots[slot] = old[at]!;
      this.slots[slot + 1] = old[at + 1]!;
    }
  }

  /** Returns true if the key is known to have come before. */
  offer(highBits: number, low: number, a: number, b: number): boolean {
    // Zero marks an empty slot.
    const high = highBits || 1;
    const slot = this.slotOf(high, low);
    if (this.slots[slot] !== 0) return true;
    if (this.size >= this.mostSlots * LOAD) return this.putAside(high, low, a, b);
    this.slots[slot] = high;
    this.slots[slot + 1] = low;
    if (++this.size * 2 > this.slots.length * LOAD && this.slots.length < this.mostSlots * 2) this.grow();
    this.onFirst(a, b);
    return false;
  }

  private putAside(high: number, low: number, a: number, b: number): boolean {
    this.recent ??= new Uint32Array(this.mostSlots / 4);
    const slot = (low << 1) & (this.recent.length - 2);
    if (this.recent[slot] === high && this.recent[slot + 1] === low) return true;
    this.recent[slot] = high;
    this.recent[slot + 1] = low;
    const number = (high >>> (this.depth * SHARE_BITS)) % 2 ** SHARE_BITS;
    let share = this.shares.get(number);
    if (!share) {
      share = { buffer: new Uint32Array(PIECE_RECORDS * RECORD_WORDS), length: 0, pieces: [] };
      this.shares.set(number, share);
    }
    share.buffer[share.length++] = high;
    share.buffer[share.length++] = low;
    share.buffer[share.length++] = a;
    share.buffer[share.length++] = b;
    if (share.length === share.buffer.length) this.seal(share);
    return false;
  }

  private seal(share: Share): void {
    share.pieces.push(this.written);
    this.full.push([this.written++, share.buffer.slice(0, share.length)]);
    share.length = 0;
  }

  /** Writes what has piled up. Call it between batches of offers. */
  async flush(): Promise<void> {
    for (const [index, records] of this.full.splice(0)) await this.spill.put(index, records);
  }

  /** Decides the keys that were put aside, a piece a step. */
  async *finish(): AsyncGenerator<void> {
    const waiting = [...this.shares.values()].map((share) => {
      if (share.length > 0) this.seal(share);
      return share.pieces;
    });
    this.shares.clear();
    await this.flush();
    this.depth++;
    for (const pieces of waiting) {
      this.slots.fill(0);
      this.recent?.fill(0);
      this.size = 0;
      for (const index of pieces) {
        const records = await this.spill.take(index);
        for (let at = 0; at < records.length; at += RECORD_WORDS) {
          this.offer(records[at]!, records[at + 1]!, records[at + 2]!, records[at + 3]!);
        }
        await this.flush();
        yield;
      }
      yield* this.finish();
    }
    // The table's memory is needed for what comes next.
    if (--this.depth === 0) [this.slots, this.recent] = [new Uint32Array(), null];
  }
}

/** Temporary storage outside memory. Each piece that is put is taken back once. */
export interface Spill {
  put(index: number, records: Uint32Array): Promise<void>;
  take(index: number): Promise<Uint32Array>;
}

/** 16 MB of keys. */
const MOST_SLOTS = 2 ** 21;
const LOAD = 0.75;
const PARTITION_BITS = 4;
const RECORD_WORDS = 4;
/** A piece is 256 KB, so the buffers of all 16 partitions take 4 MB. */
const PIECE_RECORDS = 2 ** 14;

interface Partition {
  buffer: Uint32Array;
  length: number;
  pieces: number[];
}

/**
 * Finds the first occurrence of each 64-bit key, in bounded memory. Keys go into a hash table until it is full. Later
 * new keys are split into partitions by their bits, and stored in order. `finish` then empties the table and runs each
 * partition through it.
 */
export class Firsts {
  private slots = new Uint32Array(2 * 16);
  private size = 0;
  /** A cache of keys that were recently put aside. Without it, a site's menu would be stored again for every page. */
  private recent: Uint32Array | null = null;
  private partitions = new Map<number, Partition>();
  private full: [index: number, records: Uint32Array][] = [];
  private depth = 0;
  private written = 0;

  constructor(
    private readonly spill: Spill,
    /** Called for each key's first occurrence, with the `a` and `b` that were passed to `offer`. */
    private readonly onFirst: (a: number, b: number) => void,
    private readonly mostSlots = MOST_SLOTS,
  ) {}

  get heldBytes(): number {
    return (
      this.slots.byteLength + (this.recent?.byteLength ?? 0) + this.partitions.size * PIECE_RECORDS * RECORD_WORDS * 4
    );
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
    const number = (high >>> (this.depth * PARTITION_BITS)) % 2 ** PARTITION_BITS;
    let partition = this.partitions.get(number);
    if (!partition) {
      partition = { buffer: new Uint32Array(PIECE_RECORDS * RECORD_WORDS), length: 0, pieces: [] };
      this.partitions.set(number, partition);
    }
    partition.buffer[partition.length++] = high;
    partition.buffer[partition.length++] = low;
    partition.buffer[partition.length++] = a;
    partition.buffer[partition.length++] = b;
    if (partition.length === partition.buffer.length) this.seal(partition);
    return false;
  }

  private seal(partition: Partition): void {
    partition.pieces.push(this.written);
    this.full.push([this.written++, partition.buffer.slice(0, partition.length)]);
    partition.length = 0;
  }

  /** Stores the pieces that are full. Call it between batches of `offer` calls. */
  async flush(): Promise<void> {
    for (const [index, records] of this.full.splice(0)) await this.spill.put(index, records);
  }

  /** Finds the first occurrences among the keys that were put aside. It yields after each piece. */
  async *finish(): AsyncGenerator<void> {
    const waiting = [...this.partitions.values()].map((partition) => {
      if (partition.length > 0) this.seal(partition);
      return partition.pieces;
    });
    this.partitions.clear();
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
    // Free the table, since the next stage needs its memory.
    if (--this.depth === 0) [this.slots, this.recent] = [new Uint32Array(), null];
  }
}

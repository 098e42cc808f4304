/** A set of URL ids that takes one bit for each possible id. */
export class IdSet {
  private readonly bits: Uint8Array;
  size = 0;

  constructor(capacity: number) {
    this.bits = new Uint8Array((capacity >> 3) + 1);
  }

  has(id: number): boolean {
    return id >= 0 && (this.bits[id >> 3]! & (1 << (id & 7))) !== 0;
  }

  /** Returns true if the id was not in the set before. */
  add(id: number): boolean {
    if (id < 0 || this.has(id)) return false;
    this.bits[id >> 3]! |= 1 << (id & 7);
    this.size++;
    return true;
  }

  *[Symbol.iterator](): Generator<number> {
    for (let id = 0, left = this.size; left > 0; id++) {
      if (!this.has(id)) continue;
      left--;
      yield id;
    }
  }

  /** The bits, as far as the highest id. */
  toBits(): Uint8Array {
    return this.bits.subarray(0, Math.max(0, this.bits.findLastIndex(Boolean)) + 1);
  }
}

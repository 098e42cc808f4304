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

  toArray(): Uint32Array {
    const ids = new Uint32Array(this.size);
    for (let id = 0, at = 0; at < ids.length; id++) if (this.has(id)) ids[at++] = id;
    return ids;
  }
}

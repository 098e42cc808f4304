/** A set of small whole numbers that takes one bit for each, and grows as needed. */
export class Bits {
  private bytes = new Uint8Array(1024);

  get heldBytes(): number {
    return this.bytes.length;
  }

  add(number: number): void {
    const at = number >>> 3;
    if (at >= this.bytes.length) {
      const wider = new Uint8Array(Math.ceil(at * 1.5));
      wider.set(this.bytes);
      this.bytes = wider;
    }
    this.bytes[at]! |= 1 << (number & 7);
  }

  has(number: number): boolean {
    return ((this.bytes[number >>> 3] ?? 0) & (1 << (number & 7))) !== 0;
  }
}

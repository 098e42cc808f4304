// Keeps URLs in about a quarter of their length, in a way that lets any one of them be read without its neighbours.
// A site's URLs are made of few parts: its origin, and words such as "/products" and "-blue". Each part takes two bytes.

/** An origin; or a word, three digits or an escaped character, with the separator before it. */
const PART = /^https?:\/\/[^/]{1,100}|[-/_.=&?+]?(?:[A-Za-z][a-z]{2,19}|\d{3}|(?:%[\dA-F]{2}){1,3})/g;

// A byte below PART_CODE is that ASCII character. A byte from PART_CODE on starts the two-byte number of a part.
const PART_CODE = 0x80;
const MOST_PARTS = 2 ** 15;
const END = 0x0a;
/** The next two bytes are any other character. */
const ESCAPE = 0;

const BLOCK_BITS = 16;
const BLOCK_BYTES = 2 ** BLOCK_BITS;
const STARTS_PER_BLOCK = 4096;
/** What a part takes as a string, in the list and in the map. */
const PART_BYTES = 80;

/** An append-only list of one-line strings. */
export class PackedStrings {
  private readonly parts: string[] = [];
  private readonly partNumbers = new Map<string, number>();
  private readonly blocks: Uint8Array[] = [];
  /** How much of the last block is used. */
  private used = BLOCK_BYTES;
  /** Where each string starts: its block's number, and in the low bits its offset. */
  private readonly starts: Uint32Array[] = [];
  size = 0;

  get heldBytes(): number {
    return this.blocks.length * BLOCK_BYTES + this.size * 4 + this.parts.length * PART_BYTES;
  }

  add(text: string): void {
    const mostBytes = text.length * 3 + 1;
    if (this.used + mostBytes > BLOCK_BYTES) {
      this.blocks.push(new Uint8Array(Math.max(BLOCK_BYTES, mostBytes)));
      this.used = 0;
    }
    if (this.size % STARTS_PER_BLOCK === 0) this.starts.push(new Uint32Array(STARTS_PER_BLOCK));
    this.starts.at(-1)![this.size++ % STARTS_PER_BLOCK] = (this.blocks.length - 1) * BLOCK_BYTES + this.used;

    const block = this.blocks.at(-1)!;
    let written = 0;
    for (let match = PART.exec(text); match; match = PART.exec(text)) {
      const number = this.numberOf(match[0]);
      if (number === undefined) continue;
      this.writeCharacters(block, text, written, match.index);
      block[this.used++] = PART_CODE | (number >> 8);
      block[this.used++] = number;
      written = PART.lastIndex;
    }
    this.writeCharacters(block, text, written, text.length);
    block[this.used++] = END;
  }

  /** Undefined for a new part once there is no room for more. It is then written out. */
  private numberOf(part: string): number | undefined {
    const known = this.partNumbers.get(part);
    if (known !== undefined || this.parts.length === MOST_PARTS) return known;
    // Without a copy, V8 would keep alive the whole text that the part was cut from.
    const copy = structuredClone(part);
    this.partNumbers.set(copy, this.parts.length);
    return this.parts.push(copy) - 1;
  }

  private writeCharacters(block: Uint8Array, text: string, from: number, to: number): void {
    for (let at = from; at < to; at++) {
      const code = text.charCodeAt(at);
      if (code === ESCAPE || code >= PART_CODE) {
        block[this.used++] = ESCAPE;
        block[this.used++] = code >> 8;
      }
      block[this.used++] = code;
    }
  }

  get(index: number): string {
    const start = this.starts[Math.floor(index / STARTS_PER_BLOCK)]![index % STARTS_PER_BLOCK]!;
    const block = this.blocks[start >>> BLOCK_BITS]!;
    let text = "";
    for (let at = start % BLOCK_BYTES; ; ) {
      const byte = block[at++]!;
      if (byte === END) return text;
      if (byte >= PART_CODE) text += this.parts[((byte - PART_CODE) << 8) | block[at++]!];
      else text += String.fromCharCode(byte === ESCAPE ? (block[at++]! << 8) | block[at++]! : byte);
    }
  }
}

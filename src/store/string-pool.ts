import { PackedStrings } from "./packed-strings";

/** The text of about 100,000 URLs. Packing takes time, so a smaller table does without it. */
const PLAIN_CHARACTERS = 6_000_000;

/**
 * An append-only list of one-line strings. The first ones are kept as a few long strings, the later ones are packed, and
 * those that have not been stored yet are kept as they came.
 */
export class StringPool {
  private readonly blocks: { text: string; first: number; starts: Uint32Array }[] = [];
  private plainCount = 0;
  private plainCharacters = 0;
  private readonly packed = new PackedStrings();
  /** The packed string that was read last. The engine reads a link's target several times in a row. */
  private last = { index: -1, text: "" };
  private open: string[] = [];
  private openCharacters = 0;

  private get sealed(): number {
    return this.plainCount + this.packed.size;
  }

  get heldBytes(): number {
    return this.plainCharacters + this.plainCount * 4 + this.packed.heldBytes + this.openCharacters;
  }

  /** Returns a reference, which is never 0. */
  add(text: string): number {
    this.openCharacters += text.length;
    return this.sealed + this.open.push(text);
  }

  get(reference: number): string {
    const index = reference - 1;
    if (index >= this.sealed) return this.open[index - this.sealed]!;
    if (index < this.plainCount) return this.getPlain(index);
    if (index !== this.last.index) this.last = { index, text: this.packed.get(index - this.plainCount) };
    return this.last.text;
  }

  private getPlain(index: number): string {
    let low = 0;
    for (let high = this.blocks.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.blocks[middle]!.first <= index) low = middle;
      else high = middle - 1;
    }
    const { text, first, starts } = this.blocks[low]!;
    return text.slice(starts[index - first], starts[index - first + 1]! - 1);
  }

  /** Returns the strings added since the last call, in blocks of about the given size for `load`. */
  seal(blockSize: number): string[] {
    const blocks: string[] = [];
    const open = this.open;
    this.open = [];
    this.openCharacters = 0;
    for (let from = 0, to = 0; from < open.length; from = to) {
      let size = 0;
      while (to < open.length && size < blockSize) size += open[to++]!.length + 1;
      blocks.push(open.slice(from, to).join("\n"));
      this.load(blocks.at(-1)!);
    }
    return blocks;
  }

  load(text: string): void {
    if (!text) return;
    if (this.plainCharacters < PLAIN_CHARACTERS) this.loadPlain(text);
    else for (const line of text.split("\n")) this.packed.add(line);
  }

  private loadPlain(text: string): void {
    const starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    this.blocks.push({ text, first: this.plainCount, starts: Uint32Array.from([...starts, text.length + 1]) });
    this.plainCount += starts.length;
    this.plainCharacters += text.length;
  }
}

import { countBits } from "../analysis/count-bits";

/** A sketch has 128 bins of 4 bits, stored in 16 words of 32 bits. Each of the first 8 words is a band. */
const WORDS = 16;
const BANDS = 8;
/** How many earlier pages with the same band a page is compared with. */
const NEIGHBOURS = 4;

/** Sets one bit for each 4-bit bin of the word that is not zero. */
const usedNibbles = (word: number): number => (word | (word >>> 1) | (word >>> 2) | (word >>> 3)) & 0x11111111;

/** Finds similar texts from their MinHash sketches. Only pages that agree on a whole band of bins are compared. */
export class NearDuplicates {
  private readonly sketches: Uint32Array;
  private readonly lengths: Uint32Array;
  readonly ids: Int32Array;
  /** For each page, the index of an earlier page that it resembles, or -1. `percent` says how closely. */
  readonly like: Int32Array;
  readonly percent: Uint8Array;
  size = 0;

  constructor(capacity: number) {
    this.sketches = new Uint32Array(capacity * WORDS);
    this.lengths = new Uint32Array(capacity);
    this.ids = new Int32Array(capacity);
    this.like = new Int32Array(capacity).fill(-1);
    this.percent = new Uint8Array(capacity);
  }

  add(id: number, sketch: string, length: number): void {
    const start = this.size * WORDS;
    for (let at = 0; at < sketch.length; at++) {
      const code = sketch.charCodeAt(at);
      this.sketches[start + (at >> 3)]! |= (code > 57 ? code - 87 : code - 48) << ((at & 7) * 4);
    }
    this.lengths[this.size] = length;
    this.ids[this.size++] = id;
  }

  private similarity(a: number, b: number): number {
    let used = 0;
    let differing = 0;
    for (let at = 0; at < WORDS; at++) {
      const x = this.sketches[a * WORDS + at]!;
      const y = this.sketches[b * WORDS + at]!;
      used += countBits(usedNibbles(x | y));
      differing += countBits(usedNibbles(x ^ y));
    }
    const [first, second] = [this.lengths[a]!, this.lengths[b]!];
    // One bin in 15 agrees by chance, which is corrected for. A long text is only sampled, so the lengths must agree
    // too.
    return Math.floor(
      100 * Math.min(1 - (differing / used) * (15 / 14), Math.min(first, second) / Math.max(first, second)),
    );
  }

  /** Fills `like` and `percent`. It yields after each band. */
  *match(leastPercent: number, mayPair: (a: number, b: number) => boolean): Generator<void> {
    // A key has the band's value in its high half and the page in its low half, so sorting groups equal bands.
    const keys = new BigUint64Array(this.size);
    const halves = new Uint32Array(keys.buffer);
    const pageAt = (at: number): number => halves[2 * at]!;
    const valueAt = (at: number): number => halves[2 * at + 1]!;
    for (let band = 0; band < BANDS; band++) {
      for (let page = 0; page < this.size; page++) {
        halves[2 * page] = page;
        halves[2 * page + 1] = this.sketches[page * WORDS + band]!;
      }
      keys.sort();
      for (let at = 1, first = 0; at < keys.length; at++) {
        if (valueAt(at) !== valueAt(first)) first = at;
        const page = pageAt(at);
        for (let back = 0; back < Math.min(NEIGHBOURS, at - first) && this.like[page]! < 0; back++) {
          const other = pageAt(back === 0 ? first : at - back);
          const percent = this.similarity(page, other);
          if (percent < leastPercent || !mayPair(this.ids[page]!, this.ids[other]!)) continue;
          this.like[page] = other;
          this.percent[page] = percent;
        }
      }
      yield;
    }
  }
}

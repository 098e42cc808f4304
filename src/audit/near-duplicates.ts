import { countBits } from "../analysis/count-bits";
import { type Spill, SpilledRecords } from "../analysis/spill";
import { NO_URL } from "../model/urls";
import { IdSet } from "./id-set";

/** A sketch has 128 bins of 4 bits, stored in 16 words of 32 bits. Each of the first 8 words is a band. */
const WORDS = 16;
const BANDS = 8;
/** A page's record is its sketch, and then these. */
const LENGTH = WORDS;
const ID = WORDS + 1;
const RECORD_WORDS = WORDS + 2;
/** How many earlier pages with the same band a page is compared with. */
const NEIGHBOURS = 4;
const PAGES_AT_ONCE = 40_000;

/** Sets one bit for each 4-bit bin of the word that is not zero. */
const usedNibbles = (word: number): number => (word | (word >>> 1) | (word >>> 2) | (word >>> 3)) & 0x11111111;

/** The per cent of their phrases that two texts share, for the records that start at `a` and `b`. */
function similarity(records: Uint32Array, a: number, b: number): number {
  let used = 0;
  let differing = 0;
  for (let at = 0; at < WORDS; at++) {
    const [x, y] = [records[a + at]!, records[b + at]!];
    used += countBits(usedNibbles(x | y));
    differing += countBits(usedNibbles(x ^ y));
  }
  const [first, second] = [records[a + LENGTH]!, records[b + LENGTH]!];
  // One bin in 15 agrees by chance, which is corrected for.
  const jaccard = 1 - (differing / used) * (15 / 14);
  // Jaccard's index counts a changed phrase twice, once in each text. Dice's counts it once, as a reader would.
  const dice = (2 * jaccard) / (1 + jaccard);
  // A long text is only sampled, so the lengths must agree too.
  return Math.floor(100 * Math.min(dice, Math.min(first, second) / Math.max(first, second)));
}

/** Pairs of ids to compare, one after the other, and the pages that are in any of them. */
interface Candidates {
  pairs: number[];
  pages: IdSet;
}

/** By URL id: an earlier page that the page resembles, or `NO_URL`, and how closely. */
export interface Likeness {
  like: Int32Array;
  percent: Uint8Array;
}

/**
 * Finds similar texts from their MinHash sketches. Only pages that agree on a whole band of bins are compared, so only
 * their sketches need to be in memory.
 */
export class NearDuplicates {
  private readonly records: SpilledRecords;
  private readonly record = new Uint32Array(RECORD_WORDS);

  constructor(
    spill: Spill,
    /** One more than the highest id. */
    private readonly ids: number,
    private readonly pagesAtOnce = PAGES_AT_ONCE,
  ) {
    this.records = new SpilledRecords(spill, RECORD_WORDS, ids);
  }

  add(id: number, sketch: string, length: number): void {
    const record = this.record.fill(0);
    for (let at = 0; at < sketch.length; at++) {
      const code = sketch.charCodeAt(at);
      record[at >> 3]! |= (code > 57 ? code - 87 : code - 48) << ((at & 7) * 4);
    }
    record[LENGTH] = length;
    record[ID] = id;
    this.records.add(record);
  }

  async *match(leastPercent: number, mayPair: (a: number, b: number) => boolean): AsyncGenerator<void, Likeness> {
    const like = new Int32Array(this.ids).fill(NO_URL);
    const percent = new Uint8Array(this.ids);
    // A key has the band's value in its high half and the page's id in its low half, so sorting groups equal bands.
    const keys = new BigUint64Array(this.records.size);
    const halves = new Uint32Array(keys.buffer);
    for (let band = 0; band < BANDS; band++) {
      let filled = 0;
      yield* this.records.scan((words, start) => {
        halves[filled++] = words[start + ID]!;
        halves[filled++] = words[start + band]!;
      });
      keys.sort();
      for (const { pairs, pages } of this.candidates(halves, like)) {
        const { records, starts } = yield* this.load(pages);
        for (let at = 0; at < pairs.length; at += 2) {
          const [page, other] = [pairs[at]!, pairs[at + 1]!];
          if (like[page] !== NO_URL) continue;
          const alike = similarity(records, starts.get(page)!, starts.get(other)!);
          if (alike < leastPercent || !mayPair(page, other)) continue;
          like[page] = other;
          percent[page] = alike;
        }
      }
      yield;
    }
    return { like, percent };
  }

  /** Pairs each page that has no match yet with the first page of its band, and with those just before itself. */
  private *candidates(halves: Uint32Array, like: Int32Array): Generator<Candidates> {
    const none = (): Candidates => ({ pairs: [], pages: new IdSet(this.ids) });
    let some = none();
    for (let at = 1, first = 0; at < halves.length / 2; at++) {
      if (halves[2 * at + 1] !== halves[2 * first + 1]) first = at;
      const page = halves[2 * at]!;
      for (let back = 0; back < Math.min(NEIGHBOURS, at - first) && like[page] === NO_URL; back++) {
        const other = halves[2 * (back === 0 ? first : at - back)]!;
        some.pairs.push(page, other);
        some.pages.add(page);
        some.pages.add(other);
      }
      if (some.pages.size < this.pagesAtOnce) continue;
      yield some;
      some = none();
    }
    if (some.pairs.length > 0) yield some;
  }

  /** These pages' records, and where each id's starts. */
  private async *load(pages: IdSet): AsyncGenerator<void, { records: Uint32Array; starts: Map<number, number> }> {
    const records = new Uint32Array(pages.size * RECORD_WORDS);
    const starts = new Map<number, number>();
    yield* this.records.scan((words, start) => {
      if (!pages.has(words[start + ID]!)) return;
      records.set(words.subarray(start, start + RECORD_WORDS), starts.size * RECORD_WORDS);
      starts.set(words[start + ID]!, starts.size * RECORD_WORDS);
    });
    return { records, starts };
  }
}

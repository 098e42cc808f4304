import { FUZZY_BANDS } from "../../model/word-counts";
import { countBits } from "../count-bits";
import { editDistance } from "./edit-distance";
import { mix } from "./prints";

/** The least similarity of each of `FUZZY_BANDS`, in percent. */
const LEAST_PERCENT = [95, 85, 75];
export const NO_MATCH = FUZZY_BANDS.length;

/** An index of this many words takes 23 MB. */
export const MOST_WORDS = 2 ** 21;
const FEWEST_WORDS = 2 ** 12;
/** These two bound the work for one segment, since a phrase such as "this is a" stands in thousands of others. */
const MOST_CANDIDATES_PER_TRIGRAM = 200;
const MOST_COMPARISONS = 48;

/** The band of two segments, of which the longer has `length` words, that are `distance` edits apart. */
export function bandOf(distance: number, length: number): number {
  const band = LEAST_PERCENT.findIndex((percent) => 100 * (length - distance) >= percent * length);
  return band < 0 ? NO_MATCH : band;
}

/** The most edits that still give a closer band than this one. */
const editsToImprove = (band: number, length: number): number =>
  Math.floor((length * (100 - LEAST_PERCENT[band - 1]!)) / 100);

/** A hash of the word at this place and its two neighbours. An end of the segment counts as a neighbour. */
const trigramAt = (words: Uint32Array, at: number): number =>
  mix(mix(mix(3, words[at - 1] ?? 0), words[at]!), words[at + 1] ?? 0);

/** A 32-bit summary of a segment's words. Each bit that one segment has and another lacks means at least one edit. */
const signatureOf = (words: Uint32Array): number => words.reduce((bits, word) => bits | (1 << (word & 31)), 0);

/**
 * Finds the fuzzy band of segments, which come as the hashes of their words, without comparing all pairs.
 *
 * Each segment is cut into runs of three words, and listed under each run. A 75% match has too few edits to break all of
 * the runs, so looking up every three words of another segment finds it. Only what is found that way is compared.
 */
export class FuzzyIndex {
  private readonly words: Uint32Array;
  /** A hash table of runs, with chains. Runs are numbered from 1, and 0 ends a chain. */
  private readonly lastRun: Uint32Array;
  private readonly runBefore: Uint32Array;
  private readonly segmentOfRun: Uint32Array;
  /** By segment. Its words end where those of the next start. */
  private readonly starts: Uint32Array;
  private readonly signatures: Int32Array;
  private readonly lastSearch: Uint32Array;
  private readonly pages: Uint32Array;
  private readonly measures: Uint32Array;
  private readonly bands: Uint8Array;
  private runs = 0;
  private searches = 0;
  size = 0;

  /** Allocates room for `expectedWords`, up to `MOST_WORDS`. */
  constructor(expectedWords: number) {
    const words = 2 ** Math.ceil(Math.log2(Math.min(Math.max(expectedWords, FEWEST_WORDS), MOST_WORDS)));
    const [runs, segments] = [words / 2, words / 8];
    this.words = new Uint32Array(words);
    this.lastRun = new Uint32Array(runs / 2);
    this.runBefore = new Uint32Array(runs);
    this.segmentOfRun = new Uint32Array(runs);
    this.starts = new Uint32Array(segments + 1);
    this.signatures = new Int32Array(segments);
    this.lastSearch = new Uint32Array(segments);
    this.pages = new Uint32Array(segments);
    this.measures = new Uint32Array(segments);
    this.bands = new Uint8Array(segments);
  }

  get heldBytes(): number {
    return Object.values(this).reduce((sum, field) => sum + (ArrayBuffer.isView(field) ? field.byteLength : 0), 0);
  }

  hasRoomFor({ length }: Uint32Array): boolean {
    return (
      this.size < this.bands.length &&
      this.starts[this.size]! + length <= this.words.length &&
      this.runs + length < this.runBefore.length
    );
  }

  private slotOf(words: Uint32Array, at: number): number {
    return trigramAt(words, at) & (this.lastRun.length - 1);
  }

  /**
   * Compares `words` with the listed segments that share a run with it. `bandSoFar` says which band a comparison with
   * one of them has to beat, and `onCloser` gets those that do.
   */
  private search(
    words: Uint32Array,
    bandSoFar: (segment: number) => number,
    onCloser: (segment: number, band: number) => void,
  ): void {
    const { starts, signatures, lastSearch } = this;
    const [search, signature] = [++this.searches, signatureOf(words)];
    let comparisons = 0;
    for (let at = 0; at < words.length; at++) {
      let run = this.lastRun[this.slotOf(words, at)]!;
      for (let left = MOST_CANDIDATES_PER_TRIGRAM; run !== 0 && left > 0; run = this.runBefore[run]!, left--) {
        const segment = this.segmentOfRun[run]!;
        if (lastSearch[segment] === search) continue;
        lastSearch[segment] = search;
        const band = bandSoFar(segment);
        if (band === 0) continue;
        const length = starts[segment + 1]! - starts[segment]!;
        const longer = Math.max(length, words.length);
        const edits = editsToImprove(band, longer);
        const other = signatures[segment]!;
        if (Math.abs(length - words.length) > edits) continue;
        if (countBits(signature & ~other) > edits || countBits(other & ~signature) > edits) continue;
        const distance = editDistance(words, this.words.subarray(starts[segment], starts[segment + 1]), edits);
        if (distance <= edits) onCloser(segment, bandOf(distance, longer));
        if (++comparisons === MOST_COMPARISONS) return;
      }
    }
  }

  /** Compares a segment with those before it, and lists it. `page` and `measures` come back from `drain`. */
  add(words: Uint32Array, page: number, measures: number): void {
    const added = this.size++;
    this.bands[added] = NO_MATCH;
    this.search(
      words,
      () => this.bands[added]!,
      (_, band) => {
        this.bands[added] = band;
      },
    );
    this.words.set(words, this.starts[added]);
    this.starts[added + 1] = this.starts[added]! + words.length;
    this.signatures[added] = signatureOf(words);
    this.pages[added] = page;
    this.measures[added] = measures;
    // The first run is the segment's start and two words. The last one is moved back where it would pass the end.
    for (let middle = 0; middle <= words.length; middle += 3) {
      const slot = this.slotOf(words, Math.min(middle, words.length - 1));
      this.runBefore[++this.runs] = this.lastRun[slot]!;
      this.segmentOfRun[this.runs] = added;
      this.lastRun[slot] = this.runs;
    }
  }

  /**
   * Compares the indexed segments with one that comes before them all, such as a dictionary's. It is not added to the
   * index.
   */
  compareWithEarlier(words: Uint32Array): void {
    this.search(
      words,
      (segment) => this.bands[segment]!,
      (segment, band) => {
        this.bands[segment] = band;
      },
    );
  }

  /** Gives each listed segment's band, in order, and empties the index. */
  drain(onSegment: (page: number, band: number, measures: number) => void): void {
    for (let at = 0; at < this.size; at++) onSegment(this.pages[at]!, this.bands[at]!, this.measures[at]!);
    this.lastRun.fill(0);
    this.size = this.runs = 0;
  }
}

import { PRINT_WORDS, type Prints } from "../../model/word-counts";
import { Bits } from "./bits";
import { Firsts, type Spill } from "./firsts";
import { saltOf } from "./languages";
import { AT, charactersOf, entryEnd, isCounted, mix } from "./prints";
import { Tallies } from "./tally";

const LEVEL = { all: 0, block: 1, context: 2, exact: 3, bareEnds: 4, bare: 5 } as const;
const LEVELS = 8;

function blockHash(prints: Prints, from: number, to: number, half: number): number {
  let hash = 1;
  for (let at = from; at < to; at += PRINT_WORDS) hash = mix(hash, prints[at + AT.exact + half]!);
  return hash;
}

/** A hash of a segment and its neighbours in the block. An end of the block counts as a neighbour. */
function contextHash(prints: Prints, from: number, to: number, at: number, half: number): number {
  const before = at > from ? prints[at - PRINT_WORDS + AT.exact + half]! : 0;
  const after = at + PRINT_WORDS < to ? prints[at + PRINT_WORDS + AT.exact + half]! : 0;
  return mix(mix(mix(2, before), prints[at + AT.exact + half]!), after);
}

/** An entry whose text has not occurred before. */
export interface NewEntry {
  /** Its place among the entries that `settle` was given. */
  index: number;
  prints: Prints;
  /** The places of its unique segments. */
  unique: number[];
}

/**
 * Sorts segments into classes of repetition. Give it the dictionary with `know`, the pages in URL order with `read`,
 * run `firsts.finish`, and then give it the same pages in the same order with `settle`.
 */
export class Repetitions {
  readonly tallies: Tallies;
  readonly firsts: Firsts;
  /** An upper bound on the characters in the unique segments. */
  uniqueCharacters = 0;
  /** Segments are numbered as they are read. An entry has the number of its first segment. */
  private readonly newEntries = new Bits();
  private readonly uniqueSegments = new Bits();
  private segmentsRead = 0;
  private segmentsSettled = 0;

  constructor(
    private readonly pages: number,
    spill: Spill,
    mostSlots?: number,
  ) {
    this.tallies = new Tallies(pages);
    const onFirst = (place: number, value: number): void => {
      const [page, level] = [Math.floor(place / LEVELS), place % LEVELS];
      if (page === pages) return;
      if (level === LEVEL.block) this.newEntries.add(value);
      else if (level === LEVEL.bare) this.uniqueSegments.add(value);
      else this.tallies.add(page, level, value);
    };
    this.firsts = new Firsts(spill, onFirst, mostSlots);
  }

  get heldBytes(): number {
    return [this.tallies, this.firsts, this.newEntries, this.uniqueSegments].reduce((sum, it) => sum + it.heldBytes, 0);
  }

  know(prints: Prints, language = 0): void {
    this.offer(this.pages, prints, language);
  }

  read(page: number, prints: Prints, language = 0): void {
    this.offer(page, prints, language);
    this.segmentsRead += prints.length / PRINT_WORDS;
  }

  private offer(page: number, prints: Prints, language: number): void {
    const salt = saltOf(language);
    const isRepeat = (high: number, low: number, level: number, value: number): boolean =>
      this.firsts.offer(high, (low ^ salt) >>> 0, page * LEVELS + level, value);
    const isRepeatBy = (at: number, key: keyof typeof AT & keyof typeof LEVEL, value: number): boolean =>
      isRepeat(prints[at + AT[key]]!, prints[at + AT[key] + 1]!, LEVEL[key], value);
    const numberAt = (at: number): number => this.segmentsRead + at / PRINT_WORDS;
    for (let from = 0, to = 0; from < prints.length; from = to) {
      to = entryEnd(prints, from);
      // A segment that repeats at one level also repeats at every looser level, so those need not be checked.
      if (isRepeat(blockHash(prints, from, to, 0), blockHash(prints, from, to, 1), LEVEL.block, numberAt(from)))
        continue;
      for (let at = from; at < to; at += PRINT_WORDS) {
        const measures = prints[at + AT.measures]!;
        const [high, low] = [contextHash(prints, from, to, at, 0), contextHash(prints, from, to, at, 1)];
        if (isRepeat(high, low, LEVEL.context, measures)) continue;
        if (isRepeatBy(at, "exact", measures) || isRepeatBy(at, "bareEnds", measures)) continue;
        if (!isRepeatBy(at, "bare", numberAt(at)) && page < this.pages) this.uniqueCharacters += charactersOf(measures);
      }
    }
  }

  /** Completes a page's classes, and returns its new entries. */
  settle(page: number, prints: Prints): NewEntry[] {
    const found: NewEntry[] = [];
    for (let from = 0, to = 0, index = 0; from < prints.length; from = to, index++) {
      to = entryEnd(prints, from);
      const isNew = this.newEntries.has(this.segmentsSettled);
      const unique: number[] = [];
      for (let at = from; at < to; at += PRINT_WORDS, this.segmentsSettled++) {
        const measures = prints[at + AT.measures]!;
        this.tallies.add(page, LEVEL.all, measures);
        if (isNew) this.tallies.add(page, LEVEL.block, measures);
        if (!this.uniqueSegments.has(this.segmentsSettled) || !isCounted(measures)) continue;
        this.tallies.add(page, LEVEL.bare, measures);
        unique.push((at - from) / PRINT_WORDS);
      }
      if (isNew) found.push({ index, prints: prints.subarray(from, to), unique });
    }
    return found;
  }
}

import { type Amount, FUZZY_BANDS, REPETITIONS, type WordCounts } from "../../model/word-counts";
import { charactersOf, isCounted } from "./prints";

const MEASURES = 4;
const UNIQUE = REPETITIONS.indexOf("unique");
const FIRST_BAND = REPETITIONS.length;
export const TALLY_LENGTH = (FIRST_BAND + FUZZY_BANDS.length) * MEASURES;
/**
 * Segments, words, characters and Asian characters, for each class of repetition in turn and then for each fuzzy band.
 * A stored tally may end before the bands.
 */
export type Tally = number[];

export const emptyTally = (): Tally => Array(TALLY_LENGTH).fill(0);

export function addTally(sum: Tally, more: ArrayLike<number>): Tally {
  for (let at = 0; at < TALLY_LENGTH; at++) sum[at]! += more[at] ?? 0;
  return sum;
}

/** A copy of a tally without the blocks that are repeated in full. */
export const withoutRepeats = (tally: Tally): Tally => tally.map((value, at) => (at < MEASURES ? 0 : value));

export const withoutBands = (tally: Tally): Tally => tally.slice(0, FIRST_BAND * MEASURES);

export function countsOf(tally: Tally): WordCounts {
  const amount = (of: (measure: number) => number): Amount => ({
    segments: of(0),
    words: of(1),
    characters: of(2),
    asianCharacters: of(3),
  });
  const value = (place: number, measure: number): number => tally[place * MEASURES + measure]!;
  const sum = (names: readonly string[], first: number, measure: number): number =>
    names.reduce((total, _, at) => total + value(first + at, measure), 0);
  const named = <Name extends string>(names: readonly Name[], first: number): Record<Name, Amount> =>
    Object.fromEntries(names.map((name, at) => [name, amount((measure) => value(first + at, measure))])) as never;
  const none = (measure: number): number => value(UNIQUE, measure) - sum(FUZZY_BANDS, FIRST_BAND, measure);
  return {
    ...named(REPETITIONS, 0),
    total: amount((measure) => sum(REPETITIONS, 0, measure)),
    fuzzy: tally.length < TALLY_LENGTH ? null : { ...named(FUZZY_BANDS, FIRST_BAND), none: amount(none) },
  };
}

/**
 * The counts of every page. For each level of matching, it stores how much of the page had not occurred before. The
 * count of a class of repetition is then the difference between two neighbouring levels.
 */
export class Tallies {
  private readonly levels: Uint32Array;

  constructor(pages: number) {
    this.levels = new Uint32Array(pages * TALLY_LENGTH);
  }

  get heldBytes(): number {
    return this.levels.byteLength;
  }

  /** Level 0 is every segment; level 1 is those that are not a 102% match, and so on down to the unique ones. */
  add(page: number, level: number, measures: number): void {
    if (!isCounted(measures)) return;
    const at = page * TALLY_LENGTH + level * MEASURES;
    this.levels[at]!++;
    this.levels[at + 1]! += measures & 1023;
    this.levels[at + 2]! += charactersOf(measures);
    this.levels[at + 3]! += (measures >>> 20) & 1023;
  }

  /**
   * Counts a unique segment in its fuzzy band. `band` is an index in `FUZZY_BANDS`, or any higher number for no match.
   */
  addFuzzy(page: number, band: number, measures: number): void {
    if (band < FUZZY_BANDS.length) this.add(page, FIRST_BAND + band, measures);
  }

  of(page: number): Tally {
    const levels = this.levels.subarray(page * TALLY_LENGTH, (page + 1) * TALLY_LENGTH);
    return Array.from(levels, (value, at) => (at < UNIQUE * MEASURES ? value - levels[at + MEASURES]! : value));
  }
}

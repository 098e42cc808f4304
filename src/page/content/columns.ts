import type { Decks } from "./cards";
import type { PageHints } from "./hints";
import type { Survey } from "./survey";
import type { Vocabulary } from "./terms";

/** What the features are made from. */
export interface Evidence {
  survey: Survey;
  hints: PageHints;
  decks: Decks;
  words: Vocabulary;
  /** The units that the model is asked about, in order. */
  judged: number[];
}

/** A group of features. `write` fills `width` columns of each judged unit's row, which start at `startOf(unit)`. */
export interface Columns {
  width: number;
  write(rows: Float32Array, startOf: (at: number) => number, evidence: Evidence): void;
}

import { type Decks, decksOf } from "./cards";
import { addContextFeatures } from "./context-features";
import { FEATURES, ownFeatures } from "./features";
import { Forest } from "./forest";
import { isNeverContent } from "./furniture";
import type { PageHints } from "./hints";
import type { Outline } from "./outline";
import { type Survey, surveyOf } from "./survey";
import { Vocabulary } from "./terms";
import type { Unit } from "./units";

/** What bench/extraction/fit writes. */
export interface Weights {
  names: Record<string, number>;
  words: Record<string, number>;
  first: string[];
  second: string[];
}

export interface Judgement {
  survey: Survey;
  decks: Decks;
  /** For each unit, the chance that it is main content. */
  chances: Float32Array;
  rows: Float32Array;
}

/** The first forest's part in a unit's chance. The two err on different sites, so a blend beats the second alone. */
const FIRST_SHARE = 0.3;

/** Judges each unit alone, then again knowing how those around it were judged. */
export class BlockModel {
  private readonly names: Vocabulary;
  /** Unpacked on first use: a crawl of a manual never needs them. */
  private rest: { words: Vocabulary; first: Forest; second: Forest } | undefined;

  constructor(private readonly weights: Weights) {
    this.names = new Vocabulary(weights.names);
  }

  survey(outline: Outline, units: Unit[], hints: PageHints): Survey {
    return surveyOf(outline, units, hints.title, this.names);
  }

  judge(outline: Outline, survey: Survey, hints: PageHints): Judgement {
    const { weights } = this;
    this.rest ??= {
      words: new Vocabulary(weights.words),
      first: new Forest(weights.first),
      second: new Forest(weights.second),
    };
    const { words, first, second } = this.rest;
    const decks = decksOf(survey);
    // A chance of 0 is certain, so the forests pass over it.
    const priors = new Float32Array(survey.units.length).map((_, at) => (isNeverContent(survey, at) ? 0 : 0.5));
    const rows = ownFeatures(outline, survey, hints, this.names, words, decks, priors);
    const alone = first.chances(rows, FEATURES, priors);
    addContextFeatures(rows, survey, decks, alone);
    const chances = second.chances(rows, FEATURES, alone);
    for (let at = 0; at < chances.length; at++) chances[at]! += FIRST_SHARE * (alone[at]! - chances[at]!);
    return { survey, decks, chances, rows };
  }
}

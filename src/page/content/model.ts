import { type Decks, decksOf } from "./cards";
import { addContextFeatures } from "./context-features";
import { FEATURES, ownFeatures } from "./features";
import { dropFilters, filtersOf } from "./filters";
import { Forest } from "./forest";
import { isNeverContent } from "./furniture";
import type { PageHints } from "./hints";
import type { Outline } from "./outline";
import { type Region, type Survey, surveyOf } from "./survey";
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
  filters: Region[];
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

  judge(survey: Survey, hints: PageHints): Judgement {
    const { weights } = this;
    this.rest ??= {
      words: new Vocabulary(weights.words),
      first: new Forest(weights.first),
      second: new Forest(weights.second),
    };
    const { words, first, second } = this.rest;
    const decks = decksOf(survey);
    // A chance of 0 is certain, so the forests pass over it.
    const priors = new Float32Array(survey.units.length).fill(0.5);
    const filters = filtersOf(survey);
    dropFilters(filters, priors);
    const judged: number[] = [];
    for (let at = 0; at < priors.length; at++) {
      if (isNeverContent(survey, at)) priors[at] = 0;
      if (priors[at]! > 0) judged.push(at);
    }
    const rows = ownFeatures({ survey, hints, decks, words, judged });
    const alone = first.chances(rows, FEATURES, priors);
    addContextFeatures(rows, survey, decks, alone);
    const chances = second.chances(rows, FEATURES, alone);
    for (let at = 0; at < chances.length; at++) chances[at]! += FIRST_SHARE * (alone[at]! - chances[at]!);
    return { survey, decks, filters, chances, rows };
  }
}

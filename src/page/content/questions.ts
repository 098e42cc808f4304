import { isFurniture } from "./furniture";
import { proseOf, type Survey } from "./survey";
import { isLinks } from "./units";

const FEWEST_QUESTIONS = 3;
const LONGEST_QUESTION = 200;
const LEAST_ANSWER = 20;

/** Keeps a list of questions that are marked up alike, each with the start of its answer. A question may be a button. */
export function keepQuestions(survey: Survey, kept: Uint8Array): void {
  const { units, regionOf, headline } = survey;
  const byPath = new Map<number, number[]>();
  for (let at = headline + 1; at < units.length - 1; at++) {
    const unit = units[at]!;
    if (unit.size > LONGEST_QUESTION || proseOf(units[at + 1]!) <= LEAST_ANSWER || isFurniture(survey, at + 1))
      continue;
    // A question that leads to another page is the title of a teaser.
    const isTeaser = isLinks(unit) && !unit.lead.runs.some(({ link }) => link?.startsWith("#"));
    if (isTeaser || !/[?？؟]$/.test(unit.lead.text.trimEnd())) continue;
    const { path } = regionOf[at]!;
    if (!byPath.has(path)) byPath.set(path, []);
    byPath.get(path)!.push(at);
  }
  for (const questions of byPath.values())
    if (questions.length >= FEWEST_QUESTIONS) for (const at of questions) kept.fill(1, at, at + 2);
}

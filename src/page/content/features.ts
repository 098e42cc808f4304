import type { Evidence } from "./columns";
import { CONTAINER_COLUMNS, PAGE_COLUMNS, POSITION_COLUMNS, STORY_COLUMNS } from "./place-features";
import { LIKE_COLUMNS, MARKUP_COLUMNS, WORD_COLUMNS } from "./unit-features";

const GROUPS = [
  MARKUP_COLUMNS,
  WORD_COLUMNS,
  LIKE_COLUMNS,
  POSITION_COLUMNS,
  STORY_COLUMNS,
  CONTAINER_COLUMNS,
  PAGE_COLUMNS,
];

/** The width of a unit's row. Changing a feature means fitting the model again. */
export const FEATURES = GROUPS.reduce((sum, { width }) => sum + width, 0);

/** One row for each unit. The row of a unit that is not judged stays empty. */
export function featuresOf(evidence: Evidence): Float32Array {
  const rows = new Float32Array(evidence.survey.units.length * FEATURES);
  let column = 0;
  const startOf = (at: number): number => at * FEATURES + column;
  for (const { width, write } of GROUPS) {
    write(rows, startOf, evidence);
    column += width;
  }
  return rows;
}

import { ATTACHMENT_LIMITS } from "../model/attachments";

/** Leaves room for the description of the file, which travels with each part. */
const PART_CHARACTERS = ATTACHMENT_LIMITS.partBytes / 4;

/** Splits rows into parts whose JSON fits one request and one row of D1, even at three bytes a character. */
export function* partsOf<Row>(rows: Row[]): Iterable<Row[]> {
  let [start, characters] = [0, 0];
  for (const [at, row] of rows.entries()) {
    const size = JSON.stringify(row).length + 1;
    if (characters + size > PART_CHARACTERS && at > start) {
      yield rows.slice(start, at);
      [start, characters] = [at, 0];
    }
    characters += size;
  }
  yield rows.slice(start);
}

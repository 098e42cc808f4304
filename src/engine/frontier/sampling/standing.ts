import type { View } from "../../../model/urls";

/**
 * What to do with a queued URL:
 * - `untested`: fetch it in its turn, once the results before it are in.
 * - `doubtful`: let it wait behind the rest of the site.
 * - `sampled`: the same, and skip it if its family's sample still looks like this by then.
 */
export interface Standing {
  status: "untested" | "doubtful" | "sampled";
  /** The family's pattern, for people. */
  family: string;
  view?: View;
}

const ORDER = ["untested", "doubtful", "sampled"];

/** Of two standings, the one that is closer to skipping. Null stands for an ordinary page. */
export const stricter = (a: Standing | null, b: Standing | null): Standing | null =>
  !a || (b && ORDER.indexOf(b.status) > ORDER.indexOf(a.status)) ? b : a;

import type { Verdict } from "./attachments";
import type { Migration } from "./schemas/attachments";

/** What became of an old URL. */
export interface Outcome {
  /** The status of the old URL itself. */
  status: number | null;
  hops: number | null;
  finalUrl: string | null;
  finalStatus: number | null;
  verdict: Verdict;
  /** Every step, as in "301 https://example.com/a → 200 https://example.com/b". */
  chain: string | null;
}

/** One row of the user's file, with what became of its URL. `url` and `expected` are spelt as they were there. */
export interface StoredVerdict extends Outcome {
  id: number;
  url: string;
  expected: string | null;
  suggestion: string | null;
}

export interface StoredMigration extends Migration {
  id: string;
  /** The rows in the file's order, a few thousand at a time. */
  parts(): AsyncIterable<StoredVerdict[]>;
}

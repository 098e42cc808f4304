import type { Evidence, Severity } from "./audit";

/** One place where a rule failed. */
export interface Case extends Evidence {
  rule: string;
  severity: Severity;
  /** The id of the URL at fault, or `NO_URL` for one that the crawl does not list, such as robots.txt. */
  id: number;
  /** The index in the report's `fixes` of the one that clears it. A case of a rule at `info` has none. */
  fix?: number;
}

/** Up to a few thousand consecutive cases of one rule, which are read together. */
export interface CaseBatch {
  rule: string;
  count: number;
  read(): Promise<Case[]>;
}

export interface CaseQuery {
  rules?: string[];
  /** Only the cases of the URL with this id. */
  id?: number;
}

/** Every case of a finished audit. */
export interface CaseList {
  /** False for an audit by version 0.1.0, which kept only a sample. Auditing the crawl again gives all. */
  isComplete: boolean;
  /** Rule by rule, in the order of the report's findings. A rule's cases are in the order found. */
  batches: CaseBatch[];
  /** Reads only the batches that can hold what is asked for. */
  scan(query?: CaseQuery): AsyncIterable<Case[]>;
}

/** Takes the cases as the audit finds them, since they do not all fit in memory. */
export interface CaseSink {
  /** `group` numbers the cases of one rule that share a cause. Which fix clears them is known only at the end. */
  add(found: Case, group: number): void;
  /** Stores what has piled up. The audit calls it between its steps. */
  drain(): Promise<void>;
}

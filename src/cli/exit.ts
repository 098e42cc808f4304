import { getSystemErrorMap } from "node:util";
import { Problem, type ProblemCode } from "../model/problem";

export const EXIT = { failure: 1, usage: 2, site: 3, findings: 4, refused: 5, stopped: 6, partial: 7 } as const;

const BY_PROBLEM: Record<ProblemCode, number> = {
  internal: EXIT.failure,
  unavailable: EXIT.failure,
  invalid: EXIT.usage,
  "not-found": EXIT.usage,
  conflict: EXIT.usage,
  unconfirmed: EXIT.usage,
  "too-large": EXIT.usage,
  unsupported: EXIT.usage,
  unreachable: EXIT.site,
  robots: EXIT.site,
  "no-pages": EXIT.site,
  unauthorized: EXIT.refused,
  forbidden: EXIT.refused,
  "private-address": EXIT.refused,
  "rate-limited": EXIT.refused,
};

/** An error in the system's own words, such as "no space left on device". */
export function causeOf(error: unknown): string {
  const { errno, message, code } = ((error as AggregateError).errors?.[0] ?? error) as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? (message || code || String(error));
}

/** The sentence and the exit code that end a command. */
export function failure(error: unknown): { message: string; code: number } {
  if (error instanceof Problem) return { message: error.message, code: BY_PROBLEM[error.code] ?? EXIT.failure };
  const { path } = error as NodeJS.ErrnoException;
  return { message: path ? `Cannot use ${path}: ${causeOf(error)}.` : causeOf(error), code: EXIT.failure };
}

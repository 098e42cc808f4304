import { Problem } from "../model/problem";
import { storageExhausted } from "../store/health";

/**
 * The problem to report for an error. An unexpected error is logged, and the caller learns only that the server failed.
 */
export function problemOf(error: Error): Problem {
  const exhausted = storageExhausted(error);
  const problem = Problem.from(error) ?? (exhausted && new Problem("unavailable", exhausted));
  if (!problem) console.error(error.stack);
  return problem || new Problem("internal", "The server failed; its log has the cause.");
}

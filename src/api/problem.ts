import { Problem } from "../model/problem";
import { storageExhausted } from "../store/health";

/** What a caller is told of an error. One that nobody foresaw goes to the log instead. */
export function problemOf(error: Error): Problem {
  const exhausted = storageExhausted(error);
  const problem = Problem.from(error) ?? (exhausted && new Problem("unavailable", exhausted));
  if (!problem) console.error(error.stack);
  return problem || new Problem("internal", "The server failed; its log has the cause.");
}

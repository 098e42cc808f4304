import type { Comparison } from "../model/compare";
import type { JsonText } from "../model/json";
import { Problem } from "../model/problem";
import type { Polled } from "../objects/background-tasks";
import { crawlOf } from "./crawls";
import type { Call } from "./route";

/** A comparison as JSON, or how far it is after `waitMs`. */
export async function compare(
  call: Call,
  before: string,
  after: string,
  waitMs: number,
): Promise<Polled<JsonText<Comparison>>> {
  const [earlier, later] = [await crawlOf(call, before), await crawlOf(call, after)];
  if (!earlier.row.summary)
    throw new Problem("conflict", `Crawl ${before} has no results to compare: its state is ${earlier.row.state}.`);
  return later.object.compare(earlier.row, waitMs);
}

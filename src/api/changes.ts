import type { FeedOptions } from "../export/changes";
import { Problem } from "../model/problem";
import type { CrawlRow } from "../store/crawls";
import { crawlOf } from "./crawls";
import type { Call } from "./route";

/** Checks an export's request for the changes since an earlier crawl. `others` are its parameters that choose rows. */
export async function changesRequestOf(
  call: Call,
  later: CrawlRow,
  since: string,
  { format, ...options }: Omit<FeedOptions, "format"> & { format: string },
  others: object,
): Promise<[before: CrawlRow, options: FeedOptions]> {
  if (format !== "jsonl" && format !== "chunks")
    throw new Problem("invalid", `The changes since a crawl are written as jsonl or chunks, and not as ${format}.`);
  const [other] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  if (other) throw new Problem("invalid", `The changes since a crawl cover all of it, so they take no \`${other}\`.`);
  const { row } = await crawlOf(call, since);
  if (!row.summary)
    throw new Problem("conflict", `Crawl ${since} has no results to compare: its state is ${row.state}.`);
  // Every page would seem to have lost or gained all its text, and the feed would empty or double an index.
  const textless = [row, later].find(({ options }) => options.headOnly || options.words === "discovery");
  if (textless)
    throw new Problem("conflict", `Crawl ${textless.id} did not keep its pages' text, so it cannot show what changed.`);
  return [row, { format, ...options }];
}

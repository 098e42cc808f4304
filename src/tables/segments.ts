import { Problem } from "../model/problem";
import type { Job } from "../model/stored";
import { tableNamed } from "./catalogue";
import type { FinishedCrawl } from "./crawl";
import { parseFilter } from "./query/filter-syntax";
import { planQuery } from "./query/plan";
import type { Scratch } from "./query/runs";
import { selectRows } from "./query/select";

/**
 * A flag for each URL in a segment, by id. A segment is a filter on pages. One that asks only about the URL, such as
 * `url^=/blog/`, also takes in the URLs that gave no page, so that the blog's errors count against the blog.
 */
export async function* segmentMembers(crawl: FinishedCrawl, where: string, scratch: Scratch): Job<Uint8Array> {
  const isByUrl = parseFilter(where).every(({ column }) => column.toLowerCase() === "url");
  const plan = planQuery(crawl, tableNamed(crawl, isByUrl ? "urls" : "pages"), { where });
  const matches = yield* selectRows(plan, scratch);
  if (!("ids" in matches)) throw new Problem("internal", "A segment's rows are not URLs.");
  const members = new Uint8Array(crawl.urls.size);
  for (const id of matches.ids) members[id] = 1;
  return members;
}

import type { SearchProgress, SearchQuery, SearchResults } from "../model/search";
import { crawlOf, LONGEST_WAIT_MS } from "./crawls";
import type { Call } from "./route";

export async function search(
  call: Call,
  id: string,
  query: SearchQuery,
  waitMs: number,
): Promise<SearchResults | SearchProgress> {
  return (await crawlOf(call, id)).object.search(query, Math.min(waitMs, LONGEST_WAIT_MS));
}

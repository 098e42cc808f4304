import { BUDGET_SPENT, chargeDailyRows, isDailyBudgetSpent } from "../crawl/daily-budget";
import type { EngineEnv } from "../crawl/env";
import type { Queries } from "../crawl/results/queries";
import { lacking } from "../crawl/words/report";
import { longRead } from "../memory/shares";
import { Problem } from "../model/problem";
import type { SearchProgress, SearchQuery, SearchResults } from "../model/search";
import type { Job } from "../model/stored";
import { SearchIndex } from "../search/search-index";
import type { CrawlRow } from "../store/crawls";
import type { BackgroundTasks } from "./background-tasks";

interface SearchParts {
  env: EngineEnv;
  storage: DurableObjectStorage;
  queries: Queries;
  tasks: BackgroundTasks;
}

async function* build(parts: SearchParts, row: CrawlRow, index: SearchIndex, query: SearchQuery): Job<void> {
  const { env, storage, queries } = parts;
  const checkBudget = async (): Promise<void> => {
    if (row.user !== null || index.canAnswer(query) || !(await isDailyBudgetSpent(env))) return;
    throw new Problem("rate-limited", BUDGET_SPENT);
  };
  await checkBudget();
  // The crawl may have been erased meanwhile, and a table made now would never be deleted.
  const open = () => queries.finished().then((crawl) => (storage.kv.get("id") ? crawl : null));
  yield* index.build(query, open, async (rows) => {
    if (row.user === null) await chargeDailyRows(env.DB, rows).run();
    await checkBudget();
    // SQLite is synchronous, so without this no other call would be answered.
    await scheduler.wait(0);
  });
}

/** A job's result is remembered, so an index that is lost after its build needs a job of another name. */
const builds = new WeakMap<BackgroundTasks, number>();

/** Searches a crawl, or works on its index for up to `waitMs`. */
export async function searchCrawl(
  parts: SearchParts,
  query: SearchQuery,
  waitMs: number,
): Promise<SearchResults | SearchProgress> {
  const row = await parts.queries.finishedRow();
  if (row.options.words === "discovery") throw lacking(row);
  const index = new SearchIndex(parts.storage);
  const results = (): SearchResults => ({ ...index.search(query), completeness: row.summary!.completeness });
  if (index.canAnswer(query)) return results();
  const number = builds.get(parts.tasks) ?? 0;
  const polled = await parts.tasks.poll(`search ${number}`, longRead(row), waitMs, () =>
    build(parts, row, index, query),
  );
  if ("value" in polled) builds.set(parts.tasks, number + 1);
  return index.canAnswer(query) ? results() : { progress: "progress" in polled ? polled.progress : 0 };
}

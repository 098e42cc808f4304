// The pages and D1 rows that all callers without a token may use in a day, together.

import type { Quota } from "../engine/services";
import { Problem } from "../model/problem";
import { setting } from "../model/settings";
import type { D1CrawlStore } from "../store/d1-crawl-store";
import { readQuota, spendQuota } from "../store/quotas";
import { DAY_MS } from "../web/date";
import type { EngineEnv } from "./env";

/** About what an anonymous crawl fetches between two batches. */
const PAGES_AT_ONCE = 16;

export const BUDGET_SPENT = "This server's daily budget for callers without a token is used up until 00:00 UTC.";

export const nextMidnight = (): number => (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;

const areRowsSpent = async (env: EngineEnv): Promise<boolean> =>
  ((await readQuota(env.DB, "daily-rows"))?.used ?? 0) >= setting(env, "SITEWALK_DAILY_ROWS");

export async function isDailyBudgetSpent(env: EngineEnv): Promise<boolean> {
  const [pages, rowsAreSpent] = await Promise.all([readQuota(env.DB, "daily-pages"), areRowsSpent(env)]);
  return rowsAreSpent || (pages?.used ?? 0) >= setting(env, "SITEWALK_DAILY_PAGES");
}

/** Rows count twice, as each is written again when the crawl expires. */
export const chargeDailyRows = (db: D1Database, rows: number): D1PreparedStatement =>
  spendQuota(db, "daily-rows", rows * 2, nextMidnight());

/**
 * One anonymous crawl's use of the daily budget. It pays for pages before it fetches them, a few at a time, so crawls
 * that run side by side cannot spend the same pages. What it has not used goes back with its next batch.
 */
export class DailyBudget implements Quota {
  /** Pages that were added to the day's counter and not fetched. Only `usable` of them were inside the budget. */
  private paid = { pages: 0, usable: 0, until: 0 };
  private paying: Promise<void> | null = null;

  constructor(
    private readonly env: EngineEnv,
    private readonly store: Pick<D1CrawlStore, "stage">,
    private readonly maxPages: number,
  ) {}

  /** Resolves when one more page may be fetched. Throws `rate-limited` when the budget is used up. */
  async takePage(): Promise<void> {
    while (this.paid.usable === 0) {
      this.paying ??= this.pay().finally(() => {
        this.paying = null;
      });
      await this.paying;
    }
    this.paid.pages--;
    this.paid.usable--;
  }

  private async pay(): Promise<void> {
    const { env } = this;
    if (await areRowsSpent(env)) throw new Problem("rate-limited", BUDGET_SPENT);
    const most = setting(env, "SITEWALK_DAILY_PAGES");
    const pages = Math.min(PAGES_AT_ONCE, this.maxPages);
    const until = nextMidnight();
    const used = await spendQuota(env.DB, "daily-pages", pages, until, most).first<number>("used");
    if (used !== null) {
      this.paid = { pages: this.paid.pages + pages, usable: Math.min(pages, Math.max(0, most - used + pages)), until };
    }
    if (this.paid.usable === 0) throw new Problem("rate-limited", BUDGET_SPENT);
  }

  /** Stages the charge for the last commit's rows, and gives unused pages back. */
  settle(rows: number): void {
    const { DB } = this.env;
    const { pages, until } = this.paid;
    this.paid = { pages: 0, usable: 0, until };
    const refund = pages > 0 && until > Date.now() ? [spendQuota(DB, "daily-pages", -pages, until)] : [];
    this.store.stage(chargeDailyRows(DB, rows), ...refund);
  }
}

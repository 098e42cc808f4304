import { BUDGET_SPENT, isDailyBudgetSpent, nextMidnight } from "../crawl/daily-budget";
import { Problem } from "../model/problem";
import { forgetExpiredQuotas, type Quota, readQuota, spendQuota } from "../store/quotas";
import type { Call } from "./route";

const HOUR_MS = 3_600_000;

/** What an anonymous address may do in an hour. Lookups are single pages, probes and proxied sitemaps. */
const AN_HOUR = { crawls: 12, lookups: 60 } as const;
export type QuotaKind = keyof typeof AN_HOUR;

const secondsUntil = (time: number): number => Math.max(1, Math.ceil((time - Date.now()) / 1000));

function usedUp(kind: QuotaKind, quota: Quota | null): Problem {
  const seconds = secondsUntil(quota?.expires_at ?? 0);
  const sentence = `Without a token an address gets ${AN_HOUR[kind]} ${kind} an hour; try again in ${Math.ceil(seconds / 60)} minutes.`;
  return new Problem("rate-limited", sentence, {
    retryAfter: seconds,
    ...(kind === "crawls" && { crawlsRemaining: 0 }),
  });
}

async function checkDailyBudget({ env }: Call): Promise<void> {
  if (await isDailyBudgetSpent(env))
    throw new Problem("rate-limited", BUDGET_SPENT, { retryAfter: secondsUntil(nextMidnight()) });
}

/** Refuses an anonymous caller whose quota is used up. It spends nothing, so an invalid request is free. */
export async function checkQuota(call: Call, kind: QuotaKind): Promise<void> {
  const { env, caller } = call;
  if (caller.user !== null) return;
  const [quota] = await Promise.all([readQuota(env.DB, `${kind}:${caller.address}`), checkDailyBudget(call)]);
  if (quota && quota.used >= AN_HOUR[kind]) throw usedUp(kind, quota);
}

/** Counts one use against an anonymous caller, and returns how many are left. Null for a caller with a token. */
export async function spend(call: Call, kind: QuotaKind): Promise<number | null> {
  const { env, caller } = call;
  if (caller.user !== null) return null;
  await checkDailyBudget(call);
  const name = `${kind}:${caller.address}`;
  const [, spent] = await env.DB.batch<Quota>([
    forgetExpiredQuotas(env.DB),
    spendQuota(env.DB, name, 1, Date.now() + HOUR_MS, AN_HOUR[kind]),
  ]);
  if (spent!.results[0]) return AN_HOUR[kind] - spent!.results[0].used;
  throw usedUp(kind, await readQuota(env.DB, name));
}

export async function crawlsRemaining({ env, caller }: Call): Promise<number | null> {
  return caller.user === null
    ? AN_HOUR.crawls - ((await readQuota(env.DB, `crawls:${caller.address}`))?.used ?? 0)
    : null;
}

// Which requests a crawl takes in each state, and how they change its row.
import { type CrawlStatus, isActive } from "../model/api";
import { Problem } from "../model/problem";
import type { CrawlChange, CrawlRow } from "../store/crawls";
import type { EngineEnv } from "./env";
import { isOurs, statusOf, withoutReaudit } from "./status";

export type Reason = NonNullable<CrawlStatus["reason"]>;

/** Gives null if the crawl is already as asked, and throws if its state does not allow the request. */
export type Transition = (row: CrawlRow, env: EngineEnv) => CrawlChange | null;

/** The change that pauses a crawl. A re-audit is given up instead, which leaves the crawl as it was before. */
export function paused(row: CrawlRow, reason: Reason): CrawlChange {
  if (!row.reaudit) return { state: "paused", reason };
  const cause =
    reason.code === "paused" ? "was stopped" : `could not be ${reason.code === "storage" ? "stored" : "finished"}`;
  const message = `The new audit ${cause}, so the crawl keeps its earlier one.`;
  return { ...withoutReaudit(row), reason: { code: reason.code, message } };
}

const ON_REQUEST: Reason = { code: "paused", message: "It was paused on request." };

export function refuse(row: CrawlRow, env: EngineEnv, action: string): never {
  throw new Problem("conflict", `Crawl ${row.id} is ${statusOf(row, env).state}, so it cannot be ${action}.`);
}

export const pausing: Transition = (row, env) => {
  if (row.state === "paused") return null;
  return isActive(row) ? paused(row, ON_REQUEST) : refuse(row, env, "paused");
};

export const resuming: Transition = (row, env) => {
  if (isActive(row) && isOurs(row, env)) return null;
  return isActive(row) || row.state === "paused" ? { state: "running", reason: null } : refuse(row, env, "resumed");
};

export const cancelling: Transition = (row, env) => {
  if (row.reaudit) return paused(row, ON_REQUEST);
  if (row.state !== "paused" && !isActive(row)) return row.cancelled ? null : refuse(row, env, "cancelled");
  return { state: "running", cancelled: 1, reason: null };
};

export const auditing =
  (settings: CrawlRow["reaudit"]): Transition =>
  (row, env) => {
    if (!row.audit || (row.state !== "complete" && row.state !== "cancelled")) refuse(row, env, "audited yet");
    const progress = { ...row.progress, phase: "aggregation" as const, percent: 97 };
    return { state: "running", reaudit: settings, reason: null, progress };
  };

import { type CrawlStatus, isActive } from "../model/api";
import type { Settings } from "../model/settings";
import type { CrawlRow } from "../store/crawls";
import { IMPORTED } from "./create";

export const isExpired = (row: CrawlRow): boolean => row.expires_at !== null && row.expires_at <= Date.now();

/** A one-shot local command works only on its own crawl. */
export const isOurs = (row: CrawlRow, settings: Settings): boolean =>
  settings.SITEWALK_LOCAL !== "once" || row.session === settings.SITEWALK_SESSION;

export const INTERRUPTED: CrawlStatus["reason"] = {
  code: "interrupted",
  message: "The process that ran this crawl has stopped. Resume it, or start the server, which carries it on.",
};

/** What puts a crawl back as it was before an unfinished re-audit. */
export const withoutReaudit = (row: CrawlRow): Pick<CrawlRow, "state" | "progress" | "reaudit"> => ({
  state: row.cancelled ? "cancelled" : "complete",
  progress: { ...row.progress, phase: "done", percent: 100 },
  reaudit: null,
});

export function statusOf(row: CrawlRow, settings: Settings): CrawlStatus {
  const isInterrupted = isActive(row) && !isOurs(row, settings);
  if (isInterrupted && row.reaudit) return statusOf({ ...row, ...withoutReaudit(row) }, settings);
  return {
    id: row.id,
    url: row.url,
    state: isInterrupted
      ? "paused"
      : row.state === "deleting" || row.state === "superseded" || (row.cancelled && row.state === "running")
        ? "cancelled"
        : row.state,
    reason: isInterrupted ? INTERRUPTED : row.reason,
    project: row.project,
    imported: row.fingerprint === IMPORTED,
    createdAt: new Date(row.created_at).toISOString(),
    expiresAt: row.expires_at === null ? null : new Date(row.expires_at).toISOString(),
    options: row.options,
    progress: row.progress,
    summary: row.summary,
    audit: row.audit,
  };
}

import { statusOf } from "../crawl/status";
import { credentialNames } from "../model/credentials";
import type { Alert, Project, Run } from "../model/projects";
import type { Settings } from "../model/settings";
import type { AlertRow } from "../store/alerts";
import type { CrawlRow } from "../store/crawls";
import type { ProjectRow } from "../store/projects";
import type { RunRow } from "../store/projects-runs";

const iso = (time: number): string => new Date(time).toISOString();

export function runView(row: RunRow, settings: Settings): Run {
  const { state, reason, createdAt, audit } = statusOf({ ...row, expires_at: null } as unknown as CrawlRow, settings);
  return {
    id: row.id,
    scheduled: Boolean(row.scheduled),
    extra: Boolean(row.extra),
    state,
    reason,
    createdAt,
    percent: row.progress.percent,
    pages: row.summary?.fetchedPages ?? row.progress.crawled,
    audit,
    completeness: row.summary?.completeness ?? null,
    trouble: row.trouble,
    judged: row.verdict !== null && (row.verdict !== "stalled" || state === "paused"),
    changes: row.changes,
  };
}

/** Whether a run is complete. One that has just ended counts even before its verdict is stored, unless it broke off. */
const isComplete = ({ state, verdict, summary }: RunRow): boolean =>
  verdict === "complete" ||
  (verdict !== "troubled" && state === "complete" && summary?.completeness.state !== "broken");

/** `runs` holds at least the project's latest ones, newest first. */
export function projectView(row: ProjectRow, runs: RunRow[], settings: Settings): Project {
  const { auth: _auth, headers: _headers, cookies: _cookies, proxy: _proxy, ...options } = row.options;
  const own = runs.filter((run) => run.project === row.id);
  const complete = own.find(isComplete);
  return {
    id: row.id,
    name: row.name,
    url: row.url,
    createdAt: iso(row.created_at),
    options,
    credentials: credentialNames(row.options),
    listedUrls: row.url_count,
    schedule: row.schedule,
    nextRunAt: row.next_run_at === null ? null : iso(row.next_run_at),
    keepRuns: row.keep_runs,
    scoreDrop: row.score_drop,
    webhook: row.webhook && { origin: new URL(row.webhook.url).origin },
    pagesFrozen: Boolean(row.pages_frozen),
    dictionaryFrozen: Boolean(row.dictionary_frozen),
    lastRun: own[0] ? runView(own[0], settings) : null,
    lastComplete: complete ? runView(complete, settings) : null,
  };
}

export const alertView = (row: AlertRow): Alert => ({
  id: row.id,
  project: { id: row.project, name: row.project_name },
  run: row.run,
  createdAt: iso(row.created_at),
  reasons: row.reasons,
  delivery: row.delivery && { state: row.delivery, attempts: row.attempts, error: row.error },
});

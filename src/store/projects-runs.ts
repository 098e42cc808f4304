import { withCompleteness } from "../model/completeness";
import type { RunChanges } from "../model/projects";
import type { CrawlRow } from "./crawls";
import { Table } from "./table";

/**
 * How a run ended. A `troubled` one has results that do not stand for the site. One that is `stalled` was paused by a
 * fault, and gets another verdict if it is resumed.
 */
export type Verdict = "complete" | "troubled" | "cancelled" | "failed" | "stalled";

interface RunColumns {
  no: number;
  id: string;
  project: string;
  scheduled: number;
  extra: number;
  /** Its crawl has been seen to exist, so a missing one was deleted. */
  started: number;
  /** Failed attempts to compare it. */
  faults: number;
  verdict: Verdict | null;
  changes: RunChanges | null;
  trouble: string | null;
}

export type RunRow = RunColumns &
  Pick<
    CrawlRow,
    "created_at" | "state" | "cancelled" | "reason" | "session" | "progress" | "audit" | "summary" | "reaudit"
  >;

export const RUNS = new Table<RunRow, Partial<RunColumns>>("runs", [
  "changes",
  "reason",
  "progress",
  "audit",
  "summary",
  "reaudit",
]);

async function select(db: D1Database, clause: string, ...values: unknown[]): Promise<RunRow[]> {
  const rows = await RUNS.select(
    db,
    `SELECT r.*, c.created_at, c.state, c.cancelled, c.reason, c.session, c.progress, c.audit, c.summary, c.reaudit
      FROM runs r CROSS JOIN crawls c ON c.id = r.id WHERE c.state != 'deleting' AND ${clause}`,
    ...values,
  );
  for (const row of rows) row.summary &&= withCompleteness(row.summary, Boolean(row.cancelled));
  return rows;
}

/** Newest first. */
export const listRuns = (
  db: D1Database,
  project: string,
  { extra, limit, offset }: { extra: boolean; limit: number; offset: number },
): Promise<RunRow[]> =>
  select(db, "r.project = ? AND extra = ? ORDER BY r.no DESC LIMIT ? OFFSET ?", project, Number(extra), limit, offset);

export const findRun = async (db: D1Database, project: string, id: string): Promise<RunRow | null> =>
  (await select(db, "r.id = ? AND r.project = ?", id, project))[0] ?? null;

const newest = (project: string, condition: string): string =>
  `(SELECT n.no FROM runs n CROSS JOIN crawls m ON m.id = n.id
    WHERE n.project = ${project} AND n.extra = 0 AND m.state != 'deleting' AND ${condition} ORDER BY n.no DESC LIMIT 1)`;

/** Of each project, the newest ordinary run and the newest complete one; newest first. */
export function latestRuns(db: D1Database, projects: string[]): Promise<RunRow[]> {
  const of = (condition: string): string => `SELECT ${newest("p.value", condition)} FROM json_each(?1) p`;
  const clause = `r.no IN (${of("1")} UNION ${of("coalesce(nullif(n.verdict, 'stalled'), m.state) = 'complete'")}) ORDER BY r.no DESC`;
  return select(db, clause, JSON.stringify(projects));
}

/** The newest run that was judged complete: what the next one is compared with. */
export const findBaseline = async (db: D1Database, project: string): Promise<RunRow | null> =>
  (await select(db, `r.no = ${newest("?", "n.verdict = 'complete'")}`, project))[0] ?? null;

/** The oldest of the last few runs that were judged complete and started after `time`. */
export async function completeRunAfter(db: D1Database, project: string, time: number): Promise<RunRow | null> {
  const clause = `r.no IN (SELECT no FROM runs WHERE project = ? AND extra = 0 AND verdict = 'complete'
    ORDER BY no DESC LIMIT 10) AND c.created_at > ? ORDER BY r.no LIMIT 1`;
  return (await select(db, clause, project, time))[0] ?? null;
}

/** Runs without a final verdict, oldest first. */
export const openRuns = (db: D1Database, project: string): Promise<RunRow[]> =>
  select(db, "r.project = ? AND coalesce(verdict, 'stalled') = 'stalled' ORDER BY r.no", project);

export const unstartedRuns = (db: D1Database, project: string): Promise<RunColumns[]> =>
  RUNS.select(db, "SELECT * FROM runs WHERE project = ? AND started = 0 ORDER BY no", project);

/** Runs past the newest `keep` of their kind, oldest first. The baseline and runs at work stay. */
export async function surplusRuns(db: D1Database, project: string, keep: number, limit: number): Promise<string[]> {
  const sql = `SELECT id FROM (
      SELECT r.no, r.id, r.verdict, c.state, row_number() OVER (PARTITION BY extra ORDER BY r.no DESC) AS place
      FROM runs r CROSS JOIN crawls c ON c.id = r.id WHERE r.project = ?1 AND c.state != 'deleting')
    WHERE place > ?2 AND (state = 'paused' OR (verdict IS NOT NULL AND state NOT IN ('queued', 'running')))
      AND no IS NOT ${newest("?1", "n.verdict = 'complete'")} ORDER BY no LIMIT ?3`;
  return (await db.prepare(sql).bind(project, keep, limit).raw<[string]>()).flat();
}

export const deleteRun = (db: D1Database, id: string): D1PreparedStatement =>
  db.prepare("DELETE FROM runs WHERE id = ?").bind(id);

/** Forgets the runs whose crawls were deleted. */
export const forgetGoneRuns = (db: D1Database, project: string): D1PreparedStatement =>
  db
    .prepare(`DELETE FROM runs WHERE project = ? AND started
      AND NOT EXISTS (SELECT 1 FROM crawls c WHERE c.id = runs.id AND c.state != 'deleting')`)
    .bind(project);

/** Fails its batch if another instance has judged the run meanwhile. */
export const guardVerdict = (db: D1Database, { id, verdict }: RunRow): D1PreparedStatement =>
  db
    .prepare("INSERT INTO guard SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM runs WHERE id = ? AND verdict IS ?)")
    .bind(id, verdict);

/** Fails its batch if another instance has taken this turn of the schedule. */
export const guardTurn = (db: D1Database, project: string, due: number): D1PreparedStatement =>
  db
    .prepare("INSERT INTO guard SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM projects WHERE id = ? AND next_run_at = ?)")
    .bind(project, due);

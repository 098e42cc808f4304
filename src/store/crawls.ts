import type { AuditSummary, CrawlState, CrawlStatus, Progress } from "../model/api";
import { withCompleteness } from "../model/completeness";
import type { Summary } from "../model/export";
import type { PublicOptions } from "../model/options";
import { Problem } from "../model/problem";
import { Table } from "./table";

export interface CrawlRow {
  no: number;
  id: string;
  /** Null for an anonymous crawl. */
  user: string | null;
  project: string | null;
  url: string;
  /** Equal for crawls whose pages can stand in for each other. */
  fingerprint: number;
  created_at: number;
  expires_at: number | null;
  /** A `superseded` crawl is hidden, and only kept for the one that continues it. */
  state: CrawlState | "deleting" | "superseded";
  /** A cancelled crawl is still `running` while it finalises what it has. */
  cancelled: number;
  reason: CrawlStatus["reason"];
  /** The one-shot local session that may work on it. */
  session: string | null;
  owner: string | null;
  /** Rises with each commit. */
  revision: number;
  /** The number of the superseded crawl that this one continues, until that has been deleted. */
  continues: number | null;
  progress: Progress;
  summary: Summary | null;
  audit: AuditSummary | null;
  options: PublicOptions;
  /** The settings of an audit that is being run again. They replace those in `options` only when it is stored. */
  reaudit: Partial<Pick<PublicOptions, "mute" | "thresholds">> | null;
}

export type CrawlChange = Partial<Omit<CrawlRow, "no" | "id"> & { checkpoint: unknown }>;

const crawls = new Table<CrawlRow, CrawlChange>("crawls", [
  "reason",
  "progress",
  "summary",
  "audit",
  "options",
  "reaudit",
  "checkpoint",
]);
const SELECT = `SELECT no, id, user, project, url, fingerprint, created_at, expires_at, state, cancelled, reason,
  session, owner, revision, progress, summary, audit, options, reaudit, continues FROM crawls`;

async function select(db: D1Database, clause: string, ...values: unknown[]): Promise<CrawlRow[]> {
  const rows = await crawls.select(db, `${SELECT} WHERE ${clause}`, ...values);
  for (const row of rows) row.summary &&= withCompleteness(row.summary, Boolean(row.cancelled));
  return rows;
}

export const findCrawlByNumber = async (db: D1Database, no: number): Promise<CrawlRow | null> =>
  (await select(db, "no = ?", no))[0] ?? null;

export const findCrawl = async (db: D1Database, id: string): Promise<CrawlRow | null> =>
  (await select(db, "id = ?", id))[0] ?? null;

/**
 * Deleting marks the crawl's row first and removes its data afterwards. So if this passes, whatever was read before it
 * was read whole.
 */
export async function assertPresent(db: D1Database, no: number): Promise<void> {
  if (!(await db.prepare("SELECT 1 FROM crawls WHERE no = ? AND state != 'deleting'").bind(no).first()))
    throw new Problem("not-found", "The crawl was deleted while it was being read.");
}

/** Newest first. Crawls that expire are scratch work, and are left out. */
export function listCrawls(
  db: D1Database,
  of: { user: string } | { project: string },
  limit: number,
  offset = 0,
): Promise<CrawlRow[]> {
  const [column, value] = "user" in of ? ["user", of.user] : ["project", of.project];
  const clause = `${column} = ? AND state NOT IN ('deleting', 'superseded') AND expires_at IS NULL ORDER BY no DESC LIMIT ? OFFSET ?`;
  return select(db, clause, value, limit, offset);
}

/** The user's latest earlier crawl whose pages this one can reuse, passing over a much smaller one. */
export async function findPrevious(db: D1Database, row: CrawlRow): Promise<CrawlRow | null> {
  const clause = "fingerprint = ? AND +user = ? AND url = ? AND no < ? AND state = 'complete' ORDER BY no DESC LIMIT 5";
  const earlier = await select(db, clause, row.fingerprint, row.user, row.url, row.no);
  const sizeOf = ({ summary }: CrawlRow): number => Math.min(summary!.fetchedPages, row.options.maxPages);
  const most = Math.max(...earlier.map(sizeOf));
  return earlier.find((crawl) => sizeOf(crawl) * 2 >= most) ?? null;
}

export const insertCrawl = async (db: D1Database, row: CrawlChange & { id: string }): Promise<number> =>
  (await crawls.insert(db, row).run()).meta.last_row_id;

export const updateCrawl = (db: D1Database, no: number, change: CrawlChange): D1PreparedStatement =>
  crawls.update(db, { no }, change);

export const setPageLimit = (db: D1Database, no: number, maxPages: number, isCapped: boolean): D1PreparedStatement =>
  db
    .prepare(`UPDATE crawls SET options = json_set(options, '$.maxPages', json(?1)),
      progress = json_set(progress, '$.maxPages', json(?1)), checkpoint = json_set(checkpoint, '$.isCapped', json(?2))
      WHERE no = ?3`)
    .bind(String(maxPages), String(isCapped), no);

/** Makes a new owner the only one that may write. Returns null if the crawl is no longer at work. */
export async function claimCrawl<T>(
  db: D1Database,
  no: number,
  owner: string,
): Promise<{ revision: number; checkpoint: T | null } | null> {
  const claimed = await db
    .prepare(
      "UPDATE crawls SET owner = ?, state = 'running' WHERE no = ? AND state IN ('queued', 'running') RETURNING revision, checkpoint",
    )
    .bind(owner, no)
    .first<{ revision: number; checkpoint: string | null }>();
  return claimed && { revision: claimed.revision, checkpoint: JSON.parse(claimed.checkpoint ?? "null") };
}

/** Fails its batch, and so rolls it back, unless the writer owns the crawl and has seen every earlier batch. */
export function guardOwner(db: D1Database, no: number, owner: string, revision: number): D1PreparedStatement {
  return db
    .prepare(`INSERT INTO guard SELECT 0 WHERE NOT EXISTS
      (SELECT 1 FROM crawls WHERE no = ? AND owner = ? AND revision = ? AND state = 'running')`)
    .bind(no, owner, revision);
}

/** Fails its batch if the crawl whose pages it reuses is being deleted. */
export function guardPresent(db: D1Database, no: number): D1PreparedStatement {
  return db
    .prepare("INSERT INTO guard SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM crawls WHERE no = ? AND state != 'deleting')")
    .bind(no);
}

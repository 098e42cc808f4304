// Puts a crawl's outside data and its migration on the open crawl, where tables and reports read them.
import { trafficOf } from "../../analysis/traffic";
import { rankByTraffic } from "../../audit/traffic";
import type { OpenCrawl } from "../../engine/results/assemble";
import type { AuditReport } from "../../model/audit";
import type { StoredVerdict } from "../../model/migration";
import type { DataInfo, DataRow, Migration } from "../../model/schemas/attachments";
import { joinOutside, type Outside, versionOf } from "../../outside/join";
import { type AttachmentRow, listAttachments, readParts } from "../../store/attachments";
import type { CrawlRow } from "../../store/crawls";
import { builtInNames } from "../../tables/catalogue";

export const isData = (row: AttachmentRow): row is AttachmentRow<DataInfo> => !row.kind.startsWith("migration");

/** With `added`, the name of a file that is being attached, it refuses data that would not fit in memory. */
export function join(
  db: D1Database,
  crawl: OpenCrawl,
  rows: AttachmentRow<DataInfo>[],
  added?: string,
): Promise<Outside> {
  const stored = rows.map(({ id, info }) => ({ id, info, rows: () => readParts<DataRow>(db, id) }));
  return joinOutside(stored, {
    urls: crawl.urls,
    startUrl: crawl.summary.startUrl,
    reservedNames: builtInNames(crawl),
    added,
  });
}

/** Calls that arrive together share one join. */
const joins = new WeakMap<OpenCrawl, { version: string; outside: Promise<Outside> }>();

/** Lets the next read use a join that has been made already. */
export function rememberJoin(crawl: OpenCrawl, outside: Outside): void {
  joins.set(crawl, { version: outside.version, outside: Promise.resolve(outside) });
}

/**
 * Brings a finished crawl's `outside` and `migration` up to date. It asks D1 each time, because a project's data can
 * be changed through any of its runs, and each run is another Durable Object.
 */
export async function withAttachments(db: D1Database, row: CrawlRow, crawl: OpenCrawl): Promise<OpenCrawl> {
  if (!row.summary) return crawl;
  const ready = (await listAttachments(db, row)).filter(({ is_ready }) => is_ready);
  const data = ready.filter(isData);
  const version = versionOf(data);
  if (data.length === 0) joins.delete(crawl);
  else if (joins.get(crawl)?.version !== version) {
    const outside = join(db, crawl, data);
    joins.set(crawl, { version, outside });
    outside.catch(() => joins.delete(crawl));
  }
  crawl.outside = await joins.get(crawl)?.outside;
  const migration = ready.find(({ kind }) => kind === "migration") as AttachmentRow<Migration> | undefined;
  crawl.migration = migration && {
    id: migration.id,
    ...migration.info,
    parts: () => readParts<StoredVerdict>(db, migration.id),
  };
  return crawl;
}

export const hasOutsideData = async (db: D1Database, row: CrawlRow): Promise<boolean> =>
  (await listAttachments(db, row)).some((it) => it.is_ready && isData(it));

const rankedReports = new WeakMap<Outside, AuditReport>();

/** The crawl's audit, with its fixes ranked by traffic if any is attached. */
export async function rankedReport(crawl: OpenCrawl): Promise<AuditReport | null> {
  const { report, outside } = crawl;
  const traffic = outside && trafficOf(outside);
  if (!report || !traffic || !crawl.cases.isComplete) return report;
  if (!rankedReports.has(outside)) rankedReports.set(outside, await rankByTraffic(crawl, report, traffic));
  return rankedReports.get(outside)!;
}

import type { AttachmentKind } from "../model/attachments";
import { compress, decompress, selectedValue, storedValue } from "./compression";
import type { CrawlRow } from "./crawls";

export interface AttachmentRow<Info = unknown> {
  id: string;
  owner: string;
  /** `migration-list` holds old URLs while they are checked, and `migration` holds the verdicts. */
  kind: AttachmentKind | "migration-list" | "migration";
  is_ready: number;
  created_at: number;
  info: Info;
}

/** Parts to read or delete at once. Each is up to a megabyte. */
const PARTS_AT_ONCE = 4;

/** The attachments of a crawl and of its project, oldest first. Those that are not ready are among them. */
export async function listAttachments(db: D1Database, { id, project }: CrawlRow): Promise<AttachmentRow[]> {
  const { results } = await db
    .prepare("SELECT * FROM attachments WHERE owner IN (?, ?) ORDER BY created_at, id")
    .bind(id, project ?? id)
    .all<AttachmentRow<string>>();
  return results.map((row) => ({ ...row, info: JSON.parse(row.info) }));
}

/** Writes nothing if the crawl or its project is being deleted, since nothing would delete the new row afterwards. */
export const insertAttachment = (db: D1Database, crawl: CrawlRow, row: AttachmentRow): D1PreparedStatement =>
  db
    .prepare(
      `INSERT INTO attachments SELECT ?1, ?2, ?3, ?4, ?5, ?6 FROM crawls c WHERE c.no = ?7 AND c.state != 'deleting'
      AND NOT EXISTS (SELECT 1 FROM projects p WHERE p.id = c.project AND p.deleting)`,
    )
    .bind(row.id, row.owner, row.kind, row.is_ready, row.created_at, JSON.stringify(row.info), crawl.no);

/** Writes nothing for an attachment that has been deleted meanwhile. */
export const putPart = (db: D1Database, id: string, part: number, rows: unknown[]): D1PreparedStatement =>
  db
    .prepare(
      `INSERT OR REPLACE INTO attachment_parts SELECT id, ?2, ${storedValue("?3")} FROM attachments WHERE id = ?1`,
    )
    .bind(id, part, compress(JSON.stringify(rows)));

export async function countParts(db: D1Database, id: string): Promise<number> {
  const sql = "SELECT count(*) AS parts FROM attachment_parts WHERE attachment = ?";
  return (await db.prepare(sql).bind(id).first<number>("parts"))!;
}

/** An attachment's rows, a part at a time. */
export async function* readParts<Row>(db: D1Database, id: string): AsyncIterable<Row[]> {
  const sql = `SELECT ${selectedValue("data")} FROM attachment_parts WHERE attachment = ? AND part >= ? ORDER BY part LIMIT ?`;
  for (let from = 0; ; from += PARTS_AT_ONCE) {
    const parts = await db.prepare(sql).bind(id, from, PARTS_AT_ONCE).raw<[string]>();
    for (const [data] of parts) yield JSON.parse(decompress(data));
    if (parts.length < PARTS_AT_ONCE) return;
  }
}

/** The id of the crawl that is fetching the old URLs of this crawl's migration, if there is one. */
export const pendingCheckOf = (db: D1Database, crawl: string): Promise<string | null> =>
  db
    .prepare("SELECT info ->> 'check' AS id FROM attachments WHERE owner = ? AND kind = 'migration-list'")
    .bind(crawl)
    .first<string>("id");

export const markReady = (db: D1Database, id: string, info: unknown): D1PreparedStatement =>
  db.prepare("UPDATE attachments SET is_ready = 1, info = ? WHERE id = ?").bind(JSON.stringify(info), id);

/** Its parts go with it. */
export const deleteAttachment = (db: D1Database, id: string): D1PreparedStatement =>
  db.prepare("DELETE FROM attachments WHERE id = ?").bind(id);

/** Deletes a bounded part of what a crawl or a project has attached. Returns whether all of it is gone. */
export async function deleteAttachmentsStep(db: D1Database, owner: string): Promise<boolean> {
  const { meta } = await db
    .prepare(
      `DELETE FROM attachment_parts WHERE rowid IN (SELECT p.rowid FROM attachments a
      JOIN attachment_parts p ON p.attachment = a.id WHERE a.owner = ? LIMIT ${PARTS_AT_ONCE})`,
    )
    .bind(owner)
    .run();
  if (meta.changes >= PARTS_AT_ONCE) return false;
  await db.prepare("DELETE FROM attachments WHERE owner = ?").bind(owner).run();
  return true;
}

import { deleteAttachmentsStep } from "./attachments";
import { KEYS_PER_CRAWL } from "./ceilings";
import { keyOf } from "./packing";

/** Few enough that a step's write-ahead log fits in the space that a full disk has left. */
const ROWS = 100;

// A text goes with the last page that uses it, which may belong to a later crawl than its own.
const DELETE_TEXTS = `DELETE FROM texts
  WHERE key IN (SELECT text_key FROM pages WHERE key >= ?1 AND key < ?2 ORDER BY key LIMIT ${ROWS})
  AND NOT EXISTS (SELECT 1 FROM pages p WHERE p.key = texts.key AND (p.key < ?1 OR p.key >= ?2))
  AND NOT EXISTS (SELECT 1 FROM pages p WHERE p.text_key = texts.key AND p.text_key != p.key AND (p.key < ?1 OR p.key >= ?2))`;

// Entries that a scan gave to its project's dictionary outlive it.
const UNPUBLISHED = `AND NOT EXISTS (SELECT 1 FROM crawls c CROSS JOIN dictionary_scans s
  ON s.project = c.project AND s.crawl = c.no WHERE c.no = ?1 / ${KEYS_PER_CRAWL})`;

const deleteSome = (table: string): string =>
  `DELETE FROM ${table} WHERE key IN (SELECT key FROM ${table} WHERE key >= ?1 AND key < ?2 ORDER BY key LIMIT ${ROWS})`;

/** Deletes a bounded part of a crawl, and its own row last. Returns whether it is gone. */
export async function deleteStep(db: D1Database, crawl: number): Promise<boolean> {
  const results = await db.batch(
    [DELETE_TEXTS, ...["pages", "chunks", "entries"].map(deleteSome), `${deleteSome("dictionary")} ${UNPUBLISHED}`].map(
      (sql) => db.prepare(sql).bind(keyOf(crawl, 0), keyOf(crawl + 1, 0)),
    ),
  );
  if (results.some((result) => result.meta.changes >= ROWS)) return false;
  const id = await db.prepare("SELECT id FROM crawls WHERE no = ?").bind(crawl).first<string>("id");
  if (id !== null && !(await deleteAttachmentsStep(db, id))) return false;
  await db.prepare("DELETE FROM crawls WHERE no = ?").bind(crawl).run();
  return true;
}

/**
 * Asks a local runtime to wipe from its files what the rest of the batch removes. It notices the deletion of a crawl,
 * a project or a user by itself; this is for secrets that leave a row which stays. On Cloudflare it does nothing.
 */
export const requestWipe = (db: D1Database): D1PreparedStatement => db.prepare("SELECT 'wipe'");

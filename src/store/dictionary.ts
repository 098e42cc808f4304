import type { Packed } from "./entries";
import { keyOf, pack, unpack } from "./packing";

const DELETED_ROWS = 50;
const LIST_HASHES = 80_000;

/** What one scan added to a project's dictionary. */
export interface Addition {
  crawl: number;
  added: { entries: number; tally: number[]; isByLanguage?: true };
}

/** The entries that were new to one scan. They belong to that crawl until `publish` gives them to a project. */
export class NewEntries {
  constructor(
    private readonly db: D1Database,
    private readonly crawl: number,
  ) {}

  put(index: number, { prints, texts }: Packed): D1PreparedStatement {
    return this.db
      .prepare("INSERT OR REPLACE INTO dictionary VALUES (?, ?, ?)")
      .bind(keyOf(this.crawl, index), prints, texts);
  }

  /** Drops what an interrupted count wrote beyond this one's rows. */
  clear(from: number): D1PreparedStatement {
    return this.db
      .prepare("DELETE FROM dictionary WHERE key >= ? AND key < ?")
      .bind(keyOf(this.crawl, from), keyOf(this.crawl + 1, 0));
  }

  /** Fails its batch if another scan has been added since the dictionary had `position` of them. */
  publish(project: string, position: number, added: Addition["added"]): D1PreparedStatement {
    return this.db
      .prepare("INSERT INTO dictionary_scans VALUES (?, ?, ?, ?)")
      .bind(project, position, this.crawl, JSON.stringify(added));
  }

  async *rows(): AsyncGenerator<Packed> {
    for (let index = 0; ; index += 2) {
      const { results: rows } = await this.db
        .prepare("SELECT prints, texts FROM dictionary WHERE key >= ?1 AND key < ?1 + 2 ORDER BY key")
        .bind(keyOf(this.crawl, index))
        .all<Packed>();
      yield* rows;
      if (rows.length < 2) return;
    }
  }

  /** Deletes a bounded part. */
  deleteSome(): D1PreparedStatement {
    return this.db
      .prepare(
        `DELETE FROM dictionary WHERE key IN (SELECT key FROM dictionary WHERE key >= ? AND key < ? LIMIT ${DELETED_ROWS})`,
      )
      .bind(keyOf(this.crawl, 0), keyOf(this.crawl + 1, 0));
  }
}

export async function listAdditions(db: D1Database, project: string): Promise<Addition[]> {
  const rows = await db
    .prepare("SELECT crawl, added FROM dictionary_scans WHERE project = ? ORDER BY position")
    .bind(project)
    .raw<[number, string]>();
  return rows.map(([crawl, added]) => ({ crawl, added: JSON.parse(added) }));
}

export const clearPageList = (db: D1Database, project: string): D1PreparedStatement =>
  db.prepare("DELETE FROM page_lists WHERE project = ?").bind(project);

export function putPageList(db: D1Database, project: string, hashes: Float64Array): D1PreparedStatement[] {
  const parts = Array.from({ length: Math.ceil(hashes.length / LIST_HASHES) }, (_, part) =>
    db
      .prepare("INSERT INTO page_lists VALUES (?, ?, ?)")
      .bind(project, part, pack(hashes.subarray(part * LIST_HASHES, (part + 1) * LIST_HASHES))),
  );
  return [clearPageList(db, project), ...parts];
}

export async function loadPageList(db: D1Database, project: string): Promise<Float64Array> {
  const rows = await db
    .prepare("SELECT hashes FROM page_lists WHERE project = ? ORDER BY part")
    .bind(project)
    .raw<[string]>();
  return new Float64Array(await new Blob(rows.map(([hashes]) => unpack(hashes))).arrayBuffer());
}

/** Deletes a bounded part of a project's dictionary and page list. Returns whether they are gone. */
export async function deleteDictionaryStep(db: D1Database, project: string): Promise<boolean> {
  const crawls = await db
    .prepare("SELECT crawl FROM dictionary_scans WHERE project = ? ORDER BY position DESC LIMIT 10")
    .bind(project)
    .raw<[number]>();
  const deletions = crawls.map(([crawl]) => new NewEntries(db, crawl).deleteSome());
  const results = await db.batch([...deletions, clearPageList(db, project)]);
  if (crawls.length === 0) return true;
  if (results.every((result) => result.meta.changes < DELETED_ROWS)) {
    await db
      .prepare("DELETE FROM dictionary_scans WHERE project = ? AND crawl IN (SELECT value FROM json_each(?))")
      .bind(project, JSON.stringify(crawls.flat()))
      .run();
  }
  return false;
}

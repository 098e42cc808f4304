// Maintenance of D1's file that workerd's SQLite refuses to do. It uses a second SQLite, which shares the first one's
// locks and write-ahead log. Every step is a transaction, so a crash at any point loses nothing.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Database from "libsql";
import { diskSpace, fileSize } from "../folder";
import { type PageInfo, wipedPage } from "./page";

type Connection = Database.Database;

const INCREMENTAL = 2;
const BUSY_MS = 1000;

function open(file: string): Connection {
  const Sqlite: typeof Database = createRequire(import.meta.url)("libsql");
  return new Sqlite(file, { timeout: BUSY_MS });
}

const firstRow = <T>(db: Connection, sql: string, ...values: unknown[]): T[] =>
  db.prepare(sql).raw().get(values) as T[];
const pragma = (db: Connection, name: string): number => firstRow<number>(db, `PRAGMA ${name}`)[0]!;

/** A checkpoint that does not fit would take the disk's last space and then fail. */
function checkpointFits(db: Connection, file: string): boolean {
  const growth = pragma(db, "page_count") * pragma(db, "page_size") - fileSize(file);
  return growth <= diskSpace(dirname(file)).free;
}

/** Moves the write-ahead log into the database, and empties it. */
function checkpoint(db: Connection, file: string): void {
  if (!checkpointFits(db, file)) throw new Error("the disk is full");
  const isBusy = pragma(db, "wal_checkpoint(TRUNCATE)");
  if (isBusy) throw new Error("another program is reading the database");
}

/** How many pages one transaction may change, so that its log fits on a nearly full disk. */
function stepPages(db: Connection, file: string): number {
  const fitting = diskSpace(dirname(file)).free / pragma(db, "page_size");
  return Math.max(1, Math.min(4000, Math.floor(fitting / 8)));
}

/** Gives the pages that are no longer in use back to the disk. */
function shrink(db: Connection, file: string): void {
  if (pragma(db, "auto_vacuum") === INCREMENTAL) {
    while (pragma(db, "freelist_count") > 0) {
      db.exec(`BEGIN IMMEDIATE; PRAGMA incremental_vacuum(${stepPages(db, file)}); COMMIT`);
      if (checkpointFits(db, file)) checkpoint(db, file);
    }
    return;
  }
  // A database made by Sitewalk 0.1 cannot shrink in steps until it has been rewritten once.
  const usedBytes = (pragma(db, "page_count") - pragma(db, "freelist_count")) * pragma(db, "page_size");
  if (diskSpace(dirname(file)).free < usedBytes * 1.1) throw new Error("the disk has no room to rewrite the database");
  db.exec("PRAGMA temp_store = FILE; PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
}

/**
 * Zeroes the remains of deleted rows in the pages that are still in use. VACUUM would do that too, but it writes the
 * whole database twice and needs as much free space again, which a full disk does not have.
 */
function wipeUnusedSpace(db: Connection, file: string): void {
  const version = pragma(db, "data_version");
  const read = db.prepare("SELECT data FROM sqlite_dbpage WHERE pgno = ?").raw();
  const write = db.prepare("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?");
  const wiped = (info: PageInfo): Buffer | null => wipedPage((read.get([info.pageno]) as Buffer[])[0]!, info);
  const dirty: PageInfo[] = [];
  for (const info of db.prepare("SELECT pageno, pagetype, payload FROM dbstat WHERE unused > 0").iterate())
    if (wiped(info as PageInfo)) dirty.push(info as PageInfo);
  while (dirty.length > 0) {
    db.exec("BEGIN IMMEDIATE");
    // If another program has written since the list was made, the list may be out of date.
    if (pragma(db, "data_version") !== version) throw new Error("another program is writing to the database");
    for (const info of dirty.splice(0, stepPages(db, file))) write.run([wiped(info), info.pageno]);
    db.exec("COMMIT");
    checkpoint(db, file);
  }
}

/**
 * Creates an empty database that can shrink. auto_vacuum must be set before the first table, and workerd does not set
 * it.
 */
export function createDatabase(file: string): void {
  const db = open(file);
  db.exec("PRAGMA auto_vacuum = INCREMENTAL");
  db.close();
}

/** Each job runs in its own process (see process.ts). It does not close the database, since the process then ends. */
export const JOBS = {
  checkpoint: (file: string): void => checkpoint(open(file), file),

  wipe(file: string): void {
    const db = open(file);
    if (checkpointFits(db, file)) checkpoint(db, file);
    shrink(db, file);
    checkpoint(db, file);
    wipeUnusedSpace(db, file);
  },

  /** The ids of all crawls and projects. */
  ids(file: string): string[] {
    const rows = open(file).prepare("SELECT id FROM crawls UNION ALL SELECT id FROM projects").raw().all();
    return rows.flat() as string[];
  },

  /** Writes the database as it is at one moment, while others go on writing to it. */
  copy(file: string, target: string): void {
    open(file).prepare("VACUUM INTO ?").run([target]);
  },
};

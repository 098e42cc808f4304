import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Database from "libsql";
import { expect, test } from "vitest";
import { createDatabase, JOBS } from "../../src/local/sqlite";
import { scratch } from "../support/local";

// Sizes on both sides of a page's, so that rows share pages, fill them, and run over into further ones.
const size = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 300, max: 1200 }));
const write = fc.record({ key: fc.nat(150), size, isDeletion: fc.boolean() });

test("after any writes and deletions, a wipe leaves exactly the rows that remain", () => {
  let wipedRows = 0;
  const property = fc.property(
    fc.array(write, { minLength: 400, maxLength: 600 }),
    fc.boolean(),
    (writes, canShrink) => {
      const file = join(scratch(), "test.sqlite");
      if (canShrink) createDatabase(file);
      const db = new Database(file);
      db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
      CREATE TABLE rows (key INTEGER PRIMARY KEY, text TEXT); CREATE INDEX rows_by_text ON rows (text)`);
      const rows = new Map();
      for (const [at, { key, size, isDeletion }] of writes.entries()) {
        db.exec(`DELETE FROM rows WHERE key = ${key}`);
        rows.delete(key);
        if (isDeletion) continue;
        rows.set(key, `<row ${at}>`.repeat(size));
        db.prepare("INSERT INTO rows VALUES (?, ?)").run([key, rows.get(key)]);
      }
      JOBS.wipe(file);
      const all = (sql) => db.prepare(sql).raw().all();
      expect([all("PRAGMA integrity_check"), all("PRAGMA freelist_count")]).toEqual([[["ok"]], [[0]]]);
      expect(new Map(all("SELECT key, text FROM rows"))).toEqual(rows);
      const namesIn = (text) => new Set(text.match(/<row \d+>/g));
      const onDisk = namesIn(readFileSync(file, "latin1") + readFileSync(`${file}-wal`, "latin1"));
      expect(onDisk).toEqual(namesIn([...rows.values()].join("")));
      wipedRows += writes.filter(({ isDeletion }) => !isDeletion).length - rows.size;
    },
  );
  fc.assert(property, { seed: 14, numRuns: 12, endOnFailure: true });
  expect(wipedRows).toBeGreaterThan(1000);
});

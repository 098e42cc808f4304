import crawls from "../../migrations/0001_crawls.sql";
import projects from "../../migrations/0002_projects.sql";
import words from "../../migrations/0003_words.sql";
import sightings from "../../migrations/0004_sightings.sql";
import reaudit from "../../migrations/0005_reaudit.sql";
import continuing from "../../migrations/0006_continuing.sql";
import segments from "../../migrations/0007_segments.sql";
import attachments from "../../migrations/0008_attachments.sql";
import trackedPages from "../../migrations/0009_tracked_pages.sql";
import { Problem } from "../model/problem";

const MIGRATIONS: Record<string, string> = {
  "0001_crawls.sql": crawls,
  "0002_projects.sql": projects,
  "0003_words.sql": words,
  "0004_sightings.sql": sightings,
  "0005_reaudit.sql": reaudit,
  "0006_continuing.sql": continuing,
  "0007_segments.sql": segments,
  "0008_attachments.sql": attachments,
  "0009_tracked_pages.sql": trackedPages,
};

const LEDGER = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`;

async function pending(db: D1Database): Promise<string[]> {
  const [, rows] = await db.batch<{ name: string }>([db.prepare(LEDGER), db.prepare("SELECT name FROM d1_migrations")]);
  const applied = rows!.results.map((row) => row.name);
  if (applied.some((name) => !(name in MIGRATIONS))) {
    throw new Problem("unavailable", "This data was written by a newer Sitewalk; upgrade to open it.");
  }
  return Object.keys(MIGRATIONS).filter((name) => !applied.includes(name));
}

/** Applies the missing migrations in one transaction, and records them as wrangler does. */
export async function migrate(db: D1Database): Promise<void> {
  const statements = (await pending(db)).flatMap((name) => [
    db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
    ...MIGRATIONS[name]!.split(/;\s*$/m)
      .filter((sql) => sql.trim())
      .map((sql) => db.prepare(sql)),
  ]);
  if (statements.length === 0) return;
  try {
    await db.batch(statements);
  } catch (error) {
    // Another request may have been quicker.
    if ((await pending(db)).length > 0) throw error;
  }
}

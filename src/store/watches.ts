import type { LatestSightings } from "../model/sightings";
import { forgetSightings } from "./sightings";
import { Table } from "./table";

/** What a project's alerts remember between runs. */
export interface WatchRow {
  project: string;
  /** The causes of failure that have been reported since the last good run. */
  troubles: string[];
  /** When the newest run that has been reviewed was started. */
  reviewed_at: number;
  latest: LatestSightings | null;
}

const WATCHES = new Table<WatchRow>("watches", ["troubles", "latest"]);

export async function findWatch(db: D1Database, project: string): Promise<WatchRow> {
  const [row] = await WATCHES.select(db, "SELECT * FROM watches WHERE project = ?", project);
  return row ?? { project, troubles: [], reviewed_at: 0, latest: null };
}

/** Writes nothing for a project that has been deleted meanwhile. */
export const saveWatch = (db: D1Database, { project, troubles, reviewed_at, latest }: WatchRow): D1PreparedStatement =>
  db
    .prepare("INSERT OR REPLACE INTO watches SELECT id, ?, ?, ? FROM projects WHERE id = ? AND NOT deleting")
    .bind(JSON.stringify(troubles), reviewed_at, latest && JSON.stringify(latest), project);

export async function eraseWatch(db: D1Database, project: string): Promise<void> {
  await db.batch([forgetSightings(db, project), db.prepare("DELETE FROM watches WHERE project = ?").bind(project)]);
}

import type { Segment } from "../model/schemas/tables";

export async function listSegments(db: D1Database, project: string): Promise<Segment[]> {
  const sql = 'SELECT name, filter AS "where" FROM segments WHERE project = ? ORDER BY name';
  return (await db.prepare(sql).bind(project).all<Segment>()).results;
}

/** Adds the segment, or replaces the one of that name. */
export async function saveSegment(db: D1Database, project: string, { name, where }: Segment): Promise<void> {
  await db.prepare("INSERT OR REPLACE INTO segments VALUES (?, ?, ?)").bind(project, name, where).run();
}

export async function deleteSegment(db: D1Database, project: string, name: string): Promise<void> {
  await db.prepare("DELETE FROM segments WHERE project = ? AND name = ?").bind(project, name).run();
}

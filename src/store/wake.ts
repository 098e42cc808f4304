/** The crawls that need an alarm: those under way, those being deleted, and those that expire. */
export async function crawlsWithAlarms(db: D1Database, limit: number, offset: number): Promise<string[]> {
  const { results } = await db
    .prepare(`SELECT id FROM crawls WHERE state IN ('queued', 'running', 'deleting') OR expires_at IS NOT NULL
      ORDER BY no DESC LIMIT ? OFFSET ?`)
    .bind(limit, offset)
    .all<{ id: string }>();
  return results.map(({ id }) => id);
}

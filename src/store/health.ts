export async function checkDatabase(db: D1Database): Promise<void> {
  await db.prepare("SELECT 1 FROM crawls LIMIT 1").first();
}

/** Whether an error means that Cloudflare refuses such work until 00:00 UTC. */
export const isQuotaSpent = (error: unknown): boolean =>
  /daily .*limit|exceeded .*free tier|Exceeded allowed (rows|volume)/i.test(String(error));

/** Why D1 will take no more writes for now, if that is what an error means. */
export function storageExhausted(error: unknown): string | null {
  if (/SQLITE_FULL|disk is full|No space left|maximum DB size|storage limit/i.test(String(error)))
    return "The disk or the database is full; delete crawls or free some space, then resume the crawl.";
  return isQuotaSpent(error) ? "Cloudflare's daily quota is used up; resume the crawl after 00:00 UTC." : null;
}

// The markdown that a user last got for each URL, for Firecrawl's change tracking.
import { compress, decompress, selectedValue, storedValue } from "./compression";

/** Whose history, and which of them. */
export interface History {
  user: string;
  tag: string;
}

export interface TrackedPage {
  scrapedAt: number;
  /** Null where the page was gone. */
  markdown: string | null;
}

export async function findTrackedPage(
  db: D1Database,
  { user, tag }: History,
  url: string,
): Promise<TrackedPage | null> {
  const columns = `scraped_at AS scrapedAt, ${selectedValue("markdown")} AS markdown`;
  const row = await db
    .prepare(`SELECT ${columns} FROM tracked_pages WHERE user = ? AND tag = ? AND url = ?`)
    .bind(user, tag, url)
    .first<TrackedPage>();
  return row && { ...row, markdown: row.markdown && decompress(row.markdown) };
}

export const putTrackedPage = (
  db: D1Database,
  { user, tag }: History,
  url: string,
  { scrapedAt, markdown }: TrackedPage,
): D1PreparedStatement =>
  db
    .prepare(`INSERT OR REPLACE INTO tracked_pages VALUES (?1, ?2, ?3, ?4, ${storedValue("?5")})`)
    .bind(user, tag, url, scrapedAt, markdown && compress(markdown));

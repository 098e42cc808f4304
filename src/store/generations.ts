// A crawl that is continued is crawled again from the start, under a new number, with its earlier results standing in
// for the site. The new row takes over the crawl's id. The old one stays hidden until one of the two is deleted.
import { newId } from "../model/id";
import { type CrawlChange, type CrawlRow, updateCrawl } from "./crawls";

/** The statements that hide the row `from`, and give its id to the row `to`, with `change`. */
export const handOverId = (db: D1Database, from: CrawlRow, to: number, change: CrawlChange): D1PreparedStatement[] => [
  db.prepare("UPDATE crawls SET id = ?, state = 'superseded', continues = NULL WHERE no = ?").bind(newId(), from.no),
  db.prepare("UPDATE crawls SET id = ? WHERE no = ?").bind(from.id, to),
  // Caches tell a crawl's states apart by its revision, so that must not start again.
  updateCrawl(db, to, { ...change, continues: from.no, revision: from.revision + 1 }),
];

import type { RepeatedBlocks } from "../../analysis/repeated-blocks";
import { assemble, loadSite, type OpenCrawl } from "../../engine/results/assemble";
import { longReads, openedBytes, roomBeside, runningCrawls, spareBytes } from "../../memory/shares";
import { Problem } from "../../model/problem";
import { assertPresent, type CrawlRow } from "../../store/crawls";
import { D1CrawlReader } from "../../store/d1-crawl-store";
import { blankRanking } from "../../store/ranking";
import { noAudit } from "../../store/results";
import type { UrlTable } from "../../store/url-table";

const CACHE_BYTES = 32 * 1024 * 1024;
const CACHE_CRAWLS = 16;

/** Finished crawls, least recently used first. It is shared by the isolate's objects, as their memory is. */
const cache = new Map<string, { revision: number; crawl: OpenCrawl }>();

const weigh = ({ urls, affected, outside }: OpenCrawl): number =>
  urls.heldBytes + (outside?.bytes ?? 0) + (urls.size * affected.size) / 8 + 500_000;

/** Forgets crawls until the rest fit, with `more` bytes. Those in a long read are counted there, and would not be freed. */
export function trimCache(more = 0, keep?: string): void {
  const idle = [...cache].filter(([id]) => !longReads.holds(id));
  const room = Math.min(CACHE_BYTES, spareBytes()) - more;
  let bytes = idle.reduce((sum, [, { crawl }]) => sum + weigh(crawl), 0);
  for (const [id, { crawl }] of idle) {
    if (id === keep || (bytes <= room && cache.size <= CACHE_CRAWLS)) break;
    bytes -= weigh(crawl);
    cache.delete(id);
  }
}

export function remember(row: CrawlRow, crawl: OpenCrawl): void {
  cache.delete(row.id);
  cache.set(row.id, { revision: row.revision, crawl });
  trimCache(0, row.id);
}

export const forget = (id: string): unknown => cache.delete(id);

/** Throws if what cannot be forgotten leaves no room for the crawl. */
function makeRoom(row: CrawlRow): void {
  trimCache(openedBytes(row));
  const held = [...cache.values()].reduce((sum, { crawl }) => sum + weigh(crawl), runningCrawls.used);
  if (openedBytes(row) <= roomBeside(held)) return;
  const message = `There is no memory to open crawl ${row.id} while another large one is at work or being read; ask again later.`;
  throw new Problem("unavailable", message, { retryAfter: 60 });
}

/** Opens a crawl for reading. One that is not finalised has blank ranks; `live` is its URL table, if that is in memory. */
export async function openCrawl(db: D1Database, row: CrawlRow, live?: UrlTable): Promise<OpenCrawl> {
  const cached = cache.get(row.id);
  if (cached?.revision === row.revision && !live) {
    remember(row, cached.crawl);
    return cached.crawl;
  }
  forget(row.id);
  if (!live) makeRoom(row);
  const reader = new D1CrawlReader(db, row.no);
  const [urls, site, ranking, audit] = await Promise.all([
    live ?? reader.loadUrls(),
    loadSite(reader),
    row.summary && reader.loadRanking<RepeatedBlocks>(),
    row.summary ? reader.loadAudit() : noAudit(),
  ]).finally(() => assertPresent(db, row.no));
  const crawl = assemble({ reader, row, urls, site }, ranking ?? blankRanking(urls.size, 0), audit);
  if (!live) remember(row, crawl);
  return crawl;
}

import type { RepeatedBlocks } from "../../analysis/repeated-blocks";
import { type FinishedCrawl, firstRedirects } from "../../export/stored/page";
import type { Summary } from "../../model/export";
import type { SiteFacts } from "../../model/site";
import type { ChunkStore, GatheredCrawl } from "../../model/stored";
import { Chunks } from "../../store/chunks";
import { assertPresent, type CrawlRow } from "../../store/crawls";
import { pack, unpack } from "../../store/packing";
import { PageReads } from "../../store/page-reads";
import { blankRanking, loadAudit, loadRanking, noAudit, type Ranking, type StoredAudit } from "../../store/results";
import { UrlTable } from "../../store/url-table";
import { firstSiteState, type SiteState } from "../checkpoint";
import { Traps, type TrapsState } from "../frontier/traps";
import { longReads, openedBytes, READ_BATCH, spareBytes } from "../memory";

export interface OpenCrawl extends FinishedCrawl {
  urls: UrlTable;
  chunks: Chunks;
}

export async function loadSite(chunks: Chunks): Promise<SiteFacts> {
  const [site, traps] = await Promise.all([chunks.json<SiteState>("site"), chunks.json<TrapsState>("traps")]);
  const { robots, sitemaps, sitemapsRead } = site ?? firstSiteState();
  return { robots, sitemaps, sitemapsRead, traps: new Traps(traps).list };
}

export function gatheredCrawl(
  db: D1Database,
  row: CrawlRow,
  urls: UrlTable,
  site: SiteFacts,
  { startId, complete }: Pick<GatheredCrawl, "startId" | "complete">,
  batchCharacters: () => number,
): GatheredCrawl {
  const reads = new PageReads(db, row.no, urls, batchCharacters);
  const startedAt = new Date(row.created_at).toISOString();
  return {
    options: row.options,
    startedAt,
    startId,
    complete,
    site,
    urls,
    pages: (parts, ids) => reads.batches(parts, ids),
  };
}

/** The link graph's pieces. `write` decides when they reach D1. */
export const chunkStore = (
  chunks: Chunks,
  write?: (statement: D1PreparedStatement, size: number) => Promise<void>,
): ChunkStore => ({
  put: (name, index, bytes) => write!(chunks.put(name, index, pack(bytes)), bytes.length),
  async get(name, index) {
    const packed = await chunks.get(name, index);
    return packed === null ? null : new Uint8Array(unpack(packed));
  },
});

export function assemble(
  db: D1Database,
  row: CrawlRow,
  urls: UrlTable,
  site: SiteFacts,
  ranking: Ranking<RepeatedBlocks>,
  audit: StoredAudit,
): OpenCrawl {
  return {
    ...gatheredCrawl(db, row, urls, site, ranking, READ_BATCH.finished),
    ...ranking,
    ...audit,
    urls,
    chunks: new Chunks(db, row.no),
    summary: row.summary ?? ({ startUrl: row.url, truncated: true } as Summary),
    redirectedFrom: firstRedirects(urls),
  };
}

const CACHE_BYTES = 32 * 1024 * 1024;
const CACHE_CRAWLS = 16;

/** Finished crawls, least recently used first. It is shared by the isolate's objects, as their memory is. */
const cache = new Map<string, { slice: number; crawl: OpenCrawl }>();

const weigh = ({ urls, affected }: OpenCrawl): number => urls.heldBytes + (urls.size * affected.size) / 8 + 500_000;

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
  cache.set(row.id, { slice: row.slice, crawl });
  trimCache(0, row.id);
}

export const forget = (id: string): unknown => cache.delete(id);

/** Opens a crawl for reading. One that is not finalised has blank ranks; `live` is its URL table, if that is in memory. */
export async function openCrawl(db: D1Database, row: CrawlRow, live?: UrlTable): Promise<OpenCrawl> {
  const cached = cache.get(row.id);
  if (cached?.slice === row.slice && !live) {
    remember(row, cached.crawl);
    return cached.crawl;
  }
  forget(row.id);
  if (!live) trimCache(openedBytes(row));
  const chunks = new Chunks(db, row.no);
  const [urls, site, ranking, audit] = await Promise.all([
    live ?? UrlTable.load(chunks),
    loadSite(chunks),
    row.summary && loadRanking<RepeatedBlocks>(chunks),
    row.summary ? loadAudit(chunks) : noAudit(),
  ]).finally(() => assertPresent(db, row.no));
  const crawl = assemble(db, row, urls, site, ranking ?? blankRanking(urls.size, 0), audit);
  if (!live) remember(row, crawl);
  return crawl;
}

// Puts a stored crawl's parts together as the objects that ranking, the audit and the exports read.
import type { RepeatedBlocks } from "../../analysis/repeated-blocks";
import { READ_BATCH } from "../../memory/shares";
import type { Summary } from "../../model/export";
import type { SiteFacts } from "../../model/site";
import type { GatheredCrawl } from "../../model/stored";
import { storedCases } from "../../store/cases";
import type { CrawlReader } from "../../store/crawl-store";
import type { CrawlRow } from "../../store/crawls";
import type { Ranking } from "../../store/ranking";
import type { StoredAudit } from "../../store/results";
import type { UrlTable } from "../../store/url-table";
import { type FinishedCrawl, firstRedirects } from "../../tables/crawl";
import { firstSiteState, type SiteState } from "../checkpoint";
import { Traps, type TrapsState } from "../frontier/traps/traps";

export interface OpenCrawl extends FinishedCrawl {
  urls: UrlTable;
  reader: CrawlReader;
}

/** What a crawl has once fetching has ended. */
export interface FetchedParts {
  reader: CrawlReader;
  row: CrawlRow;
  urls: UrlTable;
  site: SiteFacts;
}

export async function loadSite(reader: Pick<CrawlReader, "load">): Promise<SiteFacts> {
  const [site, traps] = await Promise.all([reader.load<SiteState>("site"), reader.load<TrapsState>("traps")]);
  const { robots, sitemaps, sitemapsRead } = site ?? firstSiteState();
  return { robots, sitemaps, sitemapsRead, traps: new Traps(traps).list };
}

export function gatheredCrawl(
  { reader, row, urls, site }: FetchedParts,
  { startId, complete }: Pick<GatheredCrawl, "startId" | "complete">,
  batchCharacters: () => number,
): GatheredCrawl {
  const pages = reader.pages(urls, batchCharacters);
  const startedAt = new Date(row.created_at).toISOString();
  return {
    options: row.options,
    startedAt,
    startId,
    complete,
    site,
    urls,
    pages: (parts, ids) => pages.batches(parts, ids),
  };
}

export function assemble(fetched: FetchedParts, ranking: Ranking<RepeatedBlocks>, audit: StoredAudit): OpenCrawl {
  const { reader, row, urls } = fetched;
  const { report, affected, caseIndex } = audit;
  return {
    ...gatheredCrawl(fetched, ranking, READ_BATCH.finished),
    ...ranking,
    report,
    affected,
    cases: storedCases(report, caseIndex, urls, (piece) => reader.loadPiece("cases", piece)),
    urls,
    reader,
    // The page list and `why` also read a crawl that is still running, and use only this much of a summary.
    summary: row.summary ?? ({ startUrl: row.url, truncated: true } as Summary),
    redirectedFrom: firstRedirects(urls),
  };
}

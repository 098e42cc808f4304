import type { CrawlStatus } from "../../../model/api";

export type OwnCrawl = CrawlStatus & { crawlsRemaining?: number | null };

export interface CrawlProps {
  crawl: OwnCrawl;
}

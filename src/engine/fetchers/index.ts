import type { CrawlOptions } from "../../model/options";
import type { Fetcher } from "./fetcher";
import { httpFetcher } from "./http";

/** The first that accepts a crawl is used. Plain HTTP accepts every crawl, so it comes last. */
export const FETCHERS: Fetcher[] = [httpFetcher];

export const fetcherFor = (options: CrawlOptions): Fetcher => FETCHERS.find((fetcher) => fetcher.accepts(options))!;

import type { AuditReport } from "../model/audit";
import type { Case } from "../model/cases";
import type { PageDetail } from "../model/export";
import type { Summary } from "../model/schemas/summary";
import type { ComparedPage } from "./compared-pages";
import type { OtherUrl } from "./other-urls";
import type { ExportPage } from "./pages";

/** What a stored crawl knows of a page without a read. */
export interface Outline extends Pick<ExportPage, "url" | "rules"> {
  isOutline: true;
}

/** A crawl's rows, as formats and comparisons read them. They come from a stored crawl or from a saved JSON export. */
export interface ExportSource {
  summary: Summary;
  audit: AuditReport | null;
  /** The names of the user's extracted fields. */
  fields: string[];
  /** The names of the columns that attached files give. */
  attached?: string[];
  /** What the user asked to have listed. */
  discover: "pages" | "resources" | "both";
  /** A query chose the URLs, so those in `otherUrls` are wanted as rows too. */
  isNarrowed?: boolean;
  /** How many noindex pages and duplicates `pages` leaves out. */
  leftOut?: number;
  /** Every case of one rule. A saved export has only the samples in its audit. */
  casesOf?(rule: string): AsyncIterable<Case[]>;
  /** How many files the sitemap needs, where that is known. */
  sitemapParts?: number;
  /** The pages from the first of one of those files on, where it is known which page that is. */
  sitemapPages?(part: number): AsyncIterable<ExportPage[]> | undefined;
  /** The listed pages in batches, in crawl order or with the highest priority first. Each call starts again. */
  pages(details?: PageDetail[], order?: "crawl" | "priority"): AsyncIterable<ExportPage[]>;
  /** Like `pages`, with only the columns that a comparison hashes. */
  comparedPages?(): AsyncIterable<ComparedPage[]>;
  /** Like `pages`, but reads only those whose position passes the test, and gives the others in outline. */
  skim?(isRead: (position: number) => boolean): AsyncIterable<(ExportPage | Outline)[]>;
  /** Every known URL that is not in `pages`. */
  otherUrls(): AsyncIterable<OtherUrl[]>;
  /** Where an order was asked for: the pages and other URLs that match the query, together in that order. */
  sortedRows?(details: PageDetail[]): AsyncIterable<(ExportPage | OtherUrl)[]>;
}

import type { RepeatedBlocks } from "../analysis/repeated-blocks";
import type { AuditReport } from "../model/audit";
import type { CaseList } from "../model/cases";
import type { Hop } from "../model/export";
import type { StoredMigration } from "../model/migration";
import type { Summary } from "../model/schemas/summary";
import type { StoredCrawl } from "../model/stored";
import { isPage, NO_URL, type UrlIndex } from "../model/urls";
import type { Outside } from "../outside/join";
import { select } from "./ids";

/** What tables read: a stored crawl with its ranks, its summary and its audit. */
export interface FinishedCrawl extends StoredCrawl {
  summary: Summary;
  repeated: RepeatedBlocks | null;
  sitemapParts?: number;
  sitemapStarts?: number[];
  report: AuditReport | null;
  /** For each failed rule, a bit set of the ids of the URLs that fail it. */
  affected: Map<string, Uint8Array>;
  cases: CaseList;
  /** For each URL at which redirects end, the id of the first redirect that leads there. */
  redirectedFrom: Map<number, number>;
  /** The attached files, joined with the crawl's URLs. */
  outside?: Outside;
  migration?: StoredMigration;
}

const MOST_HOPS = 32;

/** The ids of the URLs that pass the test. A running crawl may have found more URLs since it was opened. */
export const knownIds = ({ ranks }: FinishedCrawl, test: (id: number) => boolean): number[] =>
  select(ranks.depth.length, test);

export const pageIds = (crawl: FinishedCrawl): number[] => knownIds(crawl, (id) => isPage(crawl.urls.state(id)));

export const hasBit = (bits: Uint8Array | undefined, id: number): boolean =>
  Boolean((bits?.[id >> 3] ?? 0) & (1 << (id & 7)));

export function failedRules(crawl: FinishedCrawl, id: number): string[] {
  const rules: string[] = [];
  for (const [rule, bits] of crawl.affected) if (hasBit(bits, id)) rules.push(rule);
  return rules;
}

/** The URL itself and each URL that its redirects lead to. A loop ends with the first URL that comes a second time. */
export function hopsFrom(urls: UrlIndex, id: number): Hop[] {
  const ids = [id];
  for (let next = urls.target(id); next !== NO_URL && ids.length < MOST_HOPS; next = urls.target(next)) {
    const isLoop = ids.includes(next);
    ids.push(next);
    if (isLoop) break;
  }
  return ids.map((hop) => ({ url: urls.url(hop), status: urls.status(hop) }));
}

/** Works out `FinishedCrawl.redirectedFrom`. */
export function firstRedirects(urls: UrlIndex): Map<number, number> {
  const sources = new Map<number, number>();
  for (let id = 0; id < urls.size; id++) {
    const final = urls.state(id) === "redirect" ? urls.final(id) : NO_URL;
    if (final !== NO_URL && !sources.has(final)) sources.set(final, id);
  }
  return sources;
}

export const urlOrNull = (urls: UrlIndex, id: number): string | null => (id === NO_URL ? null : urls.url(id));

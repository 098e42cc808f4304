// The change feed: what turns an earlier crawl's export into a later one's.
import { isListed } from "../analysis/listing";
import { repeatedAt } from "../analysis/repeated-blocks";
import { documentTypeOf } from "../analysis/unread-documents";
import type { TextOptions } from "../model/chunks";
import type { PageDetail } from "../model/export";
import type { Chunk } from "../model/schemas/chunks";
import type { StoredPage } from "../model/stored";
import { isPage, NO_URL } from "../model/urls";
import type { FinishedCrawl } from "../tables/crawl";
import { select } from "../tables/ids";
import { type ExportPage, pagesTable } from "../tables/pages";
import { documentTypeByEnding, readsDocument } from "../web/document-types";
import { chunksOf } from "./chunks";
import { jsonLines } from "./json-lines";

/** A crawl, and the ids of the pages that its export lists. */
interface FeedSide {
  crawl: FinishedCrawl;
  ids: number[];
}

export interface FeedOptions extends TextOptions {
  format: "jsonl" | "chunks";
  /** List noindex pages and duplicates too. */
  all?: boolean;
}

const DETAILS: PageDetail[] = ["links", "content", "data"];
/** What a page itself says. Its rank, its response time and its menu's links differ between any two crawls. */
// biome-ignore format: a name a line would fill a screen
const COMPARED_FIELDS = [
  "title", "description", "h1", "language", "canonical", "noindex", "content", "anchors", "metadata", "schema", "fields",
  "items",
] as const satisfies (keyof ExportPage)[];

const comparedOf = (page: ExportPage): string => JSON.stringify(COMPARED_FIELDS.map((name) => page[name]));

const LIGHT_PARTS = ["facts", "textKey", "blockKeys"] as const;

/** Everything that `COMPARED_FIELDS` are made from. Pages with the same outline need not be read whole to be compared. */
function outlineOf(page: StoredPage<(typeof LIGHT_PARTS)[number]>, { repeated }: FinishedCrawl): string {
  const { title, description, h1, lang, canonical, noindex } = page.facts;
  const furniture = repeatedAt(page.url, repeated).filter((key) => page.blockKeys.includes(key));
  return JSON.stringify([page.url, page.textKey, furniture, title, description, h1, lang, canonical, noindex]);
}

/** The later crawl's pages in batches, without those that are certainly unchanged. */
async function* perhapsChanged(before: FeedSide, after: FeedSide, wasListed: Set<number>): AsyncIterable<number[]> {
  for await (const batch of after.crawl.pages([...LIGHT_PARTS], after.ids)) {
    const ids = batch.map(({ url }) => before.crawl.urls.find(url)).filter((id) => wasListed.has(id));
    const outlines = new Set<string>();
    for await (const olds of before.crawl.pages([...LIGHT_PARTS], ids))
      for (const page of olds) outlines.add(outlineOf(page, before.crawl));
    yield batch.filter((page) => !outlines.has(outlineOf(page, after.crawl))).map(({ id }) => id);
  }
}

/** Whether a crawl would have read this file as a document, had its bytes been one. */
function isSpoiltDocument({ urls, options }: FinishedCrawl, id: number): boolean {
  const type = documentTypeOf(urls, id) ?? documentTypeByEnding(urls.url(id));
  return type !== undefined && readsDocument(options, type, ["start", "list"].includes(urls.origin(id)));
}

/** Whether a crawl learnt that there is, or is not, a page to list at this URL. A failure or a limit says neither. */
function isSettled(crawl: FinishedCrawl, id: number): boolean {
  const { urls } = crawl;
  const state = urls.state(id);
  if (state === "error") return [404, 410].includes(urls.status(id));
  if (state === "file") return !isSpoiltDocument(crawl, id);
  return ["page", "redirect", "alias", "robots", "excluded"].includes(state);
}

/**
 * The earlier crawl's pages that are really gone. The later crawl may not know a page because the only page that links to
 * it failed, or because it stopped short or could not read a sitemap. Such a page is not gone.
 */
async function goneIds(before: FeedSide, after: FeedSide): Promise<number[]> {
  const { urls, summary, site } = after.crawl;
  const laterId = (id: number): number => urls.find(before.crawl.urls.url(id));
  const failed = new Set<number>();
  for (let id = 0; id < before.crawl.urls.size; id++) {
    const later = before.crawl.urls.state(id) === "page" ? laterId(id) : NO_URL;
    if (later !== NO_URL && !isSettled(after.crawl, later)) failed.add(id);
  }
  const hidden = new Set(failed);
  for (let parents = [...failed]; parents.length > 0; ) {
    const known = hidden.size;
    for await (const batch of before.crawl.pages(["edges"], parents)) {
      for (const edge of batch.flatMap(({ edges }) => [...edges])) {
        const id = before.crawl.urls.final(edge >>> 1);
        if (id !== NO_URL && laterId(id) === NO_URL) hidden.add(id);
      }
    }
    parents = [...hidden].slice(known);
  }
  const lacksSitemap = site.sitemaps.some(({ error, status }) => error && status !== 404 && status !== 410);
  const listed = new Set(after.ids);
  return before.ids.filter((id) => {
    const later = laterId(id);
    if (hidden.has(id) || listed.has(later)) return false;
    if (later !== NO_URL) return isSettled(after.crawl, later);
    return summary.completeness.state === "whole" && !(lacksSitemap && before.crawl.urls.sitemapEntry(id));
  });
}

function chunkChanges(before: Chunk[], after: Chunk[]): object[] {
  const unmatched = Map.groupBy(before, (chunk) => JSON.stringify(chunk));
  const fresh = after.filter((chunk) => !unmatched.get(JSON.stringify(chunk))?.pop());
  const placeOf = ({ url, headings }: Chunk): string => JSON.stringify([url, headings]);
  const stale = Map.groupBy([...unmatched.values()].flat(), placeOf);
  const lines = fresh.map((chunk) => {
    const previous = stale.get(placeOf(chunk))?.shift();
    return previous ? { change: "changed", previousHash: previous.hash, ...chunk } : { change: "added", ...chunk };
  });
  // Removals come first, since a chunk that moved under another heading is added again with the same hash.
  return [...[...stale.values()].flat().map((chunk) => ({ change: "removed", ...chunk })), ...lines];
}

function changesOf(before: ExportPage | undefined, after: ExportPage | undefined, options: FeedOptions): object[] {
  if (before && after && comparedOf(before) === comparedOf(after)) return [];
  if (options.format === "jsonl")
    return [{ change: before ? (after ? "changed" : "removed") : "added", ...(after ?? before) }];
  return chunkChanges(before ? chunksOf(before, options) : [], after ? chunksOf(after, options) : []);
}

/** The URLs at which the earlier crawl failed, and that the later one settled. */
function* settledSince(before: FinishedCrawl, after: FinishedCrawl): Generator<number> {
  for (let id = 0; id < before.urls.size; id++) {
    const state = before.urls.state(id);
    const hadFailed =
      ["error", "failed", "throttled", "challenged", "host-down", "file"].includes(state) && !isSettled(before, id);
    const later = hadFailed && before.urls.internal(id) ? after.urls.find(before.urls.url(id)) : NO_URL;
    if (later !== NO_URL && isSettled(after, later)) yield later;
  }
}

/** Writes a line for each page or chunk that differs between two crawls. */
export async function* writeChanges(
  earlier: FinishedCrawl,
  later: FinishedCrawl,
  options: FeedOptions,
): AsyncIterable<string> {
  const sideOf = (crawl: FinishedCrawl): FeedSide => ({
    crawl,
    ids: select(crawl.urls.size, (id) =>
      options.all ? isPage(crawl.urls.state(id)) : isListed(id, crawl.ranks, crawl.shape),
    ),
  });
  const [before, after] = [sideOf(earlier), sideOf(later)];
  const [wasListed, isNowListed] = [new Set(before.ids), new Set(after.ids)];
  // A reader of the last feed still holds what such a page said before it failed, which neither crawl knows.
  const stale = [...settledSince(before.crawl, after.crawl)].filter(
    (id) => options.format === "chunks" || !isNowListed.has(id),
  );
  const forgotten = stale.map((id) => after.crawl.urls.url(id));
  yield jsonLines(
    forgotten.map((url) => ({ change: "removed", url, ...(options.format === "chunks" && { page: url }) })),
  );

  for await (const batch of pagesTable.rows(before.crawl, await goneIds(before, after), DETAILS))
    yield jsonLines(batch.flatMap((page) => changesOf(page, undefined, options)));

  for await (const changed of perhapsChanged(before, after, wasListed)) {
    // A piece of an export ends after a few yields, which keeps a long stretch without changes out of one call.
    yield "";
    for await (const batch of pagesTable.rows(after.crawl, changed, DETAILS)) {
      // A page that is empty for want of a browser has failed too.
      const pages = new Map(batch.filter(({ state }) => state === "page").map((page) => [page.url, page]));
      const ids = [...pages.keys()].map((url) => before.crawl.urls.find(url)).filter((id) => wasListed.has(id));
      for await (const olds of pagesTable.rows(before.crawl, ids, DETAILS)) {
        yield jsonLines(olds.flatMap((page) => changesOf(page, pages.get(page.url), options)));
        for (const { url } of olds) pages.delete(url);
      }
      yield jsonLines([...pages.values()].flatMap((page) => changesOf(undefined, page, options)));
    }
  }
}

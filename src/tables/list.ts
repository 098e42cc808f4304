import { isOrphan } from "../analysis/orphans";
import type { PageDetail } from "../model/export";
import { Problem } from "../model/problem";
import { FLAG, NO_DEPTH } from "../model/ranks";
import { isFailure, isPage, NO_URL } from "../model/urls";
import { type FinishedCrawl, hasBit } from "./crawl";
import { select, sortIds } from "./ids";
import { type OtherUrl, otherUrl, otherUrlsTable } from "./other-urls";
import { type ExportPage, pagesTable } from "./pages";
import { decodedUrl, folded } from "./query/conditions";
import type { PageList } from "./schemas";
import type { Filter, TextSort } from "./table";

// The page list shows the rows of two tables, pages and other URLs, and takes its filters and sorts from them.

const FILTERS: Record<string, Filter> = { ...pagesTable.filters, ...otherUrlsTable.filters };
const SORTS = new Map(pagesTable.columns.flatMap(({ name, sortBy }) => (sortBy ? [[name, sortBy] as const] : [])));

export const PAGE_FILTERS = ["all", ...Object.keys(FILTERS)] as const;
/** `crawl` is the order in which the URLs were found. */
export const PAGE_SORTS = ["crawl", ...SORTS.keys()] as const;

/** Narrows the page list, or an export. */
export interface PageQuery {
  /** Text that the URL must contain. */
  q?: string;
  /** One of `PAGE_FILTERS`. `all` is every page or, with a `rule`, every URL. */
  filter?: string;
  canonicalOnly?: boolean;
  /** Only URLs that fail this audit rule. */
  rule?: string;
}

export interface ListQuery extends PageQuery {
  /** One of `PAGE_SORTS`. */
  sort: string;
  order: "asc" | "desc";
  offset: number;
  limit: number;
  details?: PageDetail[];
}

/** Gives the test of whether a URL matches the query. */
export function matcher(crawl: FinishedCrawl, query: PageQuery): (id: number) => boolean {
  const { urls, ranks } = crawl;
  const { q, filter = "all", canonicalOnly, rule } = query;
  const bits = rule === undefined ? undefined : crawl.affected.get(rule);
  const passes: Filter = filter === "all" ? (id) => rule !== undefined || isPage(urls.state(id)) : FILTERS[filter]!;
  // URLs are stored percent-encoded, but people type "café".
  const text = folded(decodedUrl(q ?? ""));
  return (id) =>
    passes(id, crawl) &&
    (rule === undefined || hasBit(bits, id)) &&
    !(canonicalOnly && ranks.flags[id]! & FLAG.canonicalElsewhere) &&
    (!q || folded(decodedUrl(urls.url(id))).includes(text));
}

function statsOf({ urls, ranks }: FinishedCrawl, ids: number[]): PageList["stats"] {
  const stats = { indexable: 0, duplicates: 0, orphans: 0, errors: 0, words: 0 };
  let [reached, depths] = [0, 0];
  for (const id of ids) {
    const state = urls.state(id);
    if (isFailure(state)) stats.errors++;
    else if (isPage(state) && !(ranks.flags[id]! & (FLAG.noindex | FLAG.canonicalElsewhere))) stats.indexable++;
    if (ranks.duplicateOf[id] !== NO_URL) stats.duplicates++;
    if (isOrphan(ranks, id)) stats.orphans++;
    stats.words += ranks.wordCount[id]!;
    if (ranks.depth[id] === NO_DEPTH) continue;
    reached++;
    depths += ranks.depth[id]!;
  }
  return { ...stats, meanDepth: reached ? Math.round((depths / reached) * 10) / 10 : null };
}

/** A row for each id, from the table that its URL belongs to. */
export async function rowsOf(
  crawl: FinishedCrawl,
  ids: number[],
  details?: PageDetail[],
): Promise<(ExportPage | OtherUrl)[]> {
  const pageIds = ids.filter((id) => isPage(crawl.urls.state(id)));
  const pages = (await Array.fromAsync(pagesTable.rows(crawl, pageIds, details))).flat();
  const byUrl = new Map(pages.map((page) => [page.url, page]));
  return ids.map((id) => byUrl.get(crawl.urls.url(id)) ?? otherUrl(crawl, id));
}

/** Gives, by id, each URL's position in an order by text. */
type TextPositions = (sort: TextSort) => Promise<Uint32Array>;

async function sortKey(
  crawl: FinishedCrawl,
  sort: string,
  positionsOf: TextPositions,
): Promise<(id: number) => number> {
  const sortBy = SORTS.get(sort);
  if (!sortBy) return (id) => id;
  if (typeof sortBy === "function") return (id) => sortBy(id, crawl);
  const positions = await positionsOf(sortBy);
  return (id) => positions[id]!;
}

/** Gives the function that puts ids into an order of the page list. */
export async function sorterOf(
  crawl: FinishedCrawl,
  { sort, order }: Pick<ListQuery, "sort" | "order">,
  positionsOf: TextPositions,
): Promise<(ids: number[]) => number[]> {
  if (!PAGE_SORTS.includes(sort)) {
    const advice = "To sort by another column, name a `table`";
    throw new Problem("invalid", `The sort is one of ${PAGE_SORTS.join(", ")}. ${advice}.`);
  }
  if (sort === "crawl" && order === "asc") return (ids) => ids;
  const keyOf = await sortKey(crawl, sort, positionsOf);
  return (ids) => sortIds(ids, keyOf, order === "desc");
}

/** Filters and sorts ids in memory, and then reads only the rows from `offset` to `offset + limit`. */
export async function listPages(crawl: FinishedCrawl, query: ListQuery, positionsOf: TextPositions): Promise<PageList> {
  const { offset, limit, details } = query;
  const ids = select(crawl.urls.size, matcher(crawl, query));
  const sorted = (await sorterOf(crawl, query, positionsOf))(ids);
  const pages = await rowsOf(crawl, sorted.slice(offset, offset + limit), details);
  return { total: ids.length, pages, stats: statsOf(crawl, ids) };
}

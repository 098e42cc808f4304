import { isListed } from "../../analysis/listing";
import type { PageDetail } from "../../model/export";
import { isPage } from "../../model/urls";
import { comparedPagesTable } from "../../tables/compared-pages";
import { type FinishedCrawl, failedRules } from "../../tables/crawl";
import { select, sortIds } from "../../tables/ids";
import type { PageQuery } from "../../tables/list";
import { matcher, rowsOf } from "../../tables/list";
import { otherUrlsTable } from "../../tables/other-urls";
import { pageColumnsOf } from "../../tables/outside";
import { type ExportPage, pagesTable } from "../../tables/pages";
import type { ExportSource, Outline } from "../../tables/source";

export interface Selection extends PageQuery {
  /** List noindex pages and duplicates too. */
  all?: boolean;
  /** One of the page list's orders. */
  sort?: string;
  order?: "asc" | "desc";
}

const ROWS_PER_BATCH = 50;
const SKIMMED_PER_BATCH = 500;

/**
 * A stored crawl as the export formats see it. A query narrows it to what the page list shows for that query. `sorted`
 * puts ids into the order that the selection asks for.
 */
export function storedSource(
  crawl: FinishedCrawl,
  { all, ...query }: Selection = {},
  sorted?: (ids: number[]) => number[],
): ExportSource {
  const { urls, ranks, shape, options, startId } = crawl;
  const isNarrowed = Boolean(query.q || query.rule || query.canonicalOnly || (query.filter ?? "all") !== "all");
  const matches = isNarrowed ? matcher(crawl, query) : (): boolean => true;
  const isInPages = (id: number): boolean => (all || isNarrowed ? isPage(urls.state(id)) : isListed(id, ranks, shape));
  const idsOf = (test: (id: number) => boolean): number[] => {
    const found = select(urls.size, (id) => test(id) && matches(id));
    return sorted?.(found) ?? found;
  };
  const ids = idsOf(isInPages);
  // The start page comes first. If the start URL redirected, another URL that the user gave may have a lower id.
  if (!sorted && options.mode !== "list" && ids.indexOf(startId) > 0)
    ids.unshift(...ids.splice(ids.indexOf(startId), 1));
  const byPriority = (): number[] =>
    sortIds(
      ids.map((_, at) => at),
      (at) => ranks.priority[ids[at]!]!,
      true,
    ).map((at) => ids[at]!);
  async function* sortedRows(details: PageDetail[]): ReturnType<Required<ExportSource>["sortedRows"]> {
    const matching = idsOf(() => true);
    for (let at = 0; at < matching.length; at += ROWS_PER_BATCH) {
      yield rowsOf(crawl, matching.slice(at, at + ROWS_PER_BATCH), details);
    }
  }
  async function* skim(isRead: (position: number) => boolean): ReturnType<Required<ExportSource>["skim"]> {
    const outline = (id: number): Outline => ({ url: urls.url(id), rules: failedRules(crawl, id), isOutline: true });
    for (let from = 0; from < ids.length; from += SKIMMED_PER_BATCH) {
      const some = ids.slice(from, from + SKIMMED_PER_BATCH);
      const wanted = some.filter((_, at) => isRead(from + at));
      const rows = await rowsOf(crawl, wanted);
      let read = 0;
      yield some.map((id) => (id === wanted[read] ? (rows[read++] as ExportPage) : outline(id)));
    }
  }
  // What a run cost is left out, so that two crawls that found the same pages give the same export.
  const { usage: _usage, unchangedPages: _unchanged, ...summary } = crawl.summary;
  return {
    summary: { ...summary, totalPages: ids.length },
    audit: crawl.report && {
      ...crawl.report,
      settings: crawl.report.settings ?? { mute: options.mute, thresholds: options.thresholds },
    },
    fields: Object.keys(options.fields),
    attached: pageColumnsOf(crawl).map(({ name }) => name),
    discover: options.discover ?? (options.resources ? "both" : "pages"),
    isNarrowed,
    sitemapParts: isNarrowed ? undefined : crawl.sitemapParts,
    sitemapPages(part) {
      const start = all || isNarrowed || sorted ? undefined : crawl.sitemapStarts?.[part - 1];
      return start === undefined ? undefined : pagesTable.rows(crawl, ids.slice(start));
    },
    pages: (details, order) => pagesTable.rows(crawl, order === "priority" ? byPriority() : ids, details),
    comparedPages: () => comparedPagesTable.rows(crawl, ids),
    skim,
    otherUrls: () =>
      otherUrlsTable.rows(
        crawl,
        idsOf((id) => !isInPages(id)),
      ),
    sortedRows: sorted && sortedRows,
    leftOut: isNarrowed ? 0 : shape.pages - ids.length,
    casesOf: crawl.cases.isComplete ? (rule) => crawl.cases.scan({ rules: [rule] }) : undefined,
  };
}

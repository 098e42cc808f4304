import { isListed } from "../../analysis/listing";
import type { PageQuery } from "../../model/api";
import type { ExportPage, ExportSource, PageDetail } from "../../model/export";
import type { Part } from "../../model/stored";
import { isPage } from "../../model/urls";
import { exportPage, type FinishedCrawl, otherUrl, type SourcePage } from "./page";
import { matcher, select, sortIds } from "./selection";

const DETAIL_PARTS: Record<PageDetail, Part[]> = {
  links: ["links"],
  content: ["content", "blockKeys"],
  data: ["data"],
};
const OTHERS_A_BATCH = 4000;

/** The given pages as they are exported, in the given order. */
export async function* exportPages(
  crawl: FinishedCrawl,
  ids: number[],
  details: PageDetail[] = [],
): AsyncGenerator<ExportPage[]> {
  const parts: Part[] = ["response", "facts", "linkCounts", ...details.flatMap((detail) => DETAIL_PARTS[detail])];
  for await (const batch of crawl.pages(parts, ids)) yield batch.map((page: SourcePage) => exportPage(crawl, page));
}

export interface Selection extends PageQuery {
  /** List noindex pages and duplicates too. */
  all?: boolean;
}

/** A stored crawl as the export formats see it. A query narrows it to what the page list shows for that query. */
export function storedSource(crawl: FinishedCrawl, { all, ...query }: Selection = {}): ExportSource {
  const { urls, ranks, shape, options, startId } = crawl;
  const isNarrowed = Boolean(query.q || query.rule || query.canonicalOnly || (query.filter ?? "all") !== "all");
  const matches = isNarrowed ? matcher(crawl, query) : (): boolean => true;
  const isInPages = (id: number): boolean => (all || isNarrowed ? isPage(urls.state(id)) : isListed(id, ranks, shape));
  const ids = select(urls.size, (id) => isInPages(id) && matches(id));
  // Redirects may have given the start page a later id than another typed URL's.
  if (options.mode !== "list" && ids.indexOf(startId) > 0) ids.unshift(...ids.splice(ids.indexOf(startId), 1));
  const byPriority = (): number[] =>
    sortIds(
      ids.map((_, at) => at),
      (at) => ranks.priority[ids[at]!]!,
      true,
    ).map((at) => ids[at]!);
  // Two crawls that found the same give the same export, whatever they had to go through.
  const { usage: _usage, unchangedPages: _unchanged, ...summary } = crawl.summary;
  return {
    summary: { ...summary, totalPages: ids.length },
    audit: crawl.report && {
      ...crawl.report,
      settings: crawl.report.settings ?? { mute: options.mute, thresholds: options.thresholds },
    },
    fields: Object.keys(options.fields),
    discover: options.discover ?? (options.resources ? "both" : "pages"),
    isNarrowed,
    sitemapParts: isNarrowed ? undefined : crawl.sitemapParts,
    pages: (details, order) => exportPages(crawl, order === "priority" ? byPriority() : ids, details),
    async *otherUrls() {
      const others = select(urls.size, (id) => !isInPages(id) && matches(id));
      for (let at = 0; at < others.length; at += OTHERS_A_BATCH) {
        yield others.slice(at, at + OTHERS_A_BATCH).map((id) => otherUrl(crawl, id));
      }
    },
  };
}

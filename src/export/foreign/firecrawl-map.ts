import { isUnreadDocument } from "../../analysis/unread-documents";
import { type FinishedCrawl, knownIds, pageIds } from "../../tables/crawl";
import { pagesTable } from "../../tables/pages";

export interface MapRequest {
  limit: number;
  search?: string;
  ignoreQueryParameters: boolean;
  warning?: string;
}

interface MapLink {
  url: string;
  title?: string | null;
  description?: string | null;
}

async function* knownPages(crawl: FinishedCrawl): AsyncGenerator<MapLink> {
  const { urls } = crawl;
  const isUnfetchedPage = (id: number): boolean =>
    ["max-pages", "queued"].includes(urls.state(id)) && urls.internal(id) && !urls.isResource(id);
  for await (const batch of pagesTable.rows(crawl, pageIds(crawl))) yield* batch;
  for (const id of knownIds(crawl, (id) => isUnfetchedPage(id) || isUnreadDocument(urls, id)))
    yield { url: urls.url(id) };
}

/** Lists the URLs that a short crawl fetched or found. With a search, those that match the most words come first. */
export async function mapOf(
  crawl: FinishedCrawl,
  { limit, search, ignoreQueryParameters, warning }: MapRequest,
): Promise<string> {
  const words = search?.toLowerCase().toWellFormed().match(/\S+/g) ?? [];
  const found = new Map<string, { link: MapLink; score: number }>();
  for await (const page of knownPages(crawl)) {
    const url = ignoreQueryParameters ? page.url.split("?", 1)[0]! : page.url;
    const text = `${url.slice(url.indexOf("/", 8))} ${page.title ?? ""} ${page.description ?? ""}`.toLowerCase();
    const score = words.filter((word) => text.includes(word) || text.includes(encodeURI(word).toLowerCase())).length;
    if (found.has(url) || (words.length > 0 && score === 0)) continue;
    found.set(url, {
      link: { url, title: page.title ?? undefined, description: page.description ?? undefined },
      score,
    });
    if (words.length === 0 && found.size >= limit) break;
  }
  const best = [...found.values()].sort((a, b) => b.score - a.score).slice(0, limit);
  return JSON.stringify({ success: true, warning, links: best.map(({ link }) => link) });
}

import { FLAG, NO_DEPTH, type Ranks, type SiteShape } from "../model/ranks";
import { NO_URL, type UrlIndex } from "../model/urls";
import { notedReason } from "./sitemap";

export type Source = "BOTH" | "CRAWLED" | "SITEMAP_ONLY";

/** Whether a URL is a page that exports list without `all`. */
export function isListed(id: number, ranks: Ranks, shape: SiteShape): boolean {
  if (!ranks.pageRank[id]) return false;
  const flags = ranks.flags[id]!;
  if (flags & FLAG.legal || notedReason(ranks, id) === "included") return true;
  return ranks.duplicateOf[id] === NO_URL && (shape.whollyNoindex || !(flags & FLAG.noindex));
}

/** Whether a page may be indexed. On a wholly noindex site, noindex says nothing about a single page and is ignored. */
export function isIndexable(id: number, ranks: Ranks, whollyNoindex: boolean): boolean {
  return !(ranks.flags[id]! & (FLAG.canonicalElsewhere | (whollyNoindex ? 0 : FLAG.noindex)));
}

/** Whether links, the site's sitemap or both lead to a URL. */
export function sourceOf(urls: UrlIndex, ranks: Ranks, id: number): Source {
  if (!(ranks.flags[id]! & FLAG.inSitemap) && !urls.sitemapEntry(id)) return "CRAWLED";
  return ranks.inlinks[id] || ranks.depth[id] !== NO_DEPTH ? "BOTH" : "SITEMAP_ONLY";
}

// Decides which pages the exported sitemap lists.
import { isListing, isToolPage, type PageType } from "../model/page-types";
import { FLAG, type Ranks } from "../model/ranks";
import { isReasonToList, SITEMAP_REASONS, type SitemapReason } from "../model/sitemap-reasons";
import type { StoredCrawl } from "../model/stored";
import { isPage, NO_URL } from "../model/urls";
import { LONGEST_LOCATION, sitemapLocation } from "../web/sitemap/location";
import { hostOf } from "../web/url";

/** What a page's content says about listing it. */
export function contentReason(type: PageType | undefined, isEmptyListing = false): SitemapReason {
  if (isToolPage(type)) return "tool-page";
  if (type === "attachment" || type === "not-found") return type;
  return isListing(type) && isEmptyListing ? "empty-listing" : "content";
}

/** The reason that ranking noted, from the page's content or from the user's patterns. */
export const notedReason = (ranks: Ranks, id: number): SitemapReason => SITEMAP_REASONS[ranks.sitemapReason[id]!]!;

export function noteReason(ranks: Ranks, id: number, reason: SitemapReason): void {
  ranks.sitemapReason[id] = SITEMAP_REASONS.indexOf(reason);
}

/** Why the sitemap lists a page or leaves it out. The user's patterns override all but what the protocol forbids. */
export function sitemapReason({ urls, ranks, startId }: StoredCrawl, id: number): SitemapReason {
  const url = urls.url(id);
  if (urls.status(id) !== 200) return "status";
  if (startId !== NO_URL && hostOf(url) !== hostOf(urls.url(startId))) return "other-host";
  if (url.includes("#")) return "fragment";
  // Escaping makes a stored URL three times as long at most.
  if (url.length > LONGEST_LOCATION / 3 && sitemapLocation(url).length > LONGEST_LOCATION) return "long-url";
  const noted = notedReason(ranks, id);
  if (noted === "included" || noted === "excluded") return noted;
  if (ranks.flags[id]! & FLAG.noindex) return "noindex";
  if (ranks.flags[id]! & FLAG.canonicalElsewhere) return "canonicalised";
  return noted === "content" && ranks.duplicateOf[id] !== NO_URL ? "duplicate" : noted;
}

/** Whether the sitemap lists a URL, which need not be a page. */
export const isInSitemap = (crawl: StoredCrawl, id: number): boolean =>
  isPage(crawl.urls.state(id)) && isReasonToList(sitemapReason(crawl, id));

import { FLAG, type Orphan, type Ranks } from "../model/ranks";
import { isPage, NO_URL, type UrlIndex } from "../model/urls";
import { originOf, urlKey, withoutQuery } from "../web/url";

function hasCrawledParent(urls: UrlIndex, id: number): boolean {
  const url = urls.url(id);
  const path = urlKey(withoutQuery(url));
  const parentPath = path === originOf(url) ? path : path.slice(0, path.lastIndexOf("/"));
  return [`${parentPath}/`, parentPath].some((spelling) => {
    const found = urls.find(spelling);
    const parent = found === NO_URL ? found : urls.final(found);
    return parent !== NO_URL && parent !== id && isPage(urls.state(parent));
  });
}

/** The kind of orphan that a page is, or null. It is meaningful only for a crawl that followed all the site's links. */
export function orphanKind(urls: UrlIndex, ranks: Ranks, id: number): Orphan {
  const depth = ranks.depth[id]!;
  if (depth === 0) return null;
  if (ranks.inlinks[id]) return ranks.inlinks[id] === 1 && depth > 2 ? "near" : null;
  if (ranks.flags[id]! & FLAG.inSitemap) return "sitemap";
  return hasCrawledParent(urls, id) ? null : "true";
}

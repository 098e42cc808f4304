import { FLAG, ORPHAN_KINDS, type Orphan, type Ranks } from "../model/ranks";
import { isReasonToList } from "../model/sitemap-reasons";
import type { StoredCrawl } from "../model/stored";
import { isIndexable } from "./listing";
import { notedReason } from "./sitemap";

/**
 * The kind of orphan that a page is, or null. It is meaningful only for a crawl that followed all the site's links.
 * A page that is not indexable or is no content, such as a login, is meant to be out of the way. Search engines reach
 * a translation by its hreflang.
 */
export function orphanKind({ ranks, shape }: StoredCrawl, id: number, isTranslation: boolean): Orphan {
  const depth = ranks.depth[id]!;
  if (depth === 0 || !isIndexable(id, ranks, shape.whollyNoindex)) return null;
  const reason = notedReason(ranks, id);
  if (!isReasonToList(reason) && reason !== "excluded") return null;
  if (ranks.inlinks[id]) return ranks.inlinks[id] === 1 && depth > 2 ? "near" : null;
  if (isTranslation) return null;
  return ranks.flags[id]! & FLAG.inSitemap ? "sitemap" : "true";
}

/** Whether no page links to this one. Every count of orphans uses this. A near orphan has a link, so it is not one. */
export function isOrphan(ranks: Ranks, id: number): boolean {
  const kind = ORPHAN_KINDS[ranks.orphan[id]!];
  return kind === "true" || kind === "sitemap";
}

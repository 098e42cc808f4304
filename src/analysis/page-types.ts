import { PAGE_TYPES, type PageType } from "../model/page-types";
import type { Ranks } from "../model/ranks";

/** A page's type, with the user's corrections. It is null for any other URL, and for a page that was stored without one. */
export const pageTypeOf = (ranks: Ranks, id: number): PageType | null => PAGE_TYPES[ranks.pageType[id]! - 1] ?? null;

export function setPageType(ranks: Ranks, id: number, type: PageType): void {
  ranks.pageType[id] = PAGE_TYPES.indexOf(type) + 1;
}

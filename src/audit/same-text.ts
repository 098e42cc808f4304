import { hash53 } from "../model/hash";
import { NO_URL } from "../model/urls";
import { counted } from "../model/wording";
import { clip } from "./evidence";
import type { Check } from "./rule";
import { facetOr } from "./shared-causes";
import { isLaterPage, isVariant } from "./url-shapes";
import { overIndexable } from "./visit";

/** Calls `found` with each set of two or more ids that have the same key. `keys[n]` is the key of `ids[n]`. */
function eachEqualSet(ids: Int32Array, keys: Float64Array, found: (ids: number[]) => void): void {
  const order = Uint32Array.from(ids.keys()).sort((a, b) => keys[a]! - keys[b]! || a - b);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && keys[order[end]!] === keys[order[start]!]) end++;
    if (end - start > 1) found(Array.from(order.subarray(start, end), (at) => ids[at]!));
  }
}

/**
 * Reports indexable pages that share a title, description or H1. It skips duplicate pages, which have their own rule,
 * and it allows translations, product variants and later pages of a series to repeat a text.
 */
export function sameText(fact: "title" | "description" | "h1"): Check {
  return overIndexable(({ site, report }) => {
    const ids = new Int32Array(site.indexableCount);
    const keys = new Float64Array(site.indexableCount);
    let size = 0;
    return {
      page(page) {
        const { facts, id } = page;
        const text = facts[fact];
        if (
          !page.indexable ||
          !text ||
          site.ranks.duplicateOf[id] !== NO_URL ||
          isLaterPage(page.url) ||
          isVariant(page)
        )
          return;
        if (fact === "h1" && text === facts.title) return;
        const version = facts.alternates.find(({ url }) => url === page.url)?.lang ?? facts.lang;
        ids[size] = id;
        keys[size++] = hash53(`${version} ${text.toLowerCase()}`);
      },
      async *work() {
        const sets = new Map<number, number[]>();
        eachEqualSet(ids.subarray(0, size), keys, (set) => sets.set(set[0]!, set));
        // The texts were not kept, so each set's first page is read again.
        for await (const pages of site.crawl.pages(["facts"], [...sets.keys()])) {
          for (const { id: first, url, facts } of pages) {
            const set = sets.get(first)!;
            const title = `Give ${url} and ${counted(set.length - 1, "other page")} each its own ${fact === "h1" ? "H1" : fact}`;
            const cause = facetOr(site, set.find((id) => site.facets.of(id)) ?? NO_URL, {
              key: `same ${fact} ${first}`,
              title,
            });
            const value = `"${clip(facts[fact] ?? "", 200)}" is on ${set.length} pages`;
            for (const id of set) report(id, { value, target: id === first ? site.urls.url(set[1]!) : url, cause });
          }
          yield;
        }
      },
    };
  });
}

import type { Skipped } from "../../model/schemas/summary";
import type { UrlIndex } from "../../model/urls";

const MOST_LISTED = 50;

/** The URLs that the crawl chose not to fetch, by family, the largest first. None of them makes the crawl partial. */
export function skippedFamilies(urls: UrlIndex): Skipped[] {
  const families = new Map<string, Skipped>();
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    if (state !== "sampled-out" && state !== "action") continue;
    const { family = null, view } = urls.detail(id);
    const kind = state === "action" ? "action" : view ? "view" : "tool";
    const key = `${kind} ${family}`;
    if (!families.has(key)) families.set(key, { kind, pattern: family, urls: 0, example: urls.url(id) });
    families.get(key)!.urls++;
  }
  const all = [...families.values()].sort((a, b) => b.urls - a.urls);
  // Filters combine into any number of patterns. The smallest are counted together, so that the totals stay true.
  const rest = new Map<string, Skipped>();
  for (const { kind, urls: count, example } of all.splice(MOST_LISTED)) {
    if (!rest.has(kind)) rest.set(kind, { kind, pattern: null, urls: 0, example });
    rest.get(kind)!.urls += count;
  }
  return [...all, ...rest.values()];
}

import { allOthers, allPages, type Lister } from "./lists";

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

async function* knownPages(list: Lister): AsyncGenerator<MapLink> {
  for await (const batch of allPages(list, [])) yield* batch;
  for await (const batch of allOthers(list, "unvisited"))
    yield* batch.filter(({ kind, reason }) => kind === "page" && (reason === "max-pages" || reason === "queued"));
}

/** Lists the URLs that a short crawl fetched or found. With a search, those that match the most words come first. */
export async function* writeMap(
  { limit, search, ignoreQueryParameters, warning }: MapRequest,
  list: Lister,
): AsyncGenerator<string> {
  const words = search?.toLowerCase().toWellFormed().match(/\S+/g) ?? [];
  const found = new Map<string, { link: MapLink; score: number }>();
  for await (const page of knownPages(list)) {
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
  yield JSON.stringify({ success: true, warning, links: best.map(({ link }) => link) });
}

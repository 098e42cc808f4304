import { FLAG, type Ranks } from "../model/ranks";
import type { GatheredCrawl, Job, StoredPage } from "../model/stored";
import { isUnvisited, NO_URL, type UrlIndex } from "../model/urls";
import { originOf, urlKey } from "../web/url";
import type { Duplicates } from "./duplicates";
import type { LinkGraph } from "./graph";
import { HTML, pageMediaType } from "./media-type";

type Page = StoredPage<"edges" | "facts" | "response">;

export interface Gathered {
  /** Each page's followed links to pages, by page index. */
  outlinks: Uint32Array;
  whollyNoindex: boolean;
}

/** Where a link to each URL ends. A redirect loop ends where it was entered, so the broken link keeps its inlinks. */
export function landing(urls: UrlIndex, id: number): number {
  const final = urls.final(id);
  return final === NO_URL ? id : final;
}

function noteFacts(urls: UrlIndex, ranks: Ranks, { id, url, facts, response }: Page): void {
  if (pageMediaType(response.headers) !== HTML) ranks.flags[id]! |= FLAG.notHtml;
  ranks.wordCount[id] = facts.wordCount;
  if (facts.noindex) ranks.flags[id]! |= FLAG.noindex;
  if (!facts.canonical) return;
  const named = facts.canonical === url ? id : urls.find(facts.canonical);
  ranks.canonical[id] = named;
  // Another spelling of the page's own URL is the page, unless its answer showed otherwise.
  const untested = named === NO_URL || isUnvisited(urls.state(named));
  const isSelf = untested ? urlKey(facts.canonical) === urlKey(url) : urls.final(named) === id;
  if (!isSelf) ranks.flags[id]! |= FLAG.canonicalElsewhere;
}

/** One edge for each other URL that a page leads to, rising; followed if any of its links there is. */
function distinctEdges({ id, edges, facts }: Page, landings: Uint32Array): Uint32Array {
  const folded = new Uint32Array(edges.length);
  const nofollow = Number(facts.nofollow);
  for (let at = 0; at < edges.length; at++) {
    folded[at] = (landings[edges[at]! >>> 1] ?? id) * 2 + ((edges[at]! & 1) | nofollow);
  }
  folded.sort();
  let count = 0;
  for (let at = 0, previous = -1; at < folded.length; at++) {
    const target = folded[at]! >>> 1;
    if (target !== previous && target !== id) folded[count++] = folded[at]!;
    previous = target;
  }
  return folded.subarray(0, count);
}

/** Returns how many of the edges carry PageRank. */
function countInlinks(edges: Uint32Array, ranks: Ranks, pageBits: Uint8Array, sourceFlags: number): number {
  const { inlinks, followedInlinks, flags } = ranks;
  let outlinks = 0;
  for (let at = 0; at < edges.length; at++) {
    const target = edges[at]! >>> 1;
    const nofollow = edges[at]! & 1;
    inlinks[target]!++;
    flags[target]! |= nofollow ? sourceFlags | FLAG.nofollowInlink : sourceFlags;
    if (nofollow) continue;
    followedInlinks[target]!++;
    outlinks += pageBits[target]!;
  }
  return outlinks;
}

/**
 * A staging site's noindex misses a few pages, such as static files. A site that closes most of its pages on purpose
 * leaves its home page open, so a crawl that never saw the home page cannot tell.
 */
function isWhollyNoindex({ urls, startId }: GatheredCrawl, ranks: Ranks, pages: number, noindex: number): boolean {
  if (noindex === pages) return pages > 0;
  if (startId === NO_URL || pages < 5 || pages - noindex > Math.max(1, pages / 10)) return false;
  const home = urls.find(`${originOf(urls.url(startId))}/`);
  return [startId, home].every((id) => id !== NO_URL && ranks.flags[landing(urls, id)]! & FLAG.noindex);
}

/** The one pass over the stored pages. It fills the graph, and the columns that need no more than a page at a time. */
export async function* gather(
  crawl: GatheredCrawl,
  ranks: Ranks,
  graph: LinkGraph,
  duplicates: Duplicates,
  progress: number,
): Job<Gathered> {
  const { urls } = crawl;
  const landings = new Uint32Array(urls.size).map((_, id) => landing(urls, id));
  const pageBits = new Uint8Array(urls.size);
  for (const id of graph.pages) pageBits[id] = 1;
  const outlinks = new Uint32Array(graph.pages.length);
  const linkedFromCanonical = new Uint8Array(urls.size);
  let [read, htmlPages, noindex] = [0, 0, 0];

  for await (const batch of crawl.pages(["edges", "facts", "response"])) {
    for (const page of batch) {
      const index = graph.indexOf(page.id);
      if (index < 0) continue;
      noteFacts(urls, ranks, page);
      duplicates.note(index, page.facts);
      const edges = distinctEdges(page, landings);
      const flags = ranks.flags[page.id]!;
      const indexable = !(flags & (FLAG.noindex | FLAG.canonicalElsewhere));
      outlinks[index] = countInlinks(edges, ranks, pageBits, indexable ? FLAG.indexableInlink : 0);
      await graph.add(index, edges);
      read++;
      // A staging site's meta tag cannot reach its PDFs, so only HTML pages show whether the whole site is noindex.
      if (!(flags & FLAG.notHtml)) {
        htmlPages++;
        if (page.facts.noindex) noindex++;
      }
      if (!(flags & FLAG.canonicalElsewhere)) {
        for (const edge of edges) linkedFromCanonical[edge >>> 1] = FLAG.indexableInlink;
      }
    }
    yield (progress * read) / Math.max(graph.pages.length, 1);
  }

  // Only now is it known whether noindex counts against the pages that link.
  const whollyNoindex = isWhollyNoindex(crawl, ranks, htmlPages, noindex);
  if (whollyNoindex) for (let id = 0; id < urls.size; id++) ranks.flags[id]! |= linkedFromCanonical[id]!;
  return { outlinks, whollyNoindex };
}

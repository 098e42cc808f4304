import { FLAG, type Ranks } from "../model/ranks";
import type { GatheredCrawl, Job, StoredPage } from "../model/stored";
import { isUnvisited, NO_URL, type UrlIndex } from "../model/urls";
import { originOf, urlKey } from "../web/url";
import type { Duplicates } from "./duplicates";
import type { LinkGraph } from "./graph";
import { HTML, pageMediaType } from "./media-type";

type Page = StoredPage<"edges" | "facts" | "response">;

export interface Gathered {
  /** How many followed links to other pages each page has, by page index. */
  outlinks: Uint32Array;
  whollyNoindex: boolean;
}

/** The URL at which a link ends after redirects. A loop ends at its first URL, which thus keeps its inlinks. */
export function linkDestination(urls: UrlIndex, id: number): number {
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
  // A canonical that is another spelling of the page's URL names the page itself, unless fetching it showed otherwise.
  const untested = named === NO_URL || isUnvisited(urls.state(named));
  const isSelf = untested ? urlKey(facts.canonical) === urlKey(url) : urls.final(named) === id;
  if (!isSelf) ranks.flags[id]! |= FLAG.canonicalElsewhere;
}

/** A page's edges, sorted, with one for each destination. An edge is followed if any link to that destination is. */
function distinctEdges({ id, edges, facts }: Page, destinations: Uint32Array): Uint32Array {
  const folded = new Uint32Array(edges.length);
  const nofollow = Number(facts.nofollow);
  for (let at = 0; at < edges.length; at++) {
    folded[at] = (destinations[edges[at]! >>> 1] ?? id) * 2 + ((edges[at]! & 1) | nofollow);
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

/** Adds a page's edges to their targets' inlink counts. Returns how many of the edges carry PageRank. */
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
 * Whether the whole site is noindex. That holds if every page is, or if the start page, the home page and nearly all
 * others are: a staging site's noindex often misses a few static pages. The home page matters because a live site
 * leaves it indexable even when most other pages are noindex on purpose.
 */
function isWhollyNoindex({ urls, startId }: GatheredCrawl, ranks: Ranks, pages: number, noindex: number): boolean {
  if (noindex === pages) return pages > 0;
  if (startId === NO_URL || pages < 5 || pages - noindex > Math.max(1, pages / 10)) return false;
  const home = urls.find(`${originOf(urls.url(startId))}/`);
  return [startId, home].every((id) => id !== NO_URL && ranks.flags[linkDestination(urls, id)]! & FLAG.noindex);
}

/**
 * Reads the stored pages once. It fills the link graph, and the columns of `ranks` that need only one page at a time.
 */
export async function* gather(
  crawl: GatheredCrawl,
  ranks: Ranks,
  graph: LinkGraph,
  duplicates: Duplicates,
  progress: number,
): Job<Gathered> {
  const { urls } = crawl;
  const destinations = new Uint32Array(urls.size).map((_, id) => linkDestination(urls, id));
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
      const edges = distinctEdges(page, destinations);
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

  // On a wholly noindex site, a link from a noindex page counts as indexable. That is known only after the last page.
  const whollyNoindex = isWhollyNoindex(crawl, ranks, htmlPages, noindex);
  if (whollyNoindex) for (let id = 0; id < urls.size; id++) ranks.flags[id]! |= linkedFromCanonical[id]!;
  return { outlinks, whollyNoindex };
}

import { FLAG, NO_DEPTH, ORPHAN_KINDS, type Ranks, type SiteShape } from "../model/ranks";
import type { ChunkStore, GatheredCrawl, Job, StoredCrawl } from "../model/stored";
import { isPage, NO_URL } from "../model/urls";
import { isLegalPage } from "../page/type/legal";
import { takenBy } from "./copies";
import { findDepths } from "./depth";
import { Duplicates } from "./duplicates";
import { gatherFacts, gatherLinks, linkDestination } from "./gather";
import { LinkGraph } from "./graph";
import { storeInlinks } from "./inlinks";
import { isListed } from "./listing";
import { isOrphan, orphanKind } from "./orphans";
import { findPageRank } from "./pagerank";
import { prioritySteps } from "./priority";

export { inlinksOf } from "./inlinks";

const PAGES_PER_STEP = 10_000;

function emptyRanks(size: number): Ranks {
  return {
    depth: new Int32Array(size),
    pageRank: new Float32Array(size),
    priority: new Uint8Array(size),
    inlinks: new Uint32Array(size),
    followedInlinks: new Uint32Array(size),
    duplicateOf: new Int32Array(size).fill(NO_URL),
    canonical: new Int32Array(size).fill(NO_URL),
    orphan: new Uint8Array(size),
    wordCount: new Uint32Array(size),
    linkRows: new Uint16Array(size),
    imageRows: new Uint16Array(size),
    flags: new Uint8Array(size),
    pageType: new Uint8Array(size),
    sitemapReason: new Uint8Array(size),
  };
}

/** Lists the pages and the start URLs, and flags the URLs that the sitemap lists or redirects to. */
function findPagesAndStarts({ urls, startId }: GatheredCrawl, ranks: Ranks): { pages: Uint32Array; starts: number[] } {
  const pages: number[] = [];
  const starts = new Set<number>();
  for (let id = 0; id < urls.size; id++) {
    if (isPage(urls.state(id))) pages.push(id);
    if (id === startId || urls.origin(id) === "start") starts.add(linkDestination(urls, id));
    if (urls.sitemapEntry(id)) ranks.flags[linkDestination(urls, id)]! |= FLAG.inSitemap;
  }
  return { pages: Uint32Array.from(pages), starts: [...starts] };
}

function depthShape(pages: Uint32Array, depth: Int32Array): Pick<SiteShape, "depths" | "medianDepth"> {
  const known = Int32Array.from(pages, (id) => depth[id]!)
    .filter((one) => one !== NO_DEPTH)
    .sort();
  const depths = new Array<number>((known.at(-1) ?? NO_DEPTH) + 1).fill(0);
  for (const one of known) depths[one]!++;
  return { depths, medianDepth: known[known.length >>> 1] ?? 1 };
}

/** Sets a page's orphan kind and priority, and adds it to the site's counts. */
function finishPage(crawl: StoredCrawl, id: number, isTranslation: boolean): void {
  const { ranks, shape } = crawl;
  if (crawl.complete) ranks.orphan[id] = ORPHAN_KINDS.indexOf(orphanKind(crawl, id, isTranslation));
  ranks.priority[id] = Math.round(prioritySteps(crawl, id).at(-1)!.value * 10);
  if (ranks.flags[id]! & FLAG.noindex) shape.noindex++;
  if (ranks.duplicateOf[id] !== NO_URL) shape.duplicates++;
  if (isOrphan(ranks, id)) shape.orphans++;
  if (isListed(id, ranks, shape)) shape.listed++;
}

async function* eachPage(pages: Uint32Array, progress: number, act: (id: number) => void): Job<void> {
  for (let from = 0; from < pages.length; from += PAGES_PER_STEP) {
    if (from) yield progress;
    pages.subarray(from, from + PAGES_PER_STEP).forEach(act);
  }
}

/** Works out depth, duplicates, PageRank, orphans and priority, and stores the reversed graph. */
export async function* rankCrawl(
  crawl: GatheredCrawl,
  chunks: ChunkStore,
  graphMemoryBytes?: number,
): Job<{ ranks: Ranks; shape: SiteShape }> {
  const { urls, startId } = crawl;
  const ranks = emptyRanks(urls.size);
  const { pages, starts: seeds } = findPagesAndStarts(crawl, ranks);
  const graph = new LinkGraph(pages, chunks, graphMemoryBytes);
  const duplicates = new Duplicates(urls, pages);
  const facts = yield* gatherFacts(crawl, ranks, graph, duplicates, 0.25);
  const flow = yield* gatherLinks(crawl, ranks, graph, facts, [0.25, 0.4]);
  const { whollyNoindex } = facts;
  const starts = [...new Set([...seeds, ...seeds.map((id) => takenBy(urls, ranks, id))])].filter((id) => id !== NO_URL);

  yield* findDepths(graph, starts, "followed", ranks.depth, 0.41);
  for (let id = 0; id < urls.size; id++) if (ranks.depth[id] !== NO_DEPTH) ranks.flags[id]! |= FLAG.followable;
  yield* findDepths(graph, starts, "all", ranks.depth, 0.43);
  yield* findPageRank(graph, flow, ranks.pageRank, [0.45, 0.85]);
  yield* storeInlinks(graph, urls.size, chunks, 0.85);

  yield* eachPage(pages, 0.92, (id) => {
    if (isLegalPage(urls.url(id))) ranks.flags[id]! |= FLAG.legal;
  });
  duplicates.mark(ranks, startId === NO_URL ? startId : linkDestination(urls, startId), whollyNoindex);

  const counts = { pages: pages.length, noindex: 0, duplicates: 0, listed: 0, orphans: 0 };
  const shape: SiteShape = { ...depthShape(pages, ranks.depth), whollyNoindex, rows: facts.rows, ...counts };
  const ranked: StoredCrawl = { ...crawl, ranks, shape };
  yield* eachPage(pages, 0.96, (id) => finishPage(ranked, id, duplicates.isTranslation(id)));
  return { ranks, shape };
}

import { narrowed, type WholeNumbers } from "../model/columns";
import { FLAG, NO_DEPTH, ORPHAN_KINDS, type Ranks, type SiteShape } from "../model/ranks";
import type { ChunkStore, GatheredCrawl, Job, StoredCrawl } from "../model/stored";
import { isPage, NO_URL } from "../model/urls";
import { isLegalPage } from "../page/type/legal";
import { takenBy } from "./copies";
import { findDepths } from "./depth";
import { Duplicates } from "./duplicates";
import { gatherFacts, gatherLinks, linkDestination } from "./gather";
import { LinkGraph } from "./graph";
import { countInlinks, storeInlinks } from "./inlinks";
import { isListed } from "./listing";
import { isOrphan, orphanKind } from "./orphans";
import { findPageRank } from "./pagerank";
import { prioritySteps } from "./priority";
import { Spill, spillBytes } from "./spill";

export { inlinksOf } from "./inlinks";

const PAGES_PER_STEP = 10_000;

/** Only the columns that `gatherFacts` fills have room yet. A million URLs leave no memory for the others until later. */
function firstRanks(size: number): Ranks {
  const later = new Uint8Array();
  return {
    depth: later,
    pageRank: new Float32Array(),
    priority: later,
    inlinks: later,
    followedInlinks: later,
    duplicateOf: later,
    canonical: new Int32Array(size).fill(NO_URL),
    orphan: later,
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

/** Fills the depths, and flags the URLs that followed links lead to. */
async function* fillDepths(graph: LinkGraph, starts: number[], ranks: Ranks): Job<void> {
  const depth = new Int32Array(ranks.flags.length);
  yield* findDepths(graph, starts, "followed", depth, 0.41);
  for (let id = 0; id < depth.length; id++) if (depth[id] !== NO_DEPTH) ranks.flags[id]! |= FLAG.followable;
  yield* findDepths(graph, starts, "all", depth, 0.43);
  ranks.depth = narrowed(depth);
}

function depthShape(pages: Uint32Array, depth: WholeNumbers): Pick<SiteShape, "depths" | "medianDepth"> {
  const counts: number[] = [];
  for (const id of pages) if (depth[id] !== NO_DEPTH) counts[depth[id]!] = (counts[depth[id]!] ?? 0) + 1;
  const depths = Array.from(counts, (count = 0) => count);
  const half = depths.reduce((sum, count) => sum + count, 0) >>> 1;
  let medianDepth = 0;
  for (let upTo = depths[0]!; upTo <= half; upTo += depths[medianDepth]!) medianDepth++;
  return { depths, medianDepth: depths.length > 0 ? medianDepth : 1 };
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
  graphMemoryBytes = spillBytes(crawl.urls.size),
): Job<{ ranks: Ranks; shape: SiteShape }> {
  const { urls, startId } = crawl;
  const ranks = firstRanks(urls.size);
  const { pages, starts: seeds } = findPagesAndStarts(crawl, ranks);
  const graph = new LinkGraph(pages, new Spill(chunks, graphMemoryBytes));
  const duplicates = new Duplicates(urls, pages);
  const facts = yield* gatherFacts(crawl, ranks, graph, duplicates, 0.25);
  for (const name of ["canonical", "wordCount", "linkRows", "imageRows"] as const) ranks[name] = narrowed(ranks[name]);
  urls.dropIndex?.();
  const flow = yield* gatherLinks(crawl, ranks, graph, facts, [0.25, 0.4]);
  const { whollyNoindex } = facts;
  const starts = [...new Set([...seeds, ...seeds.map((id) => takenBy(urls, ranks, id))])].filter((id) => id !== NO_URL);

  // In this order, each step's working memory is freed before the columns of the later ones are made.
  yield* fillDepths(graph, starts, ranks);
  yield* eachPage(pages, 0.44, (id) => {
    if (isLegalPage(urls.url(id))) ranks.flags[id]! |= FLAG.legal;
  });
  duplicates.mark(ranks, startId === NO_URL ? startId : linkDestination(urls, startId), whollyNoindex);
  yield* storeInlinks(graph, urls.size, chunks, 0.45);
  ranks.pageRank = yield* findPageRank(graph, flow, [0.6, 0.92]);
  yield* countInlinks(graph, ranks, whollyNoindex, 0.92);
  ranks.orphan = new Uint8Array(urls.size);
  ranks.priority = new Uint8Array(urls.size);

  const counts = { pages: pages.length, noindex: 0, duplicates: 0, listed: 0, orphans: 0 };
  const shape: SiteShape = { ...depthShape(pages, ranks.depth), whollyNoindex, rows: facts.rows, ...counts };
  const ranked: StoredCrawl = { ...crawl, ranks, shape };
  yield* eachPage(pages, 0.96, (id) => finishPage(ranked, id, duplicates.isTranslation(id)));
  return { ranks, shape };
}

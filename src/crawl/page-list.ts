import type { EngineTools } from "../engine/engine";
import { openedBytes } from "../memory/shares";
import { hash53 } from "../model/hash";
import { isPage } from "../model/urls";
import type { FrozenParts } from "../model/word-counts";
import { Chunks } from "../store/chunks";
import { type CrawlRow, listCrawls } from "../store/crawls";
import type { D1CrawlStore } from "../store/d1-crawl-store";
import { clearPageList, loadPageList, putPageList } from "../store/dictionary";
import { UrlTable } from "../store/url-table";
import { urlKey } from "../web/url";

type Tools = Pick<EngineTools, "budget" | "reserveMemory">;

const MOST_CRAWLS = 20;

const hashOf = (url: string): number => hash53(urlKey(url));

/** The pages of a project's crawls, and the redirects that lead to them, as sorted hashes. */
async function collect(db: D1Database, project: string, { budget, reserveMemory }: Tools): Promise<Float64Array> {
  let hashes = new Float64Array();
  for (const crawl of await listCrawls(db, { project }, MOST_CRAWLS)) {
    if (!crawl.summary) continue;
    await budget.step();
    reserveMemory(openedBytes(crawl));
    const urls = await UrlTable.load(new Chunks(db, crawl.no));
    const more = new Float64Array(hashes.length + urls.size);
    more.set(hashes);
    let size = hashes.length;
    for (let id = 0; id < urls.size; id++) {
      const state = urls.state(id);
      if (isPage(state) || state === "redirect" || state === "alias") more[size++] = hashOf(urls.requestUrl(id));
    }
    hashes = more
      .subarray(0, size)
      .sort()
      .filter((hash, at, sorted) => hash !== sorted[at - 1]);
  }
  return hashes;
}

function includes(sorted: Float64Array, hash: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < hash) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === hash;
}

/**
 * Whether a URL is on the project's page list, or null where that is not frozen. The first frozen crawl stores the
 * list, so that it outlives the crawls that it came from.
 */
export async function openPageList(
  store: D1CrawlStore,
  row: CrawlRow,
  tools: Tools,
): Promise<((url: string) => boolean) | null> {
  const { db } = store;
  if (row.project === null || row.cancelled) return null;
  if (!(await store.load<FrozenParts>("frozen"))?.pagesFrozen) {
    store.stage(clearPageList(db, row.project));
    return null;
  }
  let hashes = await loadPageList(db, row.project);
  if (hashes.length === 0) {
    hashes = await collect(db, row.project, tools);
    store.stage(...putPageList(db, row.project, hashes));
  }
  return (url) => includes(hashes, hashOf(url));
}

import { hash53 } from "../../model/hash";
import { isPage } from "../../model/urls";
import type { FrozenParts } from "../../model/word-counts";
import { Chunks } from "../../store/chunks";
import { listCrawls } from "../../store/crawls";
import { clearPageList, loadPageList, putPageList } from "../../store/dictionary";
import { UrlTable } from "../../store/url-table";
import { urlKey } from "../../web/url";
import type { Work } from "../gathering";
import { openedBytes } from "../memory";

const MOST_CRAWLS = 20;

const hashOf = (url: string): number => hash53(urlKey(url));

/** The pages of a project's crawls, and the redirects that lead to them, as sorted hashes. */
async function collect({ env, row, slice, reserve }: Work, project: string): Promise<Float64Array> {
  let hashes = new Float64Array();
  for (const crawl of await listCrawls(env.DB, { project }, MOST_CRAWLS)) {
    if (!crawl.summary || crawl.no === row.no) continue;
    await slice.step();
    reserve(openedBytes(crawl));
    const urls = await UrlTable.load(new Chunks(env.DB, crawl.no));
    const more = new Float64Array(hashes.length + urls.size);
    more.set(hashes);
    let size = hashes.length;
    for (let id = 0; id < urls.size; id++) {
      const state = urls.state(id);
      if (isPage(state) || state === "redirect" || state === "alias") more[size++] = hashOf(urls.written(id));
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
export async function openPageList(work: Work): Promise<((url: string) => boolean) | null> {
  const { env, row, ledger } = work;
  if (row.project === null || row.cancelled) return null;
  if (!(await ledger.chunks.json<FrozenParts>("frozen"))?.pagesFrozen) {
    ledger.stage(clearPageList(env.DB, row.project));
    return null;
  }
  let hashes = await loadPageList(env.DB, row.project);
  if (hashes.length === 0) {
    hashes = await collect(work, row.project);
    ledger.stage(...putPageList(env.DB, row.project, hashes));
  }
  return (url) => includes(hashes, hashOf(url));
}

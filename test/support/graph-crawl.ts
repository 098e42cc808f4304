import { rankCrawl } from "../../src/analysis/rank";
import { NO_URL } from "../../src/model/urls";
import { urlKey } from "../../src/web/url";

export const S = "https://site.test";

export function memoryChunks() {
  const stored = new Map();
  const store = {
    stored,
    reads: 0,
    async put(name, index, bytes) {
      if (bytes.length > 1024 * 1024) throw new Error("A chunk is over 1 MB.");
      stored.set(`${name}/${index}`, bytes.slice());
    },
    async get(name, index) {
      store.reads++;
      return stored.get(`${name}/${index}`) ?? null;
    },
  };
  return store;
}

/**
 * A gathered crawl from `{ path: { links, to, state, origin, sitemap, ...facts } }`, with ids in the order given.
 * A link that starts with `!` is nofollow, and `to` makes a redirect.
 */
export function graphCrawl(site, more = {}) {
  const paths = Object.keys(site);
  const ids = new Map(paths.map((path, id) => [S + path, id]));
  const keys = new Map(paths.map((path, id) => [urlKey(S + path), id]));
  const at = (id) => site[paths[id]];
  const urls = {
    size: paths.length,
    url: (id) => S + paths[id],
    find: (url) => ids.get(url) ?? keys.get(urlKey(url)) ?? NO_URL,
    state: (id) => at(id).state ?? (at(id).to ? "redirect" : "page"),
    status: () => 200,
    detail: (id) => at(id).detail ?? {},
    origin: (id) => at(id).origin ?? "link",
    sitemapEntry: (id) => (at(id).sitemap ? { priority: null, lastmod: null, ...at(id).sitemap } : null),
    final(id, hops = 0) {
      if (hops > 20) return NO_URL;
      return at(id).to ? urls.final(ids.get(S + at(id).to), hops + 1) : id;
    },
  };
  const blank = { counts: { h1: 0, h2: 0, h3: 0 }, wordCount: 0, textRatio: 0, alternates: [], canonical: null };
  const facts = (id) => ({ ...blank, textHash: null, lastModified: null, modified: null, ...at(id) });
  const edge = (link) => (link[0] === "!" ? ids.get(S + link.slice(1)) * 2 + 1 : ids.get(S + link) * 2);
  async function* pages() {
    for (let id = 0; id < paths.length; id++) {
      if (urls.state(id) !== "page" && urls.state(id) !== "needs-javascript") continue;
      const response = { headers: {} };
      yield [{ id, url: urls.url(id), response, facts: facts(id), edges: Uint32Array.from(at(id).links ?? [], edge) }];
    }
  }
  const startId = ids.get(`${S}/`) ?? NO_URL;
  const startedAt = "2026-06-01T12:00:00Z";
  return { options: { mode: "links" }, startedAt, startId, complete: true, urls, pages, facts, paths, ...more };
}

/** Ranks a crawl. `column(name)` gives a column of the ranks by path. */
export async function ranked(crawl, memoryBytes?) {
  const chunks = memoryChunks();
  const job = rankCrawl(crawl, chunks, memoryBytes);
  const progress = [];
  let step = await job.next();
  for (; !step.done; step = await job.next()) progress.push(step.value);
  const column = (name) => Object.fromEntries(crawl.paths.map((path, id) => [path, step.value.ranks[name][id]]));
  return { ...crawl, ...step.value, chunks, progress, column, id: (path) => crawl.paths.indexOf(path) };
}

export const rankedSite = (site, more?) => ranked(graphCrawl(site, more));

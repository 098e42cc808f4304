import fc from "fast-check";
import { expect, test } from "vitest";
import { inlinksOf } from "../../../src/analysis/rank";
import { hash32 } from "../../../src/model/hash";
import { FLAG } from "../../../src/model/ranks";
import { graphCrawl, ranked, rankedSite } from "../../support/graph-crawl";

test("depth is the shortest path, through redirects and nofollow, to any URL", async () => {
  const crawl = await rankedSite({
    "/deep": { links: ["/gone", "/loop"] },
    "/a": { links: ["/b"] },
    "/b": { links: ["/deep"] },
    "/": { links: ["/a", "!/old", "/", "/a"] },
    "/old": { to: "/b" },
    "/gone": { state: "error" },
    "/loop": { to: "/loop" },
    "/listed": { origin: "list", links: ["/a", "/hidden"] },
    "/hidden": {},
    "/second": { origin: "start", links: ["!/shy"] },
    "/shy": {},
  });
  expect(Object.values(crawl.column("depth"))).toEqual([2, 1, 1, 0, -1, 3, 3, -1, -1, 0, 1]);
  expect(crawl.column("inlinks")).toMatchObject({ "/": 0, "/a": 2, "/b": 2, "/old": 0, "/gone": 1, "/loop": 1 });
  expect(crawl.column("followedInlinks")["/b"]).toBe(1);
  expect(crawl.column("flags")).toMatchObject({
    "/a": FLAG.followable | FLAG.indexableInlink,
    "/shy": FLAG.nofollowInlink | FLAG.indexableInlink,
  });
  expect(crawl.shape).toMatchObject({ pages: 8, depths: [2, 3, 1], medianDepth: 1 });
  expect(await inlinksOf(crawl.id("/b"), crawl.chunks)).toEqual([crawl.id("/a"), crawl.id("/")]);
  expect([...crawl.chunks.stored.keys()]).toEqual(["inlinks/0"]);
});

test("PageRank counts distinct followed links between pages, as networkx does", async () => {
  const crawl = await rankedSite({
    "/": { links: ["/a", "/a", "!/a", "/old", "/", "/gone", "!/d"] },
    "/a": { links: ["/b", "/c"] },
    "/b": { links: ["/", "/old"] },
    "/c": { links: ["/d"], nofollow: true },
    "/d": { links: ["/"] },
    "/old": { to: "/b" },
    "/gone": { state: "error" },
  });
  // networkx.pagerank of /→a, /→b, a→b, a→c, b→/, d→/, scaled to 0.1–1.
  const expected = [1.0, 0.55455, 0.81978, 0.36523, 0.1, 0, 0];
  expect([...crawl.ranks.pageRank]).toEqual(expected.map((rank) => expect.closeTo(rank, 4)));
});

test("pages that all rank the same are neutral, and no pages is no error", async () => {
  const ring = await rankedSite({ "/": { links: ["/a"] }, "/a": { links: ["/b"] }, "/b": { links: ["/"] } });
  expect([...ring.ranks.pageRank]).toEqual([0.5, 0.5, 0.5]);
  const none = await rankedSite({ "/x": { state: "error" } });
  expect(none.shape).toMatchObject({ pages: 0, depths: [], whollyNoindex: false });
  expect(await inlinksOf(0, none.chunks)).toEqual([]);
});

test("no result depends on the order of ids", async () => {
  const paths = ["/", "/a", "/b", "/a/c", "/d/e", "/d/f", "/about", "/g"];
  const page = fc.record({
    links: fc.array(fc.constantFrom(...paths, "!/a", "!/g"), { maxLength: 4 }),
    to: fc.option(fc.constantFrom(...paths), { freq: 2 }).map((to) => (to?.length === 2 ? to : null)),
    textHash: fc.constantFrom(null, "x", "y"),
    noindex: fc.boolean(),
    sitemap: fc.constantFrom(null, { priority: 0.9 }),
  });
  const pages = fc.array(page, { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(pages, fc.shuffledSubarray(paths, { minLength: 8 }), async (specs, shuffled) => {
    const rank = (order) => rankedSite(Object.fromEntries(order.map((path) => [path, specs[paths.indexOf(path)]])));
    const [one, other] = [await rank(paths), await rank(shuffled)];
    for (const name of ["depth", "pageRank", "priority", "inlinks", "orphan", "flags"]) {
      expect(other.column(name)).toEqual(one.column(name));
    }
    const stays = (crawl) => paths.map((path) => crawl.paths[crawl.column("duplicateOf")[path]]);
    expect([other.shape, stays(other)]).toEqual([one.shape, stays(one)]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a graph past its memory budget gives the same ranks, and inlinks from any range", async () => {
  const paths = Array.from({ length: 20_000 }, (_, n) => (n ? `/${n}` : "/"));
  const links = paths.map((path) => Array.from({ length: 180 }, (_, n) => hash32(path, n) % paths.length));
  const crawl = graphCrawl(
    Object.fromEntries(paths.map((path, id) => [path, { links: links[id].map((to) => paths[to]) }])),
  );
  const [held, spilled] = [await ranked(crawl), await ranked(crawl, 2_000_000)];
  expect([held.chunks.stored.has("scratch/2"), spilled.chunks.stored.has("scratch/2")]).toEqual([false, true]);
  expect(spilled.ranks).toEqual(held.ranks);
  expect(spilled.progress).toEqual(spilled.progress.toSorted((a, b) => a - b));
  expect(spilled.chunks.stored.has("inlinks/8")).toBe(true);
  for (const id of [0, 1, 5000, 11_111, 19_999, 20_000]) {
    spilled.chunks.reads = 0;
    const sources = links.flatMap((targets, source) => (source !== id && targets.includes(id) ? [source] : []));
    expect(await inlinksOf(id, spilled.chunks)).toEqual(sources);
    expect(spilled.chunks.reads).toBeLessThanOrEqual(2);
  }
});

test("a long chain against the order of ids gets its depths", async () => {
  const site = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`/${n}`, { links: n ? [`/${n - 1}`] : [] }]));
  expect((await rankedSite(site, { startId: 4999 })).ranks.depth[0]).toBe(4999);
});

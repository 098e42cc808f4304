import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { api, exported, settled, start } from "../../support/api";
import { meterDatabase } from "../../support/database";
import { PAPER_SITE } from "../../support/paper-site";
import { html, links, serve } from "../../support/sites";
import { storedText } from "../../support/stored-text";

async function count(options) {
  const id = await start({ words: "discovery", ...options });
  expect((await settled(id)).reason).toBeNull();
  return { id, ...(await api(`/api/crawls/${id}/words`)) };
}

/** Segments, words, characters and Asian characters, of the classes that have any. */
const brief = (counts) =>
  Object.fromEntries(
    Object.entries(counts).flatMap(([name, amount]) => (amount.segments ? [[name, Object.values(amount)]] : [])),
  );
const byPath = ({ rows }) => Object.fromEntries(rows.map((row) => [new URL(row.url).pathname, brief(row.counts)]));

test("the counts are those worked out on paper", async () => {
  const report = await count({ url: serve(PAPER_SITE).url });
  expect(byPath(report.pages)).toEqual({
    "/": { unique: [9, 21, 93, 0], total: [9, 21, 93, 0] },
    "/ja": { unique: [3, 8, 18, 7], total: [3, 8, 18, 7] },
    "/shop/a": {
      102: [2, 2, 10, 0],
      101: [1, 3, 12, 0],
      100: [1, 3, 10, 0],
      99: [2, 5, 21, 0],
      98: [1, 4, 19, 0],
      unique: [1, 2, 9, 0],
      total: [8, 19, 81, 0],
    },
    "/shop/b": { 102: [6, 12, 52, 0], unique: [2, 4, 15, 0], total: [8, 16, 67, 0] },
  });
  expect(brief(report.site)).toEqual({
    102: [8, 14, 62, 0],
    101: [1, 3, 12, 0],
    100: [1, 3, 10, 0],
    99: [2, 5, 21, 0],
    98: [1, 4, 19, 0],
    unique: [15, 35, 135, 7],
    total: [28, 64, 259, 7],
  });
  expect(
    report.prefixes.rows.map(({ url, pages, counts }) => [new URL(url).pathname, pages, counts.total.words]),
  ).toEqual([
    ["/", 4, 64],
    ["/shop/", 2, 35],
  ]);
  expect(report).toMatchObject({ language: "en", scan: null });

  const csv = (await exported(report.id, "words-csv")).trim().split("\r\n");
  expect(csv.map((line) => line.split(",")[0])).toEqual([
    "scope",
    "site",
    "language",
    "language",
    "prefix",
    "prefix",
    ...Array(4).fill("page"),
  ]);
  expect(csv[1]).toMatch(/^site,,,28,64,259,7,15,35,135,7,1,4,19,0,/);
});

test("fetch order changes nothing", async () => {
  const site = serve(PAPER_SITE);
  const urls = Object.keys(PAPER_SITE).map((path) => site.origin + path);
  const followed = await count({ url: site.url });
  const reversed = await count({ urls: urls.toReversed() });
  expect(reversed.pages).toEqual(followed.pages);
});

test("attributes and scripts are counted as asked, and exclusions and headers apply", async () => {
  const site = serve(PAPER_SITE);
  const options = { url: site.url, exclude: ["shop|ja"], headers: { "x-key": "1" } };
  expect((await count({ ...options, wordScripts: true })).site.total.words).toBe(21 + 2);
  expect((await count({ ...options, wordAttributes: [] })).site.total.words).toBe(21 - 2);
  expect(site.requests.at(-1).headers.get("x-key")).toBe("1");
});

test("a discovery leaves no text in any table", async () => {
  const page = (name) =>
    html(
      `<h1>Zebra heading</h1><p id="zebra">Zebra prose of ${name}, which is long enough to be the main content.</p>
      <a href="/b#zebra" title="Zebra tip">Zebra anchor</a><a href="https://other.test/">Zebra outside</a><img alt="Zebra alt" src="/i.png">
      <div itemscope itemtype="https://schema.org/Thing"><span itemprop="name">Zebra item</span></div>`,
      `<title>Zebra title</title><meta name="description" content="Zebra description"><meta name="author" content="Zebra">
      <meta property="og:title" content="Zebra og"><script type="application/ld+json">{"name":"Zebra schema"}</script>`,
    );
  const site = serve({ "/": page("home"), "/b": page("b") });
  const options = { url: site.url, wordScripts: true, fields: { heading: "h1" } };
  const { id, site: counts } = await count(options);
  expect(counts.total.words).toBeGreaterThan(40);
  expect(await storedText()).not.toMatch(/zebra/i);
  const hashes = env.DB.prepare("SELECT count(*) FROM entries WHERE key >> 24 = (SELECT no FROM crawls WHERE id = ?)");
  expect(await hashes.bind(id).raw()).toEqual([[0]]);
  for (const path of ["export?format=xliff", "export?format=xliff2-new", "export?format=markdown", "search?q=zebra"]) {
    expect((await api(`/api/crawls/${id}/${path}`)).error).toMatch(/is a discovery, which stores no text/);
  }
  expect(JSON.parse(await exported(id, "json")).pages).toHaveLength(2);
  await count({ ...options, words: "scan" });
  expect(await storedText()).toMatch(/Zebra prose/);
});

test("a crawl that does not ask stores no entries, and says so", async () => {
  const rows = () => env.DB.prepare("SELECT count(*) AS n FROM entries").first("n");
  const before = await rows();
  const { error } = await count({ url: serve(PAPER_SITE).url, words: undefined });
  expect(error).toMatch(/did not count words/);
  expect(await rows()).toBe(before);
});

test("the lists are paged across their stored chunks, a page may take several rows, and the cost is within six a page", async () => {
  const paths = Array.from({ length: 410 }, (_, at) => `/p/${String(at).padStart(3, "0")}`);
  const site = serve((_, path) =>
    path === "/" ? html(links(...paths) + "<p>Some words".repeat(30_000)) : paths.includes(path) ? html(path) : null,
  );
  const meter = meterDatabase();
  const { id, pages } = await count({ url: site.url, maxPages: 0, words: "scan" });
  expect(meter.rowsWritten).toBeLessThanOrEqual(6 * 411);
  expect(meter.mostRowBytes).toBeLessThan(2_000_000);
  expect(pages.rows[0].counts[102].segments).toBe(29_999);
  const paged = await api(`/api/crawls/${id}/words?offset=398&limit=5`);
  expect(Object.keys(byPath(paged.pages))).toEqual(paths.slice(397, 402));
  expect(paged).toMatchObject({ pages: { total: 411 }, prefixes: { total: 2, rows: [] } });
});

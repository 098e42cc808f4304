import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { forget } from "../../../src/crawl/results/stored";
import { Chunks } from "../../../src/store/chunks";
import { compactUrlLog } from "../../../src/store/url-log";
import { FIELD } from "../../../src/store/url-rows";
import { UrlTable } from "../../../src/store/url-table";
import { api, crawl, exported } from "../../support/api";
import { article, links, serve } from "../../support/sites";

const logOf = (chunks) => Array.fromAsync(chunks.all("urls"), ({ data }) => data);
const shown = (urls) =>
  Array.from(
    { length: urls.size },
    (_, id) => `${urls.requestUrl(id)} ${urls.status(id)} ${urls.detail(id).note}`,
  ).join();

test("the URL log is whole after each step of merging it, and after a later change", async () => {
  await api("/api/webcrawl/health");
  const chunks = new Chunks(env.DB, 9000);
  const urls = new UrlTable();
  const store = (table) => env.DB.batch(table.takePatches().map((patch) => chunks.put("urls", table.patches++, patch)));
  for (let round = 0; round < 60; round++) {
    // Some rounds add no URL, and every round changes old ones.
    for (let at = 0; at < (round % 7 === 3 ? 0 : 150); at++) urls.add(`https://a.example/${round}/${at}`, "link", 0);
    for (let at = 0; at < 200; at++) {
      const detail = round % 2 ? { note: `é ${round}` } : undefined;
      urls.setState((round * 7919 + at * 31) % urls.size, "error", 400 + round, detail);
    }
    await store(urls);
  }
  const before = await logOf(chunks);

  let steps = 0;
  const commit = async (statements) => {
    await env.DB.batch(statements);
    expect(shown(await UrlTable.load(chunks))).toBe(shown(urls));
    steps++;
  };
  await Array.fromAsync(compactUrlLog(urls, chunks, commit));
  const after = await logOf(chunks);
  expect(steps).toBeGreaterThan(2);
  expect(after).toHaveLength(steps);
  expect(after.join().length).toBeLessThan(before.join().length * 0.6);

  const reloaded = await UrlTable.load(chunks);
  reloaded.setState(reloaded.add("https://a.example/late", "link", 0), "error", 500);
  await store(reloaded);
  expect(shown(await UrlTable.load(chunks))).toBe(shown(reloaded));
});

test("the fields for fetching take memory only in a table that fetches", async () => {
  await api("/api/webcrawl/health");
  const chunks = new Chunks(env.DB, 9001);
  const urls = new UrlTable();
  for (let at = 0; at < 3000; at++) urls.set(urls.add(`https://a.example/${at}`, "link", 0), FIELD.etag, at);
  await env.DB.batch(urls.takePatches().map((patch, index) => chunks.put("urls", index, patch)));
  const [fetching, finished] = [await UrlTable.load(chunks, { isFetching: true }), await UrlTable.load(chunks)];
  expect([fetching, finished].map((it) => [it.get(2999, FIELD.etag), it.target(2999), it.url(2999)])).toEqual([
    [2999, -1, "https://a.example/2999"],
    [0, -1, "https://a.example/2999"],
  ]);
  expect(finished.heldBytes).toBeLessThan(fetching.heldBytes);
  fetching.dropFetchingFields();
  expect(fetching.heldBytes).toBe(finished.heldBytes);
});

test("a finished crawl has a short URL log, and reads the same from it", async () => {
  const wide = (path) =>
    Array.from({ length: 2000 }, (_, at) => `/${"long-".repeat(100)}${path.length}-${path.slice(-12)}-${at}`);
  const site = serve((_, path) =>
    path.endsWith(".txt") || path.endsWith(".xml") ? undefined : article(path, links(...wide(path))),
  );
  const { id, summary } = await crawl(site, { maxPages: 10 });
  expect(summary.knownUrls).toBeGreaterThan(15_000);
  const { no } = await env.DB.prepare("SELECT no FROM crawls WHERE id = ?").bind(id).first();
  const indexes = await Array.fromAsync(new Chunks(env.DB, no).all("urls"), ({ index }) => index);
  // Merging leaves gaps in the numbering.
  expect(indexes.length).toBeLessThanOrEqual(indexes.at(-1));

  const remembered = await exported(id, "json");
  forget();
  expect((await exported(id, "json")) === remembered).toBe(true);
});

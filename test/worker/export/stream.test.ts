import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { CHUNK_CODES } from "../../../src/store/codes";
import { api, crawl, request, results, start } from "../../support/api";
import { article, html, links, serve } from "../../support/sites";

const next = (id, cursor, wait = 20_000) =>
  api(`/api/crawls/${id}/stream?${new URLSearchParams({ wait, ...(cursor && { cursor }) })}`);

async function readOn(id, cursor) {
  const pages = [];
  for (let batch = await next(id, cursor); !batch.isDone; batch = await next(id, batch.cursor)) {
    expect(batch.error).toBeUndefined();
    pages.push(...batch.items);
  }
  return pages;
}

const pathsOf = (pages) => pages.map(({ url }) => new URL(url).pathname);

function flatSite(pages, more = {}) {
  const paths = Array.from({ length: pages }, (_, at) => `/p${at}`);
  const routes = Object.fromEntries(paths.map((path) => [path, article(path)]));
  return serve({ "/": article("home", links(...paths, "https://elsewhere.test/")), ...routes, ...more });
}

test("pages arrive while the crawl runs, each once, also across a pause", async () => {
  const { promise: gate, resolve: open } = Promise.withResolvers();
  const site = flatSite(450, { "/p0": () => gate.then(() => article("slow")) });
  const id = await start({ url: site.url });
  const first = await next(id);
  expect([pathsOf(first.items), first.isDone]).toEqual([["/"], false]);
  expect(await next(id, first.cursor, 0)).toMatchObject({ items: [], cursor: first.cursor, isDone: false });

  await api(`/api/crawls/${id}/pause`, { method: "POST" });
  expect(await next(id, first.cursor)).toMatchObject({ items: [], isDone: true });
  open();
  await api(`/api/crawls/${id}/resume`, { method: "POST" });
  const streamed = [...first.items, ...(await readOn(id, first.cursor))];

  const { pages, paths } = await results(id);
  expect(paths).toHaveLength(451);
  expect(pathsOf(streamed)).toEqual(paths);
  expect(pages).toMatchObject(streamed);
  expect(await readOn(id)).toEqual(streamed);
});

test("a page whose scripts were not run says that it needs them", async () => {
  const { id } = await crawl(flatSite(1, { "/p0": html('<div id="root"></div><script src="/app.js"></script>') }));
  expect(await readOn(id)).toMatchObject([
    { state: "page", rendered: false },
    { state: "needs-javascript", rendered: false },
  ]);
});

test("a page with a low id that arrives late is not missed", async () => {
  const { promise: gate, resolve: open } = Promise.withResolvers();
  const slow = serve({ "/": () => gate.then(() => article("slow")) });
  const [home, quick] = [serve({ "/": article("home") }), serve({ "/": article("quick") })];
  const id = await start({ urls: [home.url, slow.url, quick.url] });
  const seen = [];
  let batch = { cursor: "" };
  while (seen.length < 2) {
    batch = await next(id, batch.cursor);
    seen.push(...batch.items);
  }
  open();
  expect((await readOn(id, batch.cursor)).map(({ title }) => title)).toEqual(["slow"]);
});

test("a crawl that recorded no order, as an import or one of format 1, streams whole", async () => {
  const { id, paths } = await crawl(flatSite(210));
  await env.DB.prepare("DELETE FROM chunks WHERE (key >> 19) & 31 = ?").bind(CHUNK_CODES.arrivals).run();
  expect(pathsOf(await readOn(id))).toEqual(paths);
  const bundle = await (await request(`/api/crawls/${id}/export?format=bundle`)).bytes();
  expect(await readOn((await api("/api/imports", { body: bundle })).id)).toHaveLength(211);
});

test("a cursor that is damaged, or from before the crawl was continued, is refused", async () => {
  const { id } = await crawl(flatSite(3), { maxPages: 2 });
  const { cursor } = await next(id);
  expect(await next(id, "1-999999-0")).toMatchObject({ code: "invalid" });
  await api(`/api/crawls/${id}/resume`, { body: { maxPages: 9 } });
  await results(id);
  expect(await next(id, cursor)).toMatchObject({ code: "conflict", error: expect.stringContaining("continued") });
  expect(await readOn(id)).toHaveLength(4);
});

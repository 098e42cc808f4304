import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../../src/model/limits";
import { Crawl } from "../../../src/objects/crawl";
import { api, crawl, request, settled, start } from "../../support/api";
import { meterDatabase } from "../../support/database";
import { article, links, redirect, serve } from "../../support/sites";

const encode = (text) => new TextEncoder().encode(text);

function wideSite() {
  const site = serve((_, path) => {
    const n = path === "/" ? 0 : Number(/^\/p(\d+)$/.exec(path)?.[1]);
    if (path === "/sitemap.xml")
      return `<urlset>${Array.from({ length: 50_000 }, (_, k) => `<url><loc>${site.url}p${k + 1}</loc></url>`).join("")}</urlset>`;
    if (path.startsWith("/old")) return redirect(`/p${path.slice(4)}`);
    return Number.isNaN(n)
      ? undefined
      : article(path, links(`/old${n * 20 + 1}`, ...Array.from({ length: 19 }, (_, k) => `/p${n * 20 + k + 2}`)));
  });
  return site;
}

test("each alarm stays inside the Free plan's limits, and a page costs at most six rows", async () => {
  const site = wideSite();
  await api("/api/webcrawl/health");
  const meter = meterDatabase();
  const marks = [];
  const { alarm } = Crawl.prototype;
  const spy = vi.spyOn(Crawl.prototype, "alarm").mockImplementation(function () {
    marks.push([site.requests.length, meter.calls]);
    return alarm.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  const { id, summary } = await settled(await start({ url: site.url, maxPages: 250 }));
  marks.push([site.requests.length, meter.calls]);

  expect(summary).toMatchObject({ fetchedPages: 250, truncated: true });
  expect(summary.knownUrls).toBeGreaterThan(50_000);
  expect(marks.length).toBeGreaterThan(5);
  const most = (column) => Math.max(...marks.slice(1).map((mark, at) => mark[column] - marks[at][column]));
  expect(most(0)).toBeLessThanOrEqual(50);
  expect(most(1)).toBeLessThanOrEqual(1000);
  expect(meter.mostParameters).toBeLessThanOrEqual(100);
  expect(meter.mostRowBytes).toBeLessThan(2_000_000);
  expect(meter.rowsWritten).toBeGreaterThan(500);
  expect(meter.rowsWritten).toBeLessThanOrEqual(6 * 250);

  meter.rowsRead = 0;
  await api(`/api/crawls/${id}`);
  expect(meter.rowsRead).toBeLessThan(10);
});

test("rows read grow in step with the pages", async () => {
  await api("/api/webcrawl/health");
  const meter = meterDatabase();
  const rowsAPage = async (maxPages) => {
    meter.rowsRead = 0;
    await settled(await start({ url: wideSite().url, maxPages, ignoreSitemaps: true }));
    return meter.rowsRead / maxPages;
  };
  const [few, many] = [await rowsAPage(100), await rowsAPage(500)];
  expect(many).toBeGreaterThan(1);
  expect(many).toBeLessThan(few * 1.2);
});

test("an endless body is cut, a dripping one times out, and the crawl goes on", async () => {
  const filler = encode(`<!-- ${"x".repeat(60_000)} -->`);
  const site = serve({
    "/": article("home", links("/endless", `/${"long".repeat(LIMITS.urlLength)}`, "/after")),
    "/endless": () =>
      new ReadableStream({
        type: "bytes",
        start: (body) => body.enqueue(encode(article("endless"))),
        pull: (body) => body.enqueue(filler.slice()),
      }),
    "/drip": (request) =>
      new ReadableStream({
        type: "bytes",
        pull: (body) =>
          scheduler
            .wait(50)
            .then(() => (request.signal.aborted ? body.error(new Error("aborted")) : body.enqueue(encode(" ")))),
      }),
    "/after": article("after"),
  });
  const result = await crawl(site, { timeoutMs: 120_000 });
  expect(result.paths).toEqual(["/", "/endless", "/after"]);
  expect(result.page("/endless")).toMatchObject({
    bytes: LIMITS.pageBytes,
    cut: [expect.stringContaining("first 8 MB")],
  });
  expect(result.page("/").cut).toHaveLength(1);

  site.routes["/"] = article("home", links("/drip", "/after"));
  const hurried = await crawl(site, { timeoutMs: 2000 });
  expect(hurried.paths).toEqual(["/", "/after"]);
  expect(hurried.other("/drip")).toMatchObject({ reason: "failed", cause: "timeout" });
});

test("sitemap indexes that nest for ever end", async () => {
  const site = serve((_, path) => {
    const n = path === "/sitemap.xml" ? 0 : Number(/^\/map(\d+)/.exec(path)?.[1]);
    return path === "/"
      ? article("home")
      : Number.isNaN(n)
        ? undefined
        : `<sitemapindex><sitemap><loc>${site.url}map${n + 1}.xml</loc></sitemap></sitemapindex>`;
  });
  await crawl(site);
  expect(site.requests.filter((it) => it.path.startsWith("/map"))).toHaveLength(LIMITS.sitemapNesting);
});

test("a pattern that would backtrack for ever does not stall the crawl", async () => {
  const path = `/${"a".repeat(2000)}!`;
  const site = serve({ "/": article("home", links(path)), [path]: article("a") });
  expect((await crawl(site, { exclude: ["(a+)+$"] })).paths).toEqual(["/", path]);
});

test("a request body past the limit is refused", async () => {
  const answer = await request("/api/crawls", { body: "x".repeat(LIMITS.requestBytes + 1) });
  expect([answer.status, (await answer.json()).code]).toEqual([413, "too-large"]);
});

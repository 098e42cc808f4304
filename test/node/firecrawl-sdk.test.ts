import { execFile } from "node:child_process";
import { promisify } from "node:util";
import Firecrawl from "@mendable/firecrawl-js";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startServer } from "../support/local";
import { html, serveSite } from "../support/server";

const ITEMS = Array.from({ length: 120 }, (_, at) => `/shop/item-${at}`);
const anchors = (paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(" ");
const pathsOf = (documents) => documents.map(({ metadata }) => new URL(metadata.sourceURL).pathname);

let [firecrawl, server, site, at] = [];
beforeAll(async () => {
  site = await serveSite((request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/robots.txt") return new Response("User-agent: *\nDisallow: /shop/closed");
    if (pathname === "/") return html(`<title>Home</title><h1>Home</h1><p>Read <b>on</b>. ${anchors(["/about"])}`);
    if (pathname === "/shop/") return html(anchors([...ITEMS, "/shop/gone", "/shop/closed", "/about"]));
    if (pathname !== "/about" && !ITEMS.includes(pathname)) return new Response("No", { status: 404 });
    return html(`<title>${pathname}</title><p>All about ${pathname}. ${anchors(["/"])}`);
  });
  at = (path) => new URL(path, site.origin).href;
  server = await startServer();
  firecrawl = new Firecrawl({ apiUrl: server.url, apiKey: server.token });
});
afterAll(() => site.close());

it("is told that a private address needs a token when it has no key", async () => {
  const keyless = new Firecrawl({ apiUrl: server.url, apiKey: "" });
  await expect(keyless.scrape(at("/"))).rejects.toThrow("needs a token");
});

it("scrapes, maps and crawls", async () => {
  const document = await firecrawl.scrape(at("/"), { formats: ["markdown", "links"] });
  expect(document).toMatchObject({ links: [at("/about")], metadata: { title: "Home", statusCode: 200 } });
  expect(document.markdown).toContain("Read **on**.");
  expect((await firecrawl.map(at("/"))).links).toEqual([
    { url: at("/"), title: "Home" },
    { url: at("/about"), title: "/about" },
  ]);
  expect(pathsOf((await firecrawl.crawl(at("/"), { pollInterval: 1 })).data)).toEqual(["/", "/about"]);
});

it("gives a 404 as a document, and throws for a screenshot", async () => {
  expect((await firecrawl.scrape(at("/gone"))).metadata).toMatchObject({ statusCode: 404, error: "Not Found" });
  await expect(firecrawl.scrape(at("/"), { formats: ["screenshot"] })).rejects.toThrow(/format screenshot/);
});

it("crawls through several status pages, and lists the errors", async () => {
  const job = await firecrawl.crawl(at("/shop/"), {
    delay: 0,
    pollInterval: 1,
    scrapeOptions: { formats: ["markdown", "links"] },
  });
  expect(job).toMatchObject({ status: "completed", completed: 122, total: 122 });
  expect(pathsOf(job.data)).toEqual(["/shop/", ...ITEMS, "/shop/gone"]);
  expect(job.data[120]).toMatchObject({ markdown: expect.stringContaining("item-119"), links: [at("/")] });
  expect(await firecrawl.getCrawlErrors(job.id)).toMatchObject({
    errors: [{ url: at("/shop/gone"), error: "HTTP 404" }],
    robotsBlocked: [at("/shop/closed")],
  });
  expect(await firecrawl.cancelCrawl(job.id)).toBe(false);
});

it("cancels a crawl", async () => {
  const { id } = await firecrawl.startCrawl(at("/shop/"), { delay: 60 });
  expect((await firecrawl.getActiveCrawls()).crawls.map((crawl) => crawl.id)).toEqual([id]);
  expect(await firecrawl.cancelCrawl(id)).toBe(true);
  expect((await firecrawl.getCrawlStatus(id)).status).toBe("cancelled");
  await expect(firecrawl.getCrawlStatus("unknown")).rejects.toMatchObject({ status: 404 });
});

it("scrapes a batch, which a watcher follows", async () => {
  const started = await firecrawl.startBatchScrape([at("/about"), "not a url", at("/gone"), at("/")]);
  expect(started.invalidURLs).toEqual(["not a url"]);
  const seen = [];
  await firecrawl
    .watcher(started.id, { kind: "batch", pollInterval: 1 })
    .on("document", (it) => seen.push(it))
    .start();
  expect(pathsOf(seen)).toEqual(["/about", "/", "/gone"]);
  expect((await firecrawl.getBatchScrapeErrors(started.id)).errors).toHaveLength(1);
  const job = await firecrawl.batchScrape([at("/about")], { options: { formats: ["links"] }, pollInterval: 1 });
  expect(job.data).toEqual([{ url: at("/about"), links: [at("/")], metadata: expect.anything() }]);
});

it("sends a watcher its documents over a WebSocket", async () => {
  const { id } = await firecrawl.startBatchScrape([at("/about")]);
  const script = `import Firecrawl from "@mendable/firecrawl-js";
    const [apiUrl, apiKey, id] = process.argv.slice(1);
    await new Firecrawl({ apiUrl, apiKey }).watcher(id, { kind: "batch" })
      .on("document", (it) => console.log(typeof WebSocket, it.metadata.title))
      .on("done", (it) => console.log(it.status, it.completed, it.data.length))
      .on("error", (it) => console.log(it.error))
      .start();`;
  const flags = ["--experimental-websocket", "--input-type=module", "-e", script];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, "--", server.url, server.token, id]);
  // After polling, the last event would hold the documents too.
  expect(stdout).toBe("function /about\ncompleted 1 0\n");
});

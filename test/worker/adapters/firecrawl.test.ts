import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Chunks } from "../../../src/store/chunks";
import { UrlTable } from "../../../src/store/url-table";
import { api, request, settled } from "../../support/api";
import { urlset, xml } from "../../support/sitemaps";
import { article, html, links, redirect, serve } from "../../support/sites";

const scrape = (url, options = {}, init = {}) => api("/v2/scrape", { ...init, body: { url, ...options } });
const pathsOf = (list) => list.map(({ url }) => url.replace(/^https:\/\/[^/]+/, ""));

async function crawl(url, options = {}) {
  const started = await api("/v2/crawl", { body: { url, delay: 0, ...options } });
  expect(started.error).toBeUndefined();
  await settled(started.id.split(".")[0]);
  return { ...started, ...(await api(`/v2/crawl/${started.id}`)) };
}
const crawled = async (url, options) => pathsOf((await crawl(url, options)).data);

/** Every page links to all of the paths. */
const mesh = (paths, origin) =>
  serve((_, path) => (["/", ...paths].includes(path) && article(path, links(...paths))) || undefined, origin);

describe("Firecrawl's scrape", () => {
  it("gives the HTML as it was sent, and cleaned", async () => {
    const main =
      '<main><p onclick="x()">1 &lt; 2<br><a href="b#c">B</a><span class="ad">Buy</span><script>x()</script></main>';
    const page = html(`<nav>Menu</nav>${main}<footer>End</footer>`, "<title>T</title>");
    const site = serve({ "/": page });
    const { data } = await scrape(site.url, { formats: ["html", "rawHtml"], excludeTags: [".ad"] });
    expect(data).toMatchObject({
      rawHtml: page,
      html: `<main><p>1 &lt; 2<br><a href="${site.url}b#c">B</a></p></main>`,
    });
    const kept = await scrape(site.url, { formats: ["html"], includeTags: ["footer"] });
    expect([kept.data.html, kept.data.rawHtml]).toEqual(["<footer>End</footer>", undefined]);
    expect((await scrape(site.url)).data).not.toHaveProperty("html");
  });

  it("gives the formats that were asked for, and the page's metadata", async () => {
    const head = `<meta name="Keywords" content="a, b"><link rel="shortcut icon" href="/i.png">
<meta property="og:site_name" content="Orchard">`;
    const body = `<img src="/a.png"><img src="data:image/gif;base64,AA" data-src="b.png"><p data-id="7">Seven</p>${links("/b")}`;
    const site = serve({ "/old": redirect("/new"), "/new": article("Apples", body, head) });
    const formats = [
      "links",
      { type: "images" },
      { type: "attributes", selectors: [{ selector: "p", attribute: "data-id" }] },
    ];
    expect((await scrape(`${site.url}old`, { formats })).data).toEqual({
      url: `${site.url}new`,
      links: [`${site.url}b`],
      images: [`${site.url}a.png`, `${site.url}b.png`],
      attributes: [{ selector: "p", attribute: "data-id", values: ["7"] }],
      metadata: {
        title: "Apples",
        language: "en",
        keywords: "a, b",
        favicon: `${site.url}i.png`,
        ogSiteName: "Orchard",
        "og:site_name": "Orchard",
        contentType: "text/html",
        sourceURL: `${site.url}old`,
        url: `${site.url}new`,
        statusCode: 200,
      },
    });
  });

  it("honours onlyMainContent, includeTags, excludeTags and headers", async () => {
    const site = serve({
      "/": article("Apples", '<p class="price">Two pounds</p>').replace("<main>", `<nav>${links("/menu")}</nav><main>`),
    });
    const markdown = async (options) => (await scrape(site.url, options)).data.markdown;
    const [main, whole, kept, dropped] = await Promise.all(
      [
        { headers: { "X-Key": "1" } },
        { onlyMainContent: false },
        { includeTags: [".price"] },
        { excludeTags: [".price"] },
      ].map(markdown),
    );
    expect([main.includes("/menu"), whole.includes("/menu"), kept]).toEqual([false, true, "Two pounds"]);
    expect([main.includes("Two pounds"), dropped.includes("Two pounds")]).toEqual([true, false]);
    expect(site.requests.filter(({ path, headers }) => path === "/" && headers.has("x-key"))).toHaveLength(1);
  });

  it("answers an HTTP error as a document, also behind a redirect", async () => {
    const site = serve({ "/old": redirect("/gone") });
    expect(await scrape(`${site.url}old`)).toMatchObject({
      success: true,
      data: { markdown: "", metadata: { statusCode: 404, error: "Not Found", sourceURL: `${site.url}old` } },
    });
  });

  it("fails for a dead host with a status that the SDK does not retry", async () => {
    serve({});
    const response = await request("/v2/scrape", { body: { url: "https://nowhere.test/" } });
    expect([response.status, (await response.json()).code]).toEqual([500, "unreachable"]);
  });

  it("warns of a page that needs JavaScript, and of what was clamped", async () => {
    const site = serve({ "/": html('<div id="root"></div><script src="/app.js"></script>') });
    const { data } = await scrape(site.url, { headers: { "x-key": "1" } }, { token: null });
    expect(data.warning).toMatch(/headers are not sent.*JavaScript/);
  });

  it("accepts what changes nothing, and names what it cannot do before it fetches", async () => {
    const site = serve({ "/": article("Home") });
    const refusals = [
      [{ formats: ["markdown", "screenshot"] }, /screenshot/],
      [{ formats: [{ type: "json", prompt: "x" }] }, /format json/],
      [{ actions: [{ type: "click", selector: "a" }] }, /"actions".*only loads pages/],
      [{ actions: [{ type: "wait", selector: "a" }] }, /"actions"/],
      [{ blockAds: false }, /"blockAds".*always blocks/],
      [{ removeBase64Images: false }, /"removeBase64Images"/],
      [{ parsers: [{ type: "pdf", maxPages: 2 }] }, /maxPages.*all the pages/],
      [{ location: { country: "DE" } }, /"location"/],
      [{ proxy: "stealth" }, /"proxy"/],
      [{ zeroDataRetention: true }, /"zeroDataRetention"/],
      [{ colour: "red" }, /"colour"/],
    ];
    for (const [options, cause] of refusals) expect((await scrape(site.url, options)).error).toMatch(cause);
    expect(site.requests).toEqual([]);
    const harmless = {
      mobile: false,
      waitFor: 100,
      proxy: "auto",
      maxAge: 0,
      actions: [],
      blockAds: true,
      origin: "x",
    };
    expect((await scrape(site.url, harmless)).success).toBe(true);
  });
});

describe("Firecrawl's crawl", () => {
  it("tries patterns on the path alone, unless regexOnFullURL is set", async () => {
    const site = mesh(["/blog/a", "/blog/b?x=1", "/shop?from=blog", "/tag/blog"], "https://blog.example.test");
    expect(await crawled(site.url, { includePaths: [".*blog.*"] })).toEqual([
      "/",
      "/blog/a",
      "/blog/b?x=1",
      "/tag/blog",
    ]);
    expect(await crawled(site.url, { includePaths: ["^/blog/b$|^/tag"] })).toEqual(["/", "/blog/b?x=1", "/tag/blog"]);
    expect(await crawled(site.url, { excludePaths: ["blog"] })).toEqual(["/", "/shop?from=blog"]);
    expect(await crawled(site.url, { excludePaths: ["\\?"], regexOnFullURL: true })).toEqual([
      "/",
      "/blog/a",
      "/tag/blog",
    ]);
    expect((await api("/v2/crawl", { body: { url: site.url, includePaths: ["*/a"] } })).error).toMatch(
      /^"\*\/a" is not/,
    );
  });

  it("keeps below the start URL unless crawlEntireDomain is set", async () => {
    const site = mesh(["/blog", "/blog/a", "/blogroll"]);
    expect(await crawled(`${site.url}blog`)).toEqual(["/blog", "/blog/a"]);
    expect(await crawled(`${site.url}blog`, { crawlEntireDomain: true })).toEqual(["/blog", "/blog/a", "/blogroll"]);
  });

  it("honours sitemap, maxDiscoveryDepth, limit, allowSubdomains and allowExternalLinks", async () => {
    const [sub, outside] = [
      serve({ "/s": article("Sub") }, "https://sub.own.test"),
      serve({ "/o": article("Outside") }),
    ];
    const site = serve(
      {
        "/": article("Home", links("/a", `${sub.url}s`, `${outside.url}o`)),
        "/a": article("Apples", links("/b")),
        "/b": article("Bananas"),
        "/listed": article("Listed"),
      },
      "https://own.test",
    );
    site.routes["/sitemap.xml"] = xml(urlset(site, ["/listed"]));
    expect(await crawled(site.url)).toEqual(["/", "/a", "/b", "/listed"]);
    expect(await crawled(site.url, { sitemap: "only" })).toEqual(["/listed"]);
    expect(await crawled(site.url, { sitemap: "skip", maxDiscoveryDepth: 1 })).toEqual(["/", "/a"]);
    expect(await crawled(site.url, { maxDiscoveryDepth: 0 })).toEqual(["/", "/listed"]);
    expect(await crawled(site.url, { limit: 1 })).toEqual(["/"]);
    expect(await crawled(site.url, { allowSubdomains: true })).toEqual(["/", "/a", "/s", "/b", "/listed"]);
    expect(await crawled(site.url, { allowExternalLinks: true })).toContain("/o");
  });

  it("fetches one URL for each path with ignoreQueryParameters, and follows a redirect that adds a query", async () => {
    const paths = ["/item?id=1", "/item?id=2", "/item", "/shut?x=1", "/shut", "/de", "/de?x=1"];
    const site = mesh([...paths, "/de?lang=de"]);
    expect(
      await crawled(site.url, { ignoreQueryParameters: true, excludePaths: ["shut\\?"], regexOnFullURL: true }),
    ).toEqual(["/", "/item?id=1", "/shut", "/de"]);
    const redirecting = serve({
      "/": article("Home", links("/de", "/de?lang=de")),
      "/de": redirect("/de?lang=de"),
      "/de?lang=de": article("Deutsch"),
    });
    expect(await crawled(redirecting.url, { ignoreQueryParameters: true })).toEqual(["/", "/de?lang=de"]);
  });

  it("pages by size and by count, through the pages and on into the HTTP errors", async () => {
    const bulk = `<!--${"x".repeat(1_500_000)}-->`;
    const site = serve({ "/": article("Home", links("/1", "/2", "/3", "/4", "/gone", "/lost")) });
    for (const name of "1234") site.routes[`/${name}`] = article(`Number ${name}`, bulk);
    const job = await crawl(site.url);
    expect(job).toMatchObject({ status: "completed", completed: 7, total: 7, next: `${job.url}?skip=4&limit=100` });
    const batches = [];
    for (let next = `${job.url}?limit=3`; next; ) {
      const answer = await api(next.replace(/^https:\/\/[^/]+/, ""));
      batches.push(pathsOf(answer.data));
      next = answer.next;
    }
    expect(batches).toEqual([["/", "/1", "/2"], ["/3", "/4", "/gone"], ["/lost"]]);
  });

  it("shows what it has while it runs, and keeps that after a cancel", async () => {
    const site = serve({ "/": article("Home", links("/slow")), "/slow": () => new Promise(() => {}) });
    const { id } = await api("/v2/crawl", { body: { url: site.url, delay: 0 } });
    await expect.poll(() => site.hits("/slow")).not.toEqual([]);
    const running = await api(`/v2/crawl/${id}`);
    expect(running).toMatchObject({ status: "scraping", completed: 1, total: 2, data: [{ url: site.url }] });
    expect(running.next).toBeUndefined();
    expect(await api(`/v2/crawl/${id}?skip=1`)).toMatchObject({ status: "scraping", data: [] });
    expect((await api("/v2/crawl/active")).crawls).toContainEqual({ id, teamId: "owner", url: site.url });
    expect((await api(`/v2/crawl/${id}`, { method: "DELETE" })).status).toBe("cancelled");
    expect(await api(`/v2/crawl/${id}`)).toMatchObject({ status: "cancelled", data: [{ url: site.url }] });
  });

  it("says why a crawl failed", async () => {
    expect(await crawl(serve({}).url, { sitemap: "only" })).toMatchObject({
      status: "failed",
      error: expect.stringContaining("No sitemap"),
      data: [],
    });
  });

  it("is under the same access rules", async () => {
    const site = serve({ "/": article("Home") });
    const { id } = await crawl(site.url);
    for (const [path, method] of [
      [id, "GET"],
      [id, "DELETE"],
      [`${id}/errors`, "GET"],
    ])
      expect((await request(`/v2/crawl/${path}`, { token: null, method })).status).toBe(404);
    const anonymous = { token: null, headers: { "cf-connecting-ip": "203.0.113.9" } };
    const started = await api("/v2/crawl", { ...anonymous, body: { url: site.url } });
    expect(started).toMatchObject({ crawlsRemaining: 11, warning: expect.stringContaining("maxPages is 500") });
    await settled(started.id, anonymous);
    expect((await request("/v2/crawl/active", anonymous)).status).toBe(401);
    const inside = serve({ "/": article("Inside") }, "http://127.0.0.1:8080");
    for (const path of ["scrape", "map", "crawl"])
      expect((await api(`/v2/${path}`, { body: { url: inside.url } })).code).toBe("private-address");
    expect(inside.requests).toEqual([]);
  });
});

it("says that skipTlsVerification did not help where a certificate is bad, and nowhere else", async () => {
  const site = serve({ "/": article("Home", links("/bad", "/gone")), "/bad": { status: 526 } });
  const asked = { skipTlsVerification: true };
  const note = expect.stringContaining("always checks certificates, even with skipTlsVerification");
  expect(JSON.stringify(await scrape(site.url, asked))).not.toContain("skipTls");
  expect((await scrape(`${site.url}bad`, asked)).error).toEqual(note);
  expect((await crawl(`${site.url}bad`, { scrapeOptions: asked })).error).toEqual(note);
  const { id } = await crawl(site.url, { scrapeOptions: asked });
  expect((await api(`/v2/crawl/${id}/errors`)).errors).toMatchObject([{ error: note }, { error: "HTTP 404" }]);
});

describe("Firecrawl's batch", () => {
  it("reads its list once, however often it is polled", async () => {
    const site = serve((_, path) => (path === "/19" ? new Promise(() => {}) : article(path)));
    const urls = Array.from({ length: 20 }, (_, at) => `${site.url}${at}`);
    const { id } = await api("/v2/batch/scrape", { body: { urls, timeout: 120_000 } });
    const poll = (skip) => api(`/v2/batch/scrape/${id}?skip=${skip}&limit=1`);
    await expect.poll(async () => (await poll(0)).completed).toBe(19);
    await expect.poll(() => site.hits("/19")).toHaveLength(1);
    const [loads, lookups] = [vi.spyOn(Chunks.prototype, "json"), vi.spyOn(UrlTable.prototype, "find")];
    onTestFinished(() => [loads, lookups].forEach((spy) => void spy.mockRestore()));
    for (const skip of [3, 18]) expect((await poll(skip)).data[0].metadata.sourceURL).toBe(urls[skip]);
    expect(loads.mock.calls.flat()).not.toContain("inputs");
    expect(lookups.mock.calls.length).toBeLessThan(urls.length);
    await api(`/v2/batch/scrape/${id}`, { method: "DELETE" });
    expect((await api(`/v2/batch/scrape/${id}/errors`)).errors).toMatchObject([{ url: urls[19] }]);
  });

  it("has every URL in its documents or its errors", async () => {
    const file = (type, body) => ({ body, headers: { "content-type": type } });
    const site = serve({
      "/robots.txt": file("text/plain", "User-agent: *\nDisallow: /closed"),
      "/new": article("New"),
      "/old": redirect("/new"),
      "/notes.md": file("text/markdown", "# Notes\n\nSome *notes*."),
      "/photo.png": file("image/png", "PNG"),
      "/loop": redirect("/loop2"),
      "/loop2": redirect("/loop"),
      "/lost": redirect("/gone"),
    });
    const paths = ["/new", "/old", "/notes.md", "/photo.png", "/loop", "/lost", "/closed"];
    const others = ["http://10.0.0.1/", "https://nowhere.test/"];
    const { id } = await api("/v2/batch/scrape", {
      body: { urls: [...paths.map((it) => site.origin + it), ...others] },
    });
    await settled(id);
    const { data } = await api(`/v2/batch/scrape/${id}`);
    expect(
      data.map(({ metadata }) => [metadata.sourceURL, metadata.url, metadata.contentType ?? metadata.error]),
    ).toEqual([
      [`${site.url}new`, `${site.url}new`, "text/html"],
      [`${site.url}notes.md`, `${site.url}notes.md`, "text/markdown"],
      [`${site.url}lost`, `${site.url}gone`, "Not Found"],
      [`${site.url}old`, `${site.url}new`, "text/html"],
    ]);
    const { errors } = await api(`/v2/batch/scrape/${id}/errors`);
    expect(errors.map(({ url, error }) => [url.replace(site.origin, ""), error])).toEqual([
      ["/photo.png", "It is a file that is not read: image/png."],
      ["/loop", "Its redirects lead to no page."],
      ["/lost", "HTTP 404"],
      ["/closed", expect.stringContaining("robots.txt forbids it")],
      [others[0], expect.stringContaining("private")],
      [others[1], expect.stringContaining("Not reached")],
    ]);
  });
});

describe("n8n's Firecrawl node", () => {
  // What version 2.1.2 of the node sends once its form's options have been opened.
  const form = {
    ...{ onlyMainContent: true, includeTags: [], excludeTags: [], waitFor: 0, mobile: false, timeout: 30000 },
    ...{ actions: {}, location: {}, removeBase64Images: true, blockAds: true, storeInCache: true, proxy: "basic" },
    headers: { key: "x-key", value: "1" },
  };

  it("tests its key, scrapes and crawls", async () => {
    expect((await api("/v2/team/credit-usage")).data.remainingCredits).toBeGreaterThan(0);
    expect((await request("/v2/team/credit-usage", { token: "wrong" })).status).toBe(401);
    const site = serve({ "/": article("Home") });
    expect((await scrape(site.url, { integration: "n8n", formats: [], ...form })).data.markdown).toContain("Home");
    expect(site.requests.find(({ path }) => path === "/").headers.get("x-key")).toBe("1");
    const scrapeOptions = { ...form, formats: { format: [{ type: "links" }] } };
    const job = await crawl(site.url, {
      integration: "n8n",
      prompt: "",
      ignoreSitemap: true,
      scrapeOptions,
      formats: ["links"],
    });
    expect(job.data).toEqual([{ url: site.url, links: [], metadata: expect.anything() }]);
    expect(site.hits("/sitemap.xml")).toEqual([]);
  });
});

describe("Firecrawl's map", () => {
  const map = (url, options) => api("/v2/map", { body: { url, ...options } });

  it("lists a large sitemap without fetching its pages", async () => {
    const paths = Array.from({ length: 6000 }, (_, at) => `/item-${at}`);
    const site = serve((_, path) => (path === "/sitemap.xml" ? xml(urlset(site, paths)) : article(path)));
    expect(pathsOf((await map(site.url, { sitemap: "only" })).links)).toEqual(paths.slice(0, 5000));
    expect(site.requests.length).toBeLessThan(10);
  });

  it("lists the site's linked documents without downloading them, and no other files", async () => {
    const files = {
      "/a.pdf": "application/pdf",
      "/notes.md": "text/markdown",
      "/get?id=1": "application/pdf",
      "/b.zip": "application/zip",
    };
    const site = serve({
      "/": article("Home", links(...Object.keys(files), "/photo.png", "https://elsewhere.test/c.pdf")),
      ...Object.fromEntries(Object.entries(files).map(([path, type]) => [path, { headers: { "content-type": type } }])),
    });
    const answer = await map(site.url, { ignoreQueryParameters: false });
    expect(pathsOf(answer.links)).toEqual(["/", "/a.pdf", "/notes.md", "/get?id=1"]);
    expect(site.hits("/a.pdf")).not.toContain("GET");
  });

  it("honours search, limit and ignoreQueryParameters", async () => {
    const site = mesh(["/red-pear", "/red-apple?page=2", "/plum"]);
    const answers = await Promise.all(
      [{}, { ignoreQueryParameters: false }, { search: "Red apple" }, { limit: 2 }].map((it) => map(site.url, it)),
    );
    expect(answers.map(({ links }) => pathsOf(links))).toEqual([
      ["/", "/red-pear", "/red-apple", "/plum"],
      ["/", "/red-pear", "/red-apple?page=2", "/plum"],
      ["/red-apple", "/red-pear"],
      ["/", "/red-pear"],
    ]);
  });

  it("reads more pages until it has as many URLs as its limit, and fetches none twice", async () => {
    const leaves = (at) => links(...[1, 2, 3].map((leaf) => `/docs/${at}/${leaf}`));
    const hubs = Array.from({ length: 40 }, (_, at) => `/docs/${at}`);
    const routes = Object.fromEntries(hubs.map((path, at) => [path, article(path, leaves(at))]));
    const site = serve((_, path) =>
      path === "/docs"
        ? article("Docs", links("/blog", ...hubs))
        : (routes[path] ?? (/^.docs/.test(path) ? article(path) : undefined)),
    );
    const answer = await map(`${site.url}docs`, { limit: 161 });
    expect([answer.links.length, answer.warning]).toEqual([161, undefined]);
    const asked = site.requests.map(({ path }) => path).filter((path) => /^.(docs|blog)/.test(path));
    expect([asked.length, new Set(asked).size, asked.includes("/blog")]).toEqual([60, 60, false]);
  });

  it("gives what it has at the timeout", async () => {
    const site = serve({ "/": article("Home", links("/slow")), "/slow": () => new Promise(() => {}) });
    let answer = null;
    // On a slow machine, the timeout may come before the home page has been read.
    for (let timeout = 1000; !answer || answer.links.length < 2; timeout *= 2)
      answer = await map(site.url, { timeout });
    expect([pathsOf(answer.links), answer.warning]).toEqual([["/", "/slow"], expect.stringContaining("may find more")]);
  });
});

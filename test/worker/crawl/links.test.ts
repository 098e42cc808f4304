import { expect, test } from "vitest";
import { crawl, exported, failure } from "../../support/api";
import { article, html, links, redirect, serve, strayRequests } from "../../support/sites";

test("crawls breadth-first over a, area, frame and iframe, and fetches each page once", async () => {
  const site = serve({
    "/": article(
      "home",
      `${links("/a", "/b", "/a#part", "https://other.test/")}<map><area href="/area"></map><iframe src="/framed"></iframe>`,
    ),
    "/a": article("a", links("/deep", "/")),
    "/b": '<html><frameset><frame src="/frame"></frameset></html>',
    "/area": article("area"),
    "/framed": article("framed"),
    "/frame": article("frame"),
    "/deep": article("deep"),
  });
  const result = await crawl(site);
  expect(result.paths).toEqual(["/", "/a", "/b", "/area", "/framed", "/deep", "/frame"]);
  expect(result.pages.map((page) => page.depth)).toEqual([0, 1, 1, 1, 1, 2, 2]);
  for (const path of result.paths) expect(site.hits(path).filter((method) => method === "GET")).toHaveLength(1);
  expect(result.page("/").links.external).toEqual([
    { url: "https://other.test/", anchor: "link to https://other.test/", rel: "" },
  ]);
  expect(result.summary).toMatchObject({ totalPages: 7, truncated: false, complete: true });
  expect(site.requests[0].headers.get("user-agent")).toContain("Sitewalk");
  expect(strayRequests).toEqual([]);
});

test("linked pages come before those that only a sitemap, a canonical or an hreflang names", async () => {
  const site = serve({
    "/": article("home", links("/a"), '<link rel="alternate" hreflang="de" href="/de">'),
    "/a": article("a", links("/b"), '<link rel="canonical" href="/canonical">'),
    "/b": article("b"),
    "/de": article("de"),
    "/canonical": article("canonical"),
    "/listed": article("listed"),
  });
  site.routes["/sitemap.xml"] =
    `<urlset><url><loc>${site.url}listed</loc><priority>0.9</priority><lastmod>2020-02-03</lastmod></url><url><loc>${site.url}b</loc></url></urlset>`;
  const cut = await crawl(site, { maxPages: 3 });
  expect(cut.paths).toEqual(["/", "/a", "/b"]);
  expect(cut.other("/listed").reason).toBe("max-pages");
  expect(cut.summary).toMatchObject({
    truncated: true,
    cutOff: [{ reason: "max-pages", urls: 3, option: "maxPages" }],
  });

  const whole = await crawl(site);
  expect(whole.page("/listed")).toMatchObject({
    source: "SITEMAP_ONLY",
    depth: null,
    orphan: "sitemap",
    lastmod: "2020-02-03",
    sitemapPriority: 0.9,
  });
  expect(whole.page("/b").source).toBe("BOTH");
  expect(whole.page("/de").source).toBe("CRAWLED");
});

test("base href and character references are honoured", async () => {
  const site = serve({
    "/": article("home", links("/shop/item/7", "/l?a=1&amp;p=2", "/o&#39;neil", "/l?a=1&copy=2")),
    "/shop/item/7": article("item", links("help"), '<base href="/en/"><base href="/no/">'),
  });
  await crawl(site);
  for (const path of ["/en/help", "/l?a=1&p=2", "/o'neil", "/l?a=1&copy=2"]) expect(site.hits(path)).toEqual(["GET"]);
});

test("a URL is requested as the site wrote it, and listed without tracking parameters", async () => {
  const site = serve({
    "/": article("home", links("/a/", "/b", "/c?z=1&y=2&utm_source=x", "/c?y=2&z=1")),
    "/a/": article("a"),
    "/b": redirect("/b/"),
    "/b/": article("b"),
    "/c?z=1&y=2&utm_source=x": article("c"),
  });
  const result = await crawl(site);
  expect(result.paths.toSorted()).toEqual(["/", "/a/", "/b/", "/c?z=1&y=2"]);
  expect(site.hits("/a")).toEqual([]);
  expect(site.hits("/b/")).toEqual(["GET"]);
  expect(result.page("/b/").redirectChain).toEqual([{ url: `${site.url}b`, status: 301 }]);
});

test("a second spelling gets one HEAD, and is its own URL where the answers differ", async () => {
  const home = article(
    "home",
    links("/index.html", "/same", "/same/", "/good/", "/good", "/two", "/two/", "/gone", "/gone/"),
  );
  const site = serve({
    "/": home,
    "/index.html": home,
    "/same": article("same"),
    "/same/": article("same"),
    "/good/": article("good"),
    "/two": article("two"),
    "/two/": article("quite another page"),
    "/gone/": article("not gone"),
  });
  const result = await crawl(site);
  expect(result.paths).toEqual(["/", "/same", "/good/", "/two", "/two/", "/gone/"]);
  expect(site.hits("/index.html")).toEqual(["HEAD"]);
  expect(site.hits("/same/")).toEqual(["HEAD"]);
  expect(result.other("/same/")).toMatchObject({ reason: "alias", duplicateOf: `${site.url}same` });
  expect(result.other("/good")).toMatchObject({ reason: "error", status: 404 });
  expect(result.other("/gone")).toMatchObject({ reason: "error", status: 404 });
});

test("the scope is fixed where the start URL's redirects end", async () => {
  const www = serve(
    { "/": article("home", links("/a", "/b")), "/a": article("a"), "/b": article("b") },
    "https://www.moved.test",
  );
  const result = await crawl(serve({ "/": redirect(www.url) }, "http://moved.test"));
  expect(result.pages.map((page) => page.url)).toEqual([www.url, `${www.url}a`, `${www.url}b`]);
  expect(result.summary.notices).toContain(`The start URL moved to ${www.url}`);
});

test("a redirect does not carry the crawl off the site", async () => {
  const other = serve({ "/": article("other", links("/x")) });
  const result = await crawl(serve({ "/": article("home", links("/go")), "/go": redirect(other.url, 302) }));
  expect(result.other("/go")).toMatchObject({ reason: "redirect", status: 302, redirectTo: other.url });
  expect(result.other(other.url).reason).toBe("external");
  expect(other.requests).toEqual([]);
});

test("redirect chains are recorded up to the hop limit, and loops end", async () => {
  const site = serve((_, path) => {
    const hop = /^\/(short|long)(\d)$/.exec(path);
    if (hop) return hop[1] === "short" && hop[2] === "5" ? article("end") : redirect(`/${hop[1]}${Number(hop[2]) + 1}`);
    return { "/": article("home", links("/short0", "/long0", "/x")), "/x": redirect("/y"), "/y": redirect("/x") }[path];
  });
  const result = await crawl(site);
  expect(result.page("/short5").redirectChain).toHaveLength(5);
  expect(result.page("/short5").depth).toBe(1);
  expect(result.other("/long6").reason).toBe("max-redirects");
  expect(result.other("/x").redirectChain.map((hop) => hop.url)).toEqual([
    `${site.url}x`,
    `${site.url}y`,
    `${site.url}x`,
  ]);
  expect(site.hits("/x")).toHaveLength(1);
});

test("a redirect that only drops a tracking parameter, or sets a cookie first, is no loop", async () => {
  const site = serve({
    "/": (request) =>
      request.headers.get("cookie") ? article("home", links("/a?utm_source=x")) : redirect("/gate", 302),
    "/gate": { status: 302, headers: { location: "/", "set-cookie": "seen=1" } },
    "/a?utm_source=x": redirect("/a"),
    "/a": article("a"),
  });
  expect((await crawl(site)).paths).toEqual(["/", "/a"]);
});

test("redirects do not use up the page limit", async () => {
  const many = Array.from({ length: 50 }, (_, n) => `/p${n}`);
  const site = serve((_, path) =>
    path === "/"
      ? article("home", links(...many))
      : /^\/p\d+$/.test(path)
        ? redirect(`${path}/`)
        : path.startsWith("/p")
          ? article(path)
          : undefined,
  );
  expect((await crawl(site, { maxPages: 5 })).paths).toEqual(["/", "/p0/", "/p1/", "/p2/", "/p3/"]);
});

test("an instant meta refresh is a redirect, unless it is inside noscript", async () => {
  const site = serve({
    "/": article("home", links("/d/a", "/story")),
    "/d/a": html("", `<meta content="0; URL='next'" http-equiv="Refresh">`),
    "/d/next": article("next"),
    "/story": article("story", "", '<noscript><meta http-equiv="refresh" content="0;url=/nojs"></noscript>'),
  });
  const result = await crawl(site);
  expect(result.paths.toSorted()).toEqual(["/", "/d/next", "/story"]);
  expect(result.other("/d/a")).toMatchObject({ reason: "redirect", refresh: true });
  expect(site.hits("/nojs")).toEqual([]);
});

test("a start directory, depth and patterns limit the crawl, and what they leave out is listed", async () => {
  const site = serve({
    "/docs": redirect("/docs/"),
    "/docs/": article("docs", links("/docs/a", "/docs/print/a", "/blog", "/docs-old")),
    "/docs/a": article("a", links("/docs/b")),
    "/docs/b": article("b"),
    "/blog": article("blog"),
  });
  const result = await crawl(`${site.url}docs`, { maxDepth: 1, exclude: ["^/docs/print/"] });
  expect(result.paths).toEqual(["/docs/", "/docs/a"]);
  const reasons = ["/docs/b", "/docs/print/a", "/blog", "/docs-old"].map((path) => result.other(path).reason);
  expect(reasons).toEqual(["max-depth", "excluded", "outside-directory", "outside-directory"]);
  expect(result.summary.complete).toBe(false);
  expect((await crawl(`${site.url}docs/`, { wholeSite: true, include: ["blog"] })).paths).toEqual(["/docs/", "/blog"]);
});

test("the depth limit counts the shortest path, also through a redirect", async () => {
  const site = serve({
    "/": article("home", links("/a", "/old")),
    "/a": article("a", links("/b")),
    "/old": redirect("/b"),
    "/b": article("b", links("/c")),
    "/c": article("c", links("/d")),
  });
  const result = await crawl(site, { maxDepth: 2 });
  expect(result.pages.map((page) => page.depth)).toEqual([0, 1, 1, 2]);
  expect(result.other("/d").reason).toBe("max-depth");
});

test("subdomains are crawled only when asked", async () => {
  const blog = serve({ "/": article("blog") }, "https://blog.family.test");
  const site = serve({ "/": article("home", links(blog.url, "https://notfamily.test/")) }, "https://www.family.test");
  expect((await crawl(site)).pages).toHaveLength(1);
  expect((await crawl(site, { subdomains: true })).pages.map((page) => page.url)).toEqual([site.url, blog.url]);
  expect(strayRequests).toEqual([]);
});

test("a host typed without a scheme is tried over https, then over http", async () => {
  serve(() => Promise.reject(new Error("Network connection lost.")), "https://plain.test");
  serve({ "/": article("home") }, "http://plain.test");
  expect((await crawl("plain.test")).summary.startUrl).toBe("http://plain.test/");
  expect((await failure("plain.test", { auth: "a:b" })).code).toBe("unreachable");
});

test("the sitemap lists only indexable, canonical pages", async () => {
  const site = serve({
    "/": article("home", links("/p?a=1&amp;b=2", "/n", "/sitemap.xml", "/r", "/c", "/missing")),
    "/p?a=1&b=2": article("p"),
    "/n": article("n", "", '<META NAME="ROBOTS" CONTENT="NOINDEX,follow">'),
    "/sitemap.xml": { headers: { "content-type": "application/xml" }, body: "<urlset></urlset>" },
    "/r": redirect("/"),
    "/c": article("c", "", '<link rel="canonical" href="/">'),
  });
  const result = await crawl(site);
  const locs = [...(await exported(result.id, "sitemap")).matchAll(/<loc>(.*?)<\/loc>/g)].map((match) => match[1]);
  expect(locs).toEqual([site.url, `${site.url}p?a=1&amp;b=2`]);
  expect(result.other("/n").reason).toBe("noindex");
  expect(JSON.parse(await exported(result.id, "json", "&all=true")).summary.totalPages).toBe(4);
});

test("a wholly noindex site keeps its pages in all but the sitemap", async () => {
  const staged = (body) => ({ headers: { "x-robots-tag": "none" }, body });
  const result = await crawl(serve({ "/": staged(article("home", links("/a"))), "/a": staged(article("a")) }));
  expect(result.paths).toEqual(["/", "/a"]);
  expect(result.summary.notices.join()).toContain("whole site is noindex");
  expect(await exported(result.id, "sitemap")).not.toContain("<loc>");
});

test("so does one with a stray indexable page, which is all that its sitemap lists", async () => {
  const staged = (body) => ({ headers: { "x-robots-tag": "none" }, body });
  const routes = Object.fromEntries(["/a", "/b", "/c"].map((path) => [path, staged(article(path))]));
  const home = staged(article("home", links("/a", "/b", "/c", "/copy-of-c")));
  const site = serve({ "/": home, ...routes, "/copy-of-c": article("/c") });
  const result = await crawl(site);
  expect(result.paths).toEqual(["/", "/a", "/b", "/copy-of-c"]);
  expect(result.summary.notices.join()).toContain("Nearly the whole site is noindex");
  expect((await exported(result.id, "sitemap")).match(/(?<=<loc>)[^<]+/g)).toEqual([`${site.url}copy-of-c`]);
});

test.each([
  [{ "/": { status: 404 } }, "unreachable", "answered HTTP 404"],
  [{ "/": { headers: { "content-type": "application/pdf" }, body: "%PDF" } }, "no-pages", "not an HTML page"],
  [{ "/": redirect("/b"), "/b": redirect("/") }, "unreachable", "loop"],
  [{ "/robots.txt": "User-agent: *\nDisallow: /" }, "robots", "line 2: Disallow: /"],
])("a start that gives no page fails with one sentence: %#", async (routes, code, words) => {
  expect(await failure(serve(routes))).toEqual({ code, message: expect.stringContaining(words) });
});

test("a name that does not resolve fails the crawl", async () => {
  serve({});
  expect((await failure("https://nowhere.test/")).message).toBe(
    "https://nowhere.test/ could not be reached: its name does not resolve.",
  );
});

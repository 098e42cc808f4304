import { describe, expect, it } from "vitest";
import { api } from "../../support/api";
import { plainText, sitemapIndex, urlset, xml } from "../../support/sitemaps";
import { article, html, links, redirect, serve, strayRequests } from "../../support/sites";
import { serveWordPress } from "../../support/wordpress";

async function probe(site, init = {}) {
  const report = await api("/api/probe", { ...init, body: { url: site.url, delayMs: 0 } });
  return { ...report, ...Object.fromEntries((report.modes ?? []).map((reach) => [reach.mode, reach])) };
}

const numbered = (count, name) => Array.from({ length: count }, (_, at) => name(at + 1));

describe("the probe", () => {
  it("recommends links for a plain site, in five requests", async () => {
    const site = serve({ "/": article("Home", links("/a", "/a/", "/b", "/photo.jpg", "https://elsewhere.test/")) });
    expect(await probe(site)).toMatchObject({
      recommended: "links",
      links: { available: true, pages: 3 },
      sitemap: { available: false },
      wordpress: { available: false },
    });
    expect(site.requests).toHaveLength(5);
    expect(strayRequests).toEqual([]);
  });

  it("recommends the sitemap where the start page is a script's shell", async () => {
    const site = serve({ "/": html('<div id="root"></div><script src="/app.js"></script>') });
    site.routes["/sitemap.xml"] = xml(urlset(site, ["/a", "/b"]));
    expect(await probe(site)).toMatchObject({
      recommended: "sitemap",
      links: { available: false },
      sitemap: { pages: 2 },
    });
  });

  it("reads only a few files of a large index, and says so", async () => {
    const site = serve({ "/": article("Home", links("/a")) });
    const files = numbered(40, (number) => `/map-${number}.xml`);
    site.routes["/sitemap.xml"] = xml(sitemapIndex(site, files));
    for (const file of files) site.routes[file] = xml(urlset(site, [`${file}/page`]));
    const report = await probe(site);
    expect(report.sitemap).toMatchObject({ available: true, pages: 3, note: expect.stringContaining("37 more") });
    expect(report.recommended).toBe("links");
    expect(site.requests.length).toBeLessThanOrEqual(8);
  });

  it("tries /sitemap.xml where the one in robots.txt is gone, as a crawl does", async () => {
    const site = serve({ "/": article("Home"), "/robots.txt": plainText("Sitemap: /old.xml") });
    site.routes["/sitemap.xml"] = xml(urlset(site, ["/a"]));
    expect((await probe(site)).sitemap.pages).toBe(1);
    expect(site.hits("/old.xml")).toEqual(["GET"]);
  });

  it("counts only what lies in the start URL's directory", async () => {
    const site = serve({ "/docs/": article("Docs", links("/docs/a", "/pricing")) });
    site.routes["/sitemap.xml"] = xml(urlset(site, ["/docs/a", "/pricing", "/about"]));
    expect(await probe({ url: `${site.url}docs/` })).toMatchObject({ links: { pages: 2 }, sitemap: { pages: 1 } });
  });

  it("recommends sitemap mode for a URL that is a sitemap", async () => {
    const site = serve({});
    site.routes["/maps/news.xml"] = xml(urlset(site, ["/a", "/b"]));
    expect(await probe({ url: `${site.url}maps/news.xml` })).toMatchObject({
      recommended: "sitemap",
      links: { available: false },
      sitemap: { pages: 2 },
    });
  });

  it.each([false, true])("recommends wordpress, and counts its types (plain permalinks: %s)", async (plain) => {
    const site = serveWordPress({ counts: { post: 230, page: 4, book: 7 }, plain });
    const report = await probe(site);
    expect(report).toMatchObject({ recommended: "wordpress", wordpress: { available: true, pages: 234 } });
    expect(report.wordpress.note).toMatch(/pages \(4\), posts \(230\).*books \(7\)\.$/);
    expect(site.requests.length).toBeLessThanOrEqual(9);
  });

  it("recommends links for a WordPress whose sitemap lists far more than its API", async () => {
    const extra = (path) =>
      path === "/sitemap.xml" &&
      xml(
        urlset(
          site,
          numbered(50, (number) => `/product-${number}`),
        ),
      );
    const site = serveWordPress({ extra });
    expect(await probe(site)).toMatchObject({ recommended: "links", wordpress: { available: true } });
  });

  it("recommends wordpress for an install in a directory, but not for a directory of an install", async () => {
    expect((await probe(serveWordPress({ base: "/blog/" }))).recommended).toBe("wordpress");
    const extra = (path) => path === "/docs/" && article("Docs", '<img src="/wp-content/a.png">');
    const report = await probe({ url: `${serveWordPress({ extra }).url}docs/` });
    expect(report).toMatchObject({ recommended: "links", wordpress: { available: true } });
  });

  it("says that a WordPress API is closed", async () => {
    const site = serveWordPress({ extra: (path) => /wp-json|rest_route/.test(path) && { status: 401 } });
    const report = await probe(site);
    expect(report.recommended).toBe("links");
    expect(report.wordpress).toMatchObject({ available: false, note: expect.stringContaining("HTTP 401") });
  });

  it("reports on where the URL's redirects end, for an anonymous caller too", async () => {
    const site = serve({ "/": article("Home") });
    const report = await probe(serve({ "/": redirect(site.url) }), { token: null });
    expect(report).toMatchObject({ url: site.url, clamped: [expect.stringContaining("delayMs")] });
  });

  it("names the cause where there is nothing to probe", async () => {
    const closed = serve({ "/robots.txt": plainText("User-agent: *\nDisallow: /") });
    expect((await probe(closed)).code).toBe("robots");
    expect(closed.requests).toHaveLength(1);
    expect((await probe(serve({ "/": { status: 500 } }))).error).toMatch(/HTTP 500/);
    expect((await probe({ url: "https://nowhere.test/" })).code).toBe("unreachable");
  });
});

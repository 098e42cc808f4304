import { describe, expect, it } from "vitest";
import { crawl, failure } from "../../support/api";
import { article, serve } from "../../support/sites";
import { serveWordPress } from "../../support/wordpress";

const mode = "wordpress";
const DEFAULT_PATHS = ["/page-2/", "/page-1/", "/post-3/", "/post-2/", "/post-1/"];
const apiRequests = (site) => site.requests.map(({ path }) => path).filter((path) => /wp-json|rest_route/.test(path));
const robots = (text) => (path) => path === "/robots.txt" && { headers: { "content-type": "text/plain" }, body: text };

describe("wordpress mode", () => {
  it("fetches the posts and pages that the API lists, and follows no link", async () => {
    const site = serveWordPress();
    const result = await crawl(site, { mode });
    expect(result.paths).toEqual(DEFAULT_PATHS);
    expect(result.page("/post-2/").content).toContain("whole story of post-2");
    expect(site.hits("/tag/news/")).toEqual([]);
    expect(result.summary.truncated).toBe(false);
  });

  it.each([true, false])("pages through the API (paging headers: %s)", async (pagingHeaders) => {
    const site = serveWordPress({ counts: { post: 105 }, pagingHeaders });
    const result = await crawl(site, { mode, wpTypes: ["posts"] });
    expect(result.paths).toHaveLength(105);
    expect(result.summary.notices).toEqual([]);
    expect(apiRequests(site)).toHaveLength(pagingHeaders ? 3 : 4);
  });

  it("stops listing once the crawl is full, and says that there was more", async () => {
    const site = serveWordPress({ counts: { post: 5000, page: 1 } });
    const result = await crawl(site, { mode, maxPages: 3 });
    expect(result.paths).toEqual(["/page-1/", "/post-5000/", "/post-4999/"]);
    expect(result.summary.truncated).toBe(true);
    expect(apiRequests(site)).toHaveLength(3);
  });

  it("finds the few posts that a pattern wants, however late they are listed", async () => {
    const site = serveWordPress({ counts: { post: 1200 } });
    expect((await crawl(site, { mode, maxPages: 5, include: ["post-7/"] })).paths).toEqual(["/post-7/"]);
  });

  it.each(["book", "books"])("takes a custom type by the name %s", async (name) => {
    expect((await crawl(serveWordPress(), { mode, wpTypes: [name] })).paths).toEqual(["/book-2/", "/book-1/"]);
  });

  it("takes every public type for all, but not media, blocks or a private type", async () => {
    const site = serveWordPress();
    expect((await crawl(site, { mode, wpTypes: ["all"] })).paths).toEqual([...DEFAULT_PATHS, "/book-2/", "/book-1/"]);
    expect(apiRequests(site).join()).not.toMatch(/media|blocks/);
  });

  it("names the types that there are when one is unknown", async () => {
    const { message } = await failure(serveWordPress(), { mode, wpTypes: ["films"] });
    expect(message).toMatch(/"films".*pages, posts, books/);
  });

  it.each([true, false])("uses ?rest_route= with plain permalinks (advertised: %s)", async (advertised) => {
    const result = await crawl(serveWordPress({ plain: true, advertised }), { mode });
    expect(result.paths).toEqual(["/?page=2", "/?page=1", "/?post=3", "/?post=2", "/?post=1"]);
  });

  it("falls back to ?rest_route= where the advertised /wp-json/ is not served", async () => {
    const site = serveWordPress({ extra: (path) => path.startsWith("/wp-json") && { status: 404 } });
    expect((await crawl(site, { mode })).paths).toEqual(DEFAULT_PATHS);
  });

  it.each([true, false])("finds an install in a subdirectory (advertised: %s)", async (advertised) => {
    const result = await crawl(serveWordPress({ base: "/blog/", advertised }), { mode });
    expect(result.paths).toEqual(DEFAULT_PATHS.map((path) => `/blog${path}`));
  });

  it("says so where the posts lie outside the start URL's directory", async () => {
    const site = serveWordPress({ extra: (path) => path === "/news/" && article("News") });
    expect((await failure(`${site.url}news/`, { mode })).message).toMatch(/only pages outside.*wholeSite/);
  });

  it("reads JSON that a plugin's warning comes before", async () => {
    const body = `\ufeff<b>Warning</b>: in [plugin] {x}\n{"post":{"rest_base":"posts"}}`;
    const site = serveWordPress({ extra: (path) => path === "/wp-json/wp/v2/types" && body });
    expect((await crawl(site, { mode })).paths).toEqual(DEFAULT_PATHS.slice(2));
  });

  it("says which part of a list is missing", async () => {
    const site = serveWordPress({ extra: (path) => path.includes("/pages?") && { status: 403 } });
    const result = await crawl(site, { mode });
    expect(result.paths).toEqual(DEFAULT_PATHS.slice(2));
    expect(result.summary.completeness).toEqual({
      state: "broken",
      gaps: [{ cause: "listing", message: expect.stringMatching(/Page 1 of WordPress's pages/) }],
    });
  });

  it("fails with the cause where the API is closed", async () => {
    const site = serveWordPress({ extra: (path) => /wp-json|rest_route/.test(path) && { status: 401 } });
    expect(await failure(site, { mode })).toMatchObject({
      code: "no-pages",
      message: expect.stringMatching(/HTTP 401.*links/),
    });
  });

  it("fails on a site that is no WordPress, and answers every path", async () => {
    const { message } = await failure(
      serve(() => article("Anything")),
      { mode },
    );
    expect(message).toMatch(/No WordPress REST API/);
  });

  it("leaves an API alone that robots.txt closes, in both of its forms", async () => {
    const site = serveWordPress({ extra: robots("User-agent: *\nDisallow: /wp-json/\nDisallow: /?rest_route=") });
    expect((await failure(site, { mode })).message).toMatch(/robots\.txt line 2.*ignoreRobots/);
    expect(apiRequests(site)).toEqual([]);
    expect((await crawl(site, { mode, ignoreRobots: true })).paths).toEqual(DEFAULT_PATHS);
  });

  it("does not fetch a listed post that robots.txt closes", async () => {
    const site = serveWordPress({ extra: robots("User-agent: *\nDisallow: /post-2/") });
    expect((await crawl(site, { mode })).other("/post-2/").reason).toBe("robots");
    expect(site.hits("/post-2/")).toEqual([]);
  });
});

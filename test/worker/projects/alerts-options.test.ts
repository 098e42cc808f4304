import { describe, expect, it } from "vitest";
import { blog, pagesOf, robotsTxt, sitemapOf, smallSite, untitled, WALLED, watched } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

describe("a change of options is not a change of the site", () => {
  it("when robots.txt is no longer ignored, but a new Disallow is", async () => {
    const site = blog();
    site.routes["/robots.txt"] = robotsTxt("User-agent: *\nDisallow: /blog/");
    const { project, after } = await watched(site, { scoreDrop: 0.1, options: { ignoreRobots: true } });
    await project.change({ options: { ignoreRobots: null } });
    expect(await after()).toBeNull();
    expect((await project.runs())[0].changes).toMatchObject({ noLongerIndexable: 0, removed: 0 });
    await project.change({ options: { ignoreRobots: true } });
    expect(await after()).toBeNull();
    await project.change({ options: { ignoreRobots: null } });
    const alert = await after({ "/robots.txt": robotsTxt("User-agent: *\nDisallow: /blog/\nDisallow: /about") });
    expect(pagesOf(alert)).toEqual({ "not-indexable": ["/about (blocked by robots.txt)"] });
  });

  it.each([
    [{ exclude: ["/blog/$"] }],
    [{ maxPages: 2 }],
    [{ ignoreSitemaps: true }],
    [{ mode: "sitemap" }],
    [{ subdomains: false }],
    [{ resources: true, checkExternal: true }],
    [{ userAgent: "Stranger/1.0" }],
    [{ cookies: null }],
    [{ redirectMap: { "/old": "/about", "/older": "/about" } }],
  ])("with %j, or with that taken back", async (options) => {
    const site = blog();
    const sub = serve({ "/": untitled(article("Sub", links("/dead"))) }, site.origin.replace("//", "//sub."));
    const outside = serve({});
    const members = (request) =>
      request.headers.get("cookie") ? article("Members", links("/")) : { status: 302, headers: { location: "/" } };
    const more = `${links("/blog/", "/about", "/members", sub.url, `${sub.url}dead`, outside.url)}<img src="/no.png" alt="">`;
    Object.assign(site.routes, {
      "/": article("Home", more),
      "/blog/first": untitled(site.routes["/blog/first"]),
      "/members": members,
      "/lone": article("Lone"),
      "/old": redirect("/about"),
      "/robots.txt": robotsTxt("User-agent: Stranger\nDisallow: /about"),
      "/sitemap.xml": sitemapOf(site, ["/", "/lone"]),
    });
    const first = { subdomains: true, cookies: ["id=1"], redirectMap: { "/old": "/about" } };
    const { project, after } = await watched(site, { scoreDrop: 0.1, options: first });
    const undone = Object.fromEntries(Object.keys(options).map((name) => [name, first[name] ?? null]));
    for (const change of [options, undone]) {
      expect((await project.change({ options: change, confirm: true })).error).toBeUndefined();
      expect(await after()).toBeNull();
    }
  });

  it("when a rule is unmuted while its page is out of reach", async () => {
    const site = smallSite();
    const about = untitled(site.routes["/about"]);
    site.routes["/about"] = about;
    const { project, after } = await watched(site, { options: { mute: ["title-missing"] } });
    await project.change({ options: { mute: null } });
    await after({ "/about": WALLED });
    expect(await after({ "/about": about })).toBeNull();
  });
});

import { env } from "cloudflare:test";
import { describe, expect, it } from "vitest";
import { api } from "../../support/api";
import {
  kinds,
  NOINDEX,
  newProject,
  pagesOf,
  robotsTxt,
  sitemapOf,
  smallSite,
  until,
  untitled,
  WALLED,
} from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

const noindex = (name) => article(name, links("/"), NOINDEX);

/** A project that has had one healthy run. `after(routes)` changes the site, runs again and gives the alert. */
async function watched(site, fields = {}) {
  const project = await newProject(site, { scoreDrop: 0, ...fields });
  expect((await project.run()).alert).toBeNull();
  const after = async (routes = {}) => {
    Object.assign(site.routes, routes);
    return (await project.run()).alert;
  };
  return { project, after };
}

const blog = () =>
  serve({
    "/": article("Home", links("/blog/", "/about")),
    "/about": article("About", links("/")),
    "/blog/": article("Blog", links("/blog/first", "/blog/second")),
    "/blog/first": article("First", links("/")),
    "/blog/second": article("Second", links("/")),
  });

describe("a removed page", () => {
  it("is named once, and its findings are not fixed", async () => {
    const gone = ["/a", "/b", "/c", "/d", "/e", "/f"];
    const site = serve({ "/": article("Home", links("/kept", ...gone)), "/kept": article("Kept", links("/")) });
    for (const path of gone) site.routes[path] = article(`Page ${path}`, links("/"));
    site.routes["/sitemap.xml"] = sitemapOf(site, ["/", "/kept", ...gone]);
    const { project, after } = await watched(site);
    for (const path of gone) delete site.routes[path];
    const alert = await after({
      "/": article("Home", links("/kept")),
      "/sitemap.xml": sitemapOf(site, ["/", "/kept"]),
    });
    expect(pagesOf(alert)).toEqual({ removed: gone });
    expect((await project.runs())[0].changes).toMatchObject({ removed: 6, fixedFindings: 0 });
    expect(await after()).toBeNull();
  });

  it("is not one that lies behind a page which did not answer, until that page answers", async () => {
    const { after } = await watched(blog());
    expect(await after({ "/blog/": WALLED })).toBeNull();
    expect(await after()).toBeNull();
    const alert = await after({ "/blog/": article("Blog", links("/blog/first")) });
    expect(pagesOf(alert)).toEqual({ removed: ["/blog/second"] });
  });

  it("is not one whose link moved to a page which did not answer", async () => {
    const { after } = await watched(blog());
    expect(await after({ "/blog/": article("Blog", links("/blog/first")), "/about": WALLED })).toBeNull();
    expect(await after({ "/about": article("About", links("/blog/second")) })).toBeNull();
  });

  it("is told although another part of the site is excluded for good", async () => {
    const { project, after } = await watched(blog());
    await project.change({ options: { exclude: ["/about"] } });
    expect(await after()).toBeNull();
    const alert = await after({ "/blog/": article("Blog", links("/blog/first")) });
    expect(pagesOf(alert)).toEqual({ removed: ["/blog/second"] });
  });

  it("is not one that only a failing sitemap lists", async () => {
    const site = smallSite();
    Object.assign(site.routes, { "/lone": article("Lone"), "/sitemap.xml": sitemapOf(site, ["/", "/lone"]) });
    const { after } = await watched(site);
    expect(pagesOf(await after({ "/sitemap.xml": { status: 500 } }))).toEqual({});
    expect(pagesOf(await after({ "/sitemap.xml": sitemapOf(site, ["/"]) }))).toEqual({ removed: ["/lone"] });
  });

  it("is told on a staging site too, all of which is noindex", async () => {
    const site = serve({ "/": article("Home", links("/a", "/b"), NOINDEX), "/a": noindex("A"), "/b": noindex("B") });
    const { after } = await watched(site, { options: { mute: ["noindex-sitewide"] } });
    expect(pagesOf(await after({ "/": article("Home", links("/a"), NOINDEX) }))).toEqual({ removed: ["/b"] });
  });
});

describe("a page is judged against the last run that saw it", () => {
  it.each([
    ["429", { status: 429, headers: { "retry-after": "0" } }],
    ["403", { status: 403 }],
    ["no answer in time", () => new Promise(() => {})],
  ])("across %s, although that run has been deleted", async (_, miss) => {
    const { project, after } = await watched(smallSite(), { keepRuns: 1, options: { timeoutMs: 1000 } });
    await after({ "/prices": miss });
    await until(async () => (await project.runs()).length === 1);
    expect(pagesOf(await after({ "/prices": noindex("Prices") }))).toEqual({ "not-indexable": ["/prices (noindex)"] });
    expect(await after()).toBeNull();
  });

  it("when the user has deleted every run", async () => {
    const site = smallSite();
    const { project, after } = await watched(site);
    await api(`/api/crawls/${(await project.runs())[0].id}`, { method: "DELETE" });
    const alert = await after({ "/prices": noindex("Prices"), "/about": untitled(site.routes["/about"]) });
    expect(kinds(alert)).toEqual(["not-indexable", "new-finding"]);
  });

  it("for its findings too", async () => {
    const site = smallSite();
    const [prices, about] = [untitled(site.routes["/prices"]), untitled(site.routes["/about"])];
    site.routes["/about"] = about;
    const { after } = await watched(site);
    expect(await after({ "/prices": WALLED, "/about": WALLED })).toBeNull();
    expect((await after({ "/prices": prices, "/about": about })).reasons).toMatchObject([
      { rule: "title-missing", count: 1, pages: [{ url: `${site.url}prices` }] },
    ]);
  });

  it("so an error that stays is told once, whatever comes between", async () => {
    const { after } = await watched(smallSite());
    expect(pagesOf(await after({ "/prices": { status: 500 } }))).toEqual({ "not-indexable": ["/prices (500)"] });
    expect(await after({ "/prices": WALLED })).toBeNull();
    expect(await after({ "/prices": { status: 500 } })).toBeNull();
  });

  it("in a list whose first URL now leads to another host", async () => {
    const [site, other] = [smallSite(), smallSite()];
    const { after } = await watched(site, { options: { mode: "list", urls: [site.url, `${site.url}prices`] } });
    expect(pagesOf(await after({ "/": redirect(other.url), "/prices": noindex("Prices") }))).toEqual({
      "not-indexable": [`/ (301 to ${other.url})`, "/prices (noindex)"],
    });
  });

  it("and what is kept for that goes with the project", async () => {
    const { project, after } = await watched(smallSite());
    await after();
    const rows = () => env.DB.prepare("SELECT count(*) n FROM sightings WHERE project = ?").bind(project.id).first("n");
    expect(await rows()).toBe(1);
    await project.call("", { method: "DELETE" });
    await until(async () => (await rows()) === 0);
  });
});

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
    [{ include: ["/about"] }],
    [{ maxDepth: 1 }],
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
    for (const change of [options, {}, undone]) {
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

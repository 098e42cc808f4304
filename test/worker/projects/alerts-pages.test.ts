import { env } from "cloudflare:test";
import { describe, expect, it } from "vitest";
import { api } from "../../support/api";
import {
  blog,
  kinds,
  NOINDEX,
  pagesOf,
  sitemapOf,
  smallSite,
  until,
  untitled,
  WALLED,
  watched,
} from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

const noindex = (name) => article(name, links("/"), NOINDEX);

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
    expect((await project.runs())[0].changes.noLongerIndexable).toBe(1);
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

import { expect, test } from "vitest";
import { api, crawl, settled, start } from "../../support/api";
import { newUser } from "../../support/projects";
import { article, links, serve } from "../../support/sites";

const paths = (count, stem = "p") => Array.from({ length: count }, (_, n) => `/${stem}${n}`);
const siteOf = (pages) =>
  serve((_, path) =>
    path === "/" ? article("home", links(...paths(pages - 1))) : /^\/(p|old)\d/.test(path) ? article(path) : undefined,
  );

test("a caller with a token gets the whole site, and the route that waits keeps 250 pages", async () => {
  const site = siteOf(260);
  expect((await crawl(site)).summary).toMatchObject({ fetchedPages: 260, completeness: { state: "whole" } });
  const { summary } = await api("/api/webcrawl/start", { body: { url: site.url, delayMs: 0 } });
  expect(summary).toMatchObject({ fetchedPages: 250, completeness: { state: "partial", gaps: [{ cause: "cap" }] } });
});

test("a caller without a token keeps 250 pages", async () => {
  const id = await start({ url: siteOf(1).url }, { token: null });
  expect((await settled(id, { token: null })).options.maxPages).toBe(250);
});

test.each([
  ["redirectMap", Object.fromEntries(paths(50, "old").map((path) => [path, "/"]))],
  ["landingPages", paths(50, "old")],
])("a user's cap holds through %s", async (name, value) => {
  const { token } = await newUser({ pageCap: 3 });
  const started = await api("/api/crawls", { token, body: { url: siteOf(10).url, delayMs: 0, [name]: value } });
  expect((await settled(started.id, { token })).summary.fetchedPages).toBe(3);
  expect(started.clamped).toEqual([`${name} is cut to 2: this caller may crawl 3 pages in all.`]);
});

test("within the cap, landing pages are fetched beyond maxPages", async () => {
  const { summary } = await crawl(siteOf(10), { maxPages: 2, landingPages: paths(3, "old") });
  expect(summary.fetchedPages).toBe(5);
});

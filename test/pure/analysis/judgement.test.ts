import { expect, test } from "vitest";
import { isListed, sourceOf } from "../../../src/analysis/listing";
import { changefreq, prioritySteps } from "../../../src/analysis/priority";
import { qualityScore } from "../../../src/analysis/quality";
import { FLAG, ORPHAN_KINDS } from "../../../src/model/ranks";
import { isLegalPage } from "../../../src/page/type/legal";
import { rankedSite, S } from "../../support/graph-crawl";

const named = (crawl, column, name) =>
  Object.fromEntries(
    Object.entries(crawl.column(column)).flatMap(([path, value]) => (name(value) ? [[path, name(value)]] : [])),
  );
const duplicates = (crawl) => named(crawl, "duplicateOf", (id) => crawl.paths[id]);
const orphans = (crawl) => named(crawl, "orphan", (kind) => ORPHAN_KINDS[kind]);
const listed = (crawl) => crawl.paths.filter((_, id) => isListed(id, crawl.ranks, crawl.shape));
const same = { textHash: "same" };

test("the duplicate that stays is indexable, then shallowest, then shortest", async () => {
  const crawl = await rankedSite({
    "/": { links: ["/n", "/c", "/longest", "/longer"] },
    "/n": { ...same, noindex: true, links: ["/d"] },
    "/c": { ...same, canonical: `${S}/longer` },
    "/longest": same,
    "/longer": same,
    "/d": same,
    "/u": same,
    "/other": { textHash: "other" },
  });
  expect(duplicates(crawl)).toEqual(
    Object.fromEntries(["/n", "/c", "/longest", "/d", "/u"].map((path) => [path, "/longer"])),
  );
  expect(listed(crawl)).toEqual(["/", "/longer", "/other"]);
  expect(crawl.shape).toMatchObject({ pages: 8, duplicates: 5, noindex: 1, listed: 3 });
});

test("the start, legal pages, shells, empty pages and hreflang alternates are never duplicates", async () => {
  const alternates = [
    { lang: "en-GB", url: `${S}/gb` },
    { lang: "en-US", url: `${S}/us` },
  ];
  const crawl = await rankedSite({
    "/": { ...same, canonical: `${S}/a` },
    "/a": same,
    "/privacy": same,
    "/app": { ...same, state: "needs-javascript" },
    "/empty": {},
    "/head": { state: "checked" },
    "/gb": { ...same, lang: "en-GB", alternates },
    "/us": same,
    "/au": { ...same, lang: "en-AU", alternates },
    "/gb?sort=1": { ...same, lang: "en-GB", alternates },
    "/self": { ...same, alternates: [{ lang: "en", url: `${S}/self` }] },
  });
  expect(duplicates(crawl)).toEqual({ "/gb?sort=1": "/a", "/self": "/a" });
  expect(listed(crawl)).toContain("/head");
});

test("a legal URL that only repeats the home page is a duplicate", async () => {
  const crawl = await rankedSite({ "/": { ...same, links: ["/about"] }, "/about": same });
  expect(duplicates(crawl)).toEqual({ "/about": "/" });
});

test("noindex hides a page, but not a legal one, nor a whole site", async () => {
  const hidden = { noindex: true };
  expect(listed(await rankedSite({ "/": {}, "/a": hidden, "/imprint": hidden }))).toEqual(["/", "/imprint"]);
  const staging = await rankedSite({
    "/": { ...hidden, links: ["/a"] },
    "/a": { ...hidden, ...same },
    "/b": { ...hidden, ...same },
  });
  expect(staging.shape).toMatchObject({ whollyNoindex: true, noindex: 3, listed: 2 });
  expect(staging.column("flags")["/a"] & FLAG.indexableInlink).toBeTruthy();
});

test.each([
  [4, 1, true],
  [3, 1, false],
  [18, 2, true],
  [17, 2, false],
])("%i noindex pages and %i others are a wholly noindex site: %s", async (closed, open, whollyNoindex) => {
  const pages = Array.from({ length: closed + open }, (_, n) => [n ? `/p${n}` : "/", { noindex: n < closed }]);
  expect((await rankedSite(Object.fromEntries(pages))).shape.whollyNoindex).toBe(whollyNoindex);
});

test("a site whose home page is indexable or unseen is not wholly noindex, wherever the crawl began", async () => {
  const tags = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`/tag/${n}`, { noindex: true }]));
  for (const site of [
    { "/": {}, ...tags },
    { ...tags, "/": {} },
    { "/blog/": {}, ...tags },
    { ...tags, "/tag/about": {} },
  ])
    expect((await rankedSite(site)).shape).toMatchObject({ whollyNoindex: false, listed: 1 });
});

test("a canonical is elsewhere only if it leads to another URL", async () => {
  const crawl = await rankedSite({
    "/a/": { canonical: `${S}/a` },
    "/b": { canonical: `${S}/old` },
    "/old": { to: "/b" },
    "/c/": { canonical: `${S}/c` },
    "/c": { state: "error" },
    "/d": { canonical: "https://other.test/" },
  });
  expect(Object.keys(named(crawl, "flags", (flags) => flags & FLAG.canonicalElsewhere))).toEqual(["/c/", "/d"]);
});

const SITE = {
  "/": { links: ["/a"], sitemap: { priority: 0.1 } },
  "/a": { links: ["/b"], sitemap: { priority: 0.2 } },
  "/b": { links: ["/c"] },
  "/c": { links: ["/d", "/terms"] },
  "/d": { links: ["/terms"] },
  "/terms": { sitemap: { priority: 0 } },
  "/mapped": { sitemap: { priority: 1 } },
  "/old": { to: "/x/moved", sitemap: {} },
  "/x/moved": {},
  "/x/lost": {},
  "/a/child": {},
  "/x/contact": {},
};

test("only a complete crawl judges orphans", async () => {
  expect(orphans(await rankedSite(SITE))).toEqual({
    "/c": "near",
    "/d": "near",
    "/mapped": "sitemap",
    "/x/moved": "sitemap",
    "/x/lost": "true",
    "/a/child": "true",
    "/x/contact": "true",
  });
  expect(orphans(await rankedSite(SITE, { complete: false }))).toEqual({});
});

test("priority follows depth, the sitemap, PageRank and orphans", async () => {
  const crawl = await rankedSite(SITE);
  const values = (path) => prioritySteps(crawl, crawl.id(path)).map((step) => step.value);
  expect(crawl.shape.medianDepth).toBe(3);
  expect(values("/")).toEqual([1]);
  expect(values("/a").slice(0, 2)).toEqual([0.8, 0.62]);
  expect(values("/mapped")).toEqual([0.5, 0.75, 0.67, 0.57, 0.6]);
  expect(values("/x/lost")).toEqual([0.5, 0.42, 0.22, 0.2]);
  expect(values("/x/contact").at(-1)).toBe(0.4);
  expect(crawl.column("priority")).toMatchObject({ "/": 10, "/mapped": 6, "/terms": 3, "/old": 0 });
  const sources = ["/", "/a", "/b", "/mapped"].map((path) => sourceOf(crawl.urls, crawl.ranks, crawl.id(path)));
  expect(sources).toEqual(["BOTH", "BOTH", "CRAWLED", "SITEMAP_ONLY"]);
});

test.each([
  ["/a", { lastModified: "2026-05-31T00:00:00Z" }, "daily"],
  ["/a", { lastModified: "2026-05-20T00:00:00Z" }, "weekly"],
  ["/a", { lastModified: "2026-05-31T00:00:00Z", sitemap: { lastmod: "2026-01-01" } }, "monthly"],
  ["/a", { lastModified: "2026-06-01T12:00:03Z", modified: "2020-01-01T00:00:00Z" }, "yearly"],
  ["/a", {}, "weekly"],
  ["/agb", { lastModified: "2026-05-31T00:00:00Z" }, "yearly"],
])("%s with %j changes %s", async (path, page, expected) => {
  const crawl = await rankedSite({ "/": { links: [path] }, [path]: page });
  expect([0, 1].map((id) => changefreq(crawl, id, crawl.facts(id)))).toEqual(["daily", expected]);
});

test("quality runs from 0 to 100, and a legal page loses nothing", async () => {
  const full = { title: "T", description: "D", counts: { h1: 1, h2: 1, h3: 0 }, wordCount: 300, textRatio: 0.2 };
  const hidden = { noindex: true };
  const crawl = await rankedSite({
    "/": { ...full, links: ["/a"] },
    "/a": { ...full, ...hidden },
    "/b": hidden,
    "/about": hidden,
  });
  expect(crawl.paths.map((_, id) => qualityScore(crawl, id, crawl.facts(id)))).toEqual([100, 70, 0, 10]);
});

test.each(
  `/impressum /de/Impressum.html /privacy-policy/ /privacypolicy /legal/terms_of_service /terms-and-conditions /agb.php?x=1
  /contact-us /about/index.html /%C3%BCber-uns /ueber-uns /datenschutzerkl%C3%A4rung /policies/privacy.en.html`.split(
    /\s+/,
  ),
)("%s is a legal page", (path) => expect(isLegalPage(S + path)).toBe(true));

test.each(
  "/ /contact-lenses /kontaktlinsen /about-cats /about/team /roundabout /search-terms /blog/privacy-is-dead /x?p=/about".split(
    " ",
  ),
)("%s is not a legal page", (path) => expect(isLegalPage(S + path)).toBe(false));

import { expect, test } from "vitest";
import { findSitemapStarts } from "../../../src/export/sitemap";
import { sitemapParts } from "../../../src/export/write";
import { runJob } from "../../../src/model/stored";
import { exportText, ORIGIN, page, source } from "../../support/export-source";

const values = (xml, tag) => [...xml.matchAll(new RegExp(`<${tag}>(.*?)<`, "g"))].map((match) => match[1]);

test("lists only the start host's indexable, canonical pages", async () => {
  const from = source([
    page("/"),
    page("/noindex", { noindex: true }),
    page("/canonicalised", { indexable: false }),
    page("/copy", { isDuplicate: true }),
    page("/partial", { status: 206 }),
    page("/", {}, "https://blog.shop.test"),
    page(`/${"x".repeat(2048)}`),
    page("/a|b[1]%?x=1&y='"),
  ]);
  const xml = await exportText("sitemap", from);
  expect(values(xml, "loc")).toEqual([`${ORIGIN}/`, `${ORIGIN}/a%7Cb%5B1%5D%25?x=1&amp;y=&#39;`]);
  expect(values(xml, "priority")).toEqual(["1.0", "0.8"]);
});

test("names a page as its own canonical spells it", async () => {
  const from = source([page("/a", { canonical: `${ORIGIN}/a/` })]);
  expect(values(await exportText("sitemap", from), "loc")).toEqual([`${ORIGIN}/a/`]);
});

test("is refused, and says why, for a wholly noindex site", async () => {
  const from = source([page("/", { noindex: true })], { summary: { whollyNoindex: true } });
  await expect(exportText("sitemap", from)).rejects.toThrow("would be empty, because the site is noindex");
});

test("keeps a URL that is shorter than the schema allows", async () => {
  const from = source([page("/", {}, "http://pi")], { summary: { startUrl: "http://pi/" } });
  expect(values(await exportText("sitemap", from), "loc")).toEqual(["http://pi:80/"]);
});

test.each([
  ["2024-02-29", ["2024-02-29"]],
  ["2024-05-06T07:08:09.123Z", ["2024-05-06T07:08:09.123Z"]],
  [" 2024-05-06 07:08+0200", ["2024-05-06T07:08:00+02:00"]],
  ["2023-02-29", []],
  ["2024-13-01", []],
  ["yesterday", []],
])("lastmod %s", async (lastmod, expected) => {
  expect(values(await exportText("sitemap", source([page("/", { lastmod })])), "lastmod")).toEqual(expected);
});

test("a small site is one part, without a read", async () => {
  const from = source([page("/")]);
  expect([await sitemapParts(from), from.reads]).toEqual([1, []]);
  await expect(exportText("sitemap", from, { part: 2 })).rejects.toThrow("has 1 file, so there is no part 2");
  await expect(exportText("sitemap", from, { part: 0 })).rejects.toThrow("whole number from 1");
});

test("splits under an index past 50,000 URLs", async () => {
  const site = (length) => source({ length, at: (id) => page(`/${id}`) }, { batch: 700 });
  expect(await sitemapParts(site(50_000))).toBe(1);
  const from = site(50_001);
  expect(values(await exportText("sitemap", from), "loc")).toEqual([1, 2].map((n) => `${ORIGIN}/sitemap-${n}.xml`));
  expect(values(await exportText("sitemap", from, { part: 1 }), "loc")).toHaveLength(50_000);
  expect(values(await exportText("sitemap", from, { part: 2 }), "loc")).toEqual([`${ORIGIN}/50000`]);
});

test("splits past 50 MB", async () => {
  const from = source({ length: 26_000, at: (id) => page(`/${id}${"x".repeat(2000)}`) }, { batch: 700 });
  expect(await sitemapParts(from)).toBe(2);
});

test("a part that starts at its own first page is the same as one found by reading from the start", async () => {
  const at = (id) => page(`/${id}${"x".repeat(2000)}`, { inSitemap: id % 50 > 0 });
  const from = source({ length: 25_000, at }, { batch: 700 });
  const starts = await runJob(findSitemapStarts(from));
  expect([starts.length, starts[0]]).toEqual([2, 1]);
  const rest = source({ length: 25_000 - starts[1], at: (id) => at(starts[1] + id) });
  const skipping = { ...source([]), sitemapPages: () => rest.pages() };
  expect(await exportText("sitemap", skipping, { part: 2 })).toBe(await exportText("sitemap", from, { part: 2 }));
});

import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { compareCrawls } from "../../../src/audit/compare";
import { readBundle } from "../../../src/export/bundle-reader";
import { readSaved } from "../../../src/export/saved";
import { FORMAT_NAMES, FORMATS, hasFormat } from "../../../src/model/formats";
import { crawl, exported, request, settled, start } from "../../support/api";
import { collect, exportBytes } from "../../support/export-source";
import { article, links, redirect, serve } from "../../support/sites";

const NOINDEX = '<meta name="robots" content="noindex">';
const shop = () =>
  serve({
    "/": article("home", links("/tea/green", "/tea/black", "/hidden", "/old", "/gone", "/privacy")),
    "/tea/green": article("=green", `<b class="price">9 €</b>${links("/tea/green/sencha")}`),
    "/tea/green/sencha": article("sencha"),
    "/tea/black": article("black"),
    "/privacy": article("privacy"),
    "/hidden": article("hidden", "", NOINDEX),
    "/old": redirect("/tea/black"),
  });

const download = (id, format, query = "") => request(`/api/crawls/${id}/export?format=${format}${query}`);
const rowsOf = async (id, query) => parse(await exported(id, "csv", query), { bom: true, columns: true });

async function saved(id, query) {
  const bytes = await (await download(id, "json", query)).bytes();
  return readSaved(() => new Blob([bytes]).stream());
}

async function compare(before, after) {
  const job = compareCrawls(before, after);
  for (;;) {
    const { done, value } = await job.next();
    if (done) return value;
  }
}

test.each(["", "&all=true", "&filter=errors"])(
  "a saved export renders as the stored crawl does (%s)",
  async (query) => {
    const { id } = await crawl(shop(), { fields: { price: ".price" } });
    const source = await saved(id, query);
    const formats = FORMAT_NAMES.filter((name) => name !== "pdf" && hasFormat(name) && !FORMATS[name].table);
    expect(formats.length).toBeGreaterThan(10);
    for (const format of formats) {
      const stored = await download(id, format, query);
      // Errors are no pages, and an empty sitemap is refused.
      if (format === "sitemap" && query === "&filter=errors")
        await expect(exportBytes(format, source)).rejects.toMatchObject({ message: (await stored.json()).error });
      else expect((await exportBytes(format, source)).equals(await stored.bytes()), format).toBe(true);
    }
  },
);

test("a crawl's CSV, sitemap and bundle hold its pages", async () => {
  const site = shop();
  const { id } = await crawl(site, { fields: { price: ".price" } });
  expect((await rowsOf(id))[1]).toMatchObject({ url: `${site.origin}/tea/green`, title: "'=green", price: "9 €" });
  expect(await rowsOf(id, "&filter=errors")).toMatchObject([
    { url: `${site.origin}/gone`, status: "404", state: "error" },
  ]);
  expect((await exported(id, "sitemap", "&all=true")).match(/<loc>/g)).toHaveLength(5);
  const pages = (await collect((await readBundle((await download(id, "bundle")).body)).pages)).flat();
  expect(pages.map(({ title }) => title)).toEqual(["home", "=green", "black", "privacy", "sencha"]);
  expect(pages[2].text).toContain("the whole story of black");
  await expect(readBundle(new Blob(["no gzip"]).stream())).rejects.toThrow("a Sitewalk bundle's header");
});

test.each([false, true])("a list's CSV has each URL's status (headOnly: %s)", async (headOnly) => {
  const { origin } = shop();
  const id = await start({ urls: ["/hidden", "/old", "/gone"].map((path) => origin + path), headOnly });
  await settled(id);
  const rows = (await rowsOf(id)).map((row) => `${new URL(row.url).pathname} ${row.status} ${row.finalStatus}`);
  expect(rows.sort()).toEqual(["/gone 404 404", "/hidden 200 200", "/old 301 200", "/tea/black 200 200"]);
});

test("two hosts compare by path, and a shorter crawl removes and fixes nothing", async () => {
  const [production, staging] = [shop(), shop()];
  staging.routes["/tea/black"] = article("black", "", NOINDEX);
  const before = await saved((await crawl(production)).id);
  const result = await compare(before, await saved((await crawl(staging)).id));
  expect(result.noLongerIndexable.items).toMatchObject([{ path: "/tea/black", after: "noindex" }]);
  expect([result.added.count, result.removed.count, result.changedPages]).toEqual([0, 0, 1]);

  const shorter = await compare(before, await saved((await crawl(production, { maxPages: 2 })).id));
  expect([shorter.removed.count, shorter.findings.fixed.items]).toEqual([0, []]);
  expect(shorter.notCompared.onlyBefore.count).toBe(4);
});

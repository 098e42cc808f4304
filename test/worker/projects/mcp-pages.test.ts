import { expect, test } from "vitest";
import { mcp } from "../../support/projects";
import { article, links, serve } from "../../support/sites";

test("list_pages filters, sorts and pages through the columns that are asked for", async () => {
  const pages = { "/": article("Home", links("/b", "/a", "/gone")), "/a": article("Apples"), "/b": article("Beans") };
  const site = serve((_, path) => pages[path]);
  const { call } = await mcp();
  const { id: crawl } = await call("trigger_crawl", { url: site.url, options: { delayMs: 0 } });
  const at = (path) => new URL(path, site.url).href;

  const first = await call("list_pages", { crawl, sort: "title", columns: ["depth"], limit: 2 });
  expect(first).toMatchObject({ total: 3, nextOffset: 2 });
  expect(first.site.rows).toEqual([
    { url: at("/a"), depth: 1 },
    { url: at("/b"), depth: 1 },
  ]);
  const errors = await call("list_pages", { crawl, filter: "errors" });
  expect(errors.site.rows).toEqual([{ url: at("/gone"), status: 404, reason: "error" }]);
  expect((await call("list_pages", { crawl, columns: ["colour"] })).error).toMatch(/columns/);
});

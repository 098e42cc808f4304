import { expect, test } from "vitest";
import { mcp } from "../../support/projects";
import { article, links, serve } from "../../support/sites";

test("continue_crawl takes a crawl past its page limit, once its credentials are given again", async () => {
  const site = serve({ "/": article("home", links("/a", "/b")), "/a": article("kettles"), "/b": article("cups") });
  const { call } = await mcp();
  const headers = { "X-Key": "secret" };
  const first = await call("trigger_crawl", { url: site.url, options: { delayMs: 0, maxPages: 2, headers } });
  expect(first.summary).toMatchObject({ pages: 2, completeness: { state: "partial" } });

  const crawl = first.id;
  expect((await call("continue_crawl", { crawl, maxPages: 0 })).error).toContain("the header X-Key again");
  expect(await call("continue_crawl", { crawl, maxPages: 0, headers })).toMatchObject({
    id: crawl,
    state: "complete",
    summary: { pages: 3, completeness: { state: "whole" } },
  });
});

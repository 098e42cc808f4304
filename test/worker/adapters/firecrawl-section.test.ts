import { expect, test } from "vitest";
import { api, settled } from "../../support/api";
import { article, links, redirect, serve } from "../../support/sites";

test.each(["/news/", "/news"])("a Firecrawl crawl of a section that redirects to %s keeps to that", async (landing) => {
  const site = serve({
    "/blog": redirect(landing),
    [landing]: article("News", links("/news/a", "/newsletter", "/shop")),
    "/news/a": article("A"),
    "/newsletter": article("Newsletter"),
    "/shop": article("Shop"),
  });
  const { id } = await api("/v2/crawl", { body: { url: `${site.url}blog` } });
  await settled(id);
  const { data } = await api(`/v2/crawl/${id}`);
  expect(data.map(({ metadata }) => new URL(metadata.url).pathname)).toEqual([landing, "/news/a"]);
  const map = await api("/v2/map", { body: { url: `${site.url}blog` } });
  expect(map.links.map(({ url }) => new URL(url).pathname)).toEqual([landing, "/news/a"]);
});

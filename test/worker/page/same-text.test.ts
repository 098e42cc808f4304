import { expect, test } from "vitest";
import { api, crawl, settled } from "../../support/api";
import { prose } from "../../support/page";
import { search } from "../../support/search";
import { html, links, serve } from "../../support/sites";

const SCOPE = "Requires the admin scope.";
const WARNING = "This action cannot be undone.";
const PROMO = "Our conference is in Lisbon this year, and the first tickets are on sale until the end of March.";
const TABLE = "<table><tr><th>Parameter<th>Meaning<tr><td>cursor<td>Where the last answer ended</table>";

const range = (count) => Array.from({ length: count }, (_, at) => at);
const endpoints = range(9).map((at) => `/api/call-${at}`);

/** Six of the nine have the same permissions and warning, and eight the same table. */
const endpoint = (at) => `<h1>Call ${at}</h1><p>${prose(at)}</p>${at < 8 ? TABLE : ""}<p>${prose(at + 20)}</p>
  ${at < 6 ? `<h2>Permissions</h2><p>${SCOPE}</p><div class="callout warning"><p>${WARNING}</p></div>` : ""}`;

function apiSite(wrap, unrelated = 0) {
  const others = range(unrelated).map((at) => [
    `/api/story-${at}`,
    html(`<h1>Story ${at}</h1><p>${prose(at + 50)}</p>`),
  ]);
  const pages = endpoints.map((path, at) => [
    path,
    html(`<nav>${links("/")}</nav>${wrap(endpoint(at))}`, `<title>Call ${at}</title>`),
  ]);
  const all = Object.fromEntries([...pages, ...others]);
  return serve({ "/": html(links(...Object.keys(all))), ...all });
}

const single = async (site, path) => (await api("/api/page", { body: { url: new URL(path, site.url).href } })).page;

test.each([
  ["an article", (content) => `<article>${content}</article>`],
  ["a div", (content) => `<div class=doc>${content}</div>`],
])("what most pages say inside %s stays, however the page is asked for", async (_, wrap) => {
  const site = apiSite(wrap);
  const { content, textHash } = await single(site, endpoints[0]);
  for (const part of ["## Permissions", SCOPE, WARNING, "| cursor |"]) expect(content).toContain(part);

  const crawled = await crawl(site);
  expect(crawled.page(endpoints[0])).toMatchObject({ content, textHash });
  expect((await search(crawled.id, "admin scope")).paths.sort()).toEqual(endpoints.slice(0, 6));
  expect((await search(crawled.id, "cursor")).total).toBe(8);

  const url = new URL(endpoints[0], site.url).href;
  expect((await api("/v2/scrape", { body: { url } })).data.markdown).toBe(content);
  const job = await api("/v2/crawl", { body: { url: site.url, delay: 0 } });
  await settled(job.id.split(".")[0]);
  expect((await api(`/v2/crawl/${job.id}`)).data.find((page) => page.url === url).markdown).toBe(content);

  const larger = await crawl(apiSite(wrap, 12));
  expect(larger.page(endpoints[0])).toMatchObject({ content, textHash });
});

test("a crawl drops what most pages say around their content", async () => {
  const site = apiSite((content) => `<div><p>${PROMO}</p></div><article>${content}</article>`);
  const { content } = await single(site, endpoints[0]);
  expect(content).toContain(PROMO);
  expect((await crawl(site)).page(endpoints[0]).content).toBe(content.replace(`${PROMO}\n\n`, ""));
});

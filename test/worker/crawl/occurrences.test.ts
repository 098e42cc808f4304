import { expect, test } from "vitest";
import { api, crawl, results } from "../../support/api";
import { article, links, serve } from "../../support/sites";

const BODY = `<nav><a href="/a">Menu</a></nav><a href="https://other.test/" rel="nofollow">Away</a>
  <a href="/a">In the text</a><footer role="contentinfo"><img src="/logo.png" alt="Logo" width="8"></footer>`;

const orchard = () =>
  serve((request, path) => {
    if (!/^\/[ab]?$/.test(path)) return undefined;
    if (request.headers.get("if-none-match")) return { status: 304 };
    return { headers: { etag: '"1"' }, body: article(path, path === "/" ? BODY : links("/b")) };
  });

async function shown(id, path = "/") {
  const { allLinks, allImages } = await api(`/api/crawls/${id}/page?url=${path}`);
  return { allLinks, allImages };
}

const everything = ({ origin }) => ({
  allLinks: [
    { url: `${origin}/a`, anchor: "Menu", rel: "", element: "a", position: "navigation" },
    { url: "https://other.test/", anchor: "Away", rel: "nofollow", element: "a", position: "content" },
    { url: `${origin}/a`, anchor: "In the text", rel: "", element: "a", position: "content" },
  ],
  allImages: [{ url: `${origin}/logo.png`, alt: "Logo", width: 8, height: null, position: "footer" }],
});

test("a page shows every link and image, also after a 304 and once the first crawl is deleted", async () => {
  const site = orchard();
  const first = await crawl(site);
  expect(await shown(first.id)).toEqual(everything(site));
  expect((await shown(first.id, "/a")).allImages).toEqual([]);

  const second = await crawl(site);
  expect(site.requests.filter(({ headers }) => headers.has("if-none-match"))).toHaveLength(3);
  await api(`/api/crawls/${first.id}`, { method: "DELETE" });
  expect(await shown(second.id)).toEqual(everything(site));
  expect(second.findings).toEqual(first.findings);
});

test("a continued crawl keeps them", async () => {
  const site = orchard();
  const { id } = await crawl(site, { maxPages: 1 });
  await api(`/api/crawls/${id}/resume`, { body: { maxPages: 10 } });
  expect((await results(id)).paths).toHaveLength(3);
  expect(site.hits("/").filter((method) => method === "GET")).toHaveLength(1);
  expect(await shown(id)).toEqual(everything(site));
});

test.each([{ words: "discovery" }, { headOnly: true, mode: "list" }])(
  "with %j they are not measured",
  async (options) => {
    const site = orchard();
    const { id } = await crawl(site, options.mode ? { ...options, urls: [site.url] } : options);
    expect(await shown(id)).toEqual({ allLinks: null, allImages: null });
  },
);

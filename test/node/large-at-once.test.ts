import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startServer } from "../support/local";
import { html, serveSite } from "../support/server";

const [CRAWLS, LISTED, PAGES] = [16, 50_000, 5];

let [server, site, statuses] = [];

async function answer(path) {
  for (;;) {
    const response = await server.api(path);
    const body = await response.json();
    if (response.status !== 202 && !["queued", "running"].includes(body.state)) return body;
  }
}

async function crawl(options) {
  const { id } = await (await server.api("/api/crawls", { delayMs: 0, ...options })).json();
  return answer(`/api/crawls/${id}?wait=20000`);
}

beforeAll(async () => {
  let sitemap = "";
  site = await serveSite(({ url }) => {
    const { origin, pathname } = new URL(url);
    if (pathname === "/robots.txt") return new Response(null, { status: 404 });
    sitemap ||= Array.from({ length: LISTED }, (_, n) => `${origin}/catalogue/a-rather-long-name-${n}`).join("\n");
    return pathname === "/sitemap.xml" ? new Response(sitemap) : html(`<title>${pathname}</title><p>${pathname}`);
  });
  server = await startServer();
  statuses = await Promise.all(Array.from({ length: CRAWLS }, () => crawl({ url: site.origin, maxPages: PAGES })));
});
afterAll(() => site.close());

const expectNoCrash = () => expect(server.output.stderr).not.toMatch(/memory/);

it("finishes more crawls of large sites than fit the memory together, each as if it were alone", () => {
  const outcomes = statuses.map(({ state, summary }) => [state, summary.fetchedPages, summary.knownUrls]);
  expect(outcomes).toEqual(Array(CRAWLS).fill(["complete", PAGES, LISTED + 1]));
  expectNoCrash();
});

it("reads all of them at once", async () => {
  const lists = await Promise.all(statuses.map(({ id }) => answer(`/api/crawls/${id}/pages?sort=url`)));
  expect(lists.map(({ pages }) => pages[0].url)).toEqual(Array(CRAWLS).fill(`${site.origin}/`));
  expectNoCrash();
});

it("compares all of them at once", async () => {
  const compare = (at) => answer(`/api/compare?before=${statuses[at].id}&after=${statuses[at + 1].id}&wait=5000`);
  const comparisons = await Promise.all(Array.from({ length: CRAWLS / 2 }, (_, pair) => compare(pair * 2)));
  expect(comparisons.map(({ added, after }) => [added.count, after.pages])).toEqual(Array(CRAWLS / 2).fill([0, PAGES]));
  expectNoCrash();
});

it("finishes many crawls that come to huge pages while each waits for a slow one", async () => {
  const huge = `<title>Huge</title>${"<p>Some words — and a dash, so that the text takes two bytes a character.".repeat(20_000)}`;
  const hrefs = ["/slow", "/a", "/b", "/c"].map((href) => `<a href="${href}">On</a>`).join("");
  const heavy = await serveSite(async ({ url }) => {
    const { pathname } = new URL(url);
    if (pathname === "/slow") await sleep(3000);
    if (pathname === "/" || pathname === "/slow") return html(`<title>${pathname}</title>${hrefs}`);
    return pathname.length === 2 ? html(huge) : new Response(null, { status: 404 });
  });
  onTestFinished(() => heavy.close());
  const finished = await Promise.all(Array.from({ length: CRAWLS }, () => crawl({ url: heavy.origin })));
  expect(finished.map(({ summary }) => summary.fetchedPages)).toEqual(Array(CRAWLS).fill(5));
  expectNoCrash();
});

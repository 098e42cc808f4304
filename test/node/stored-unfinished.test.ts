// scripts/make-unfinished-fixture.mjs made these crawls with the release that wrote format 1.
import { afterAll, beforeAll, expect, test } from "vitest";
import { unpackFixture } from "../support/fixtures";
import { startServer, until } from "../support/local";
import { ORIGIN, serveUnfinishedSite } from "../support/unfinished-site.mjs";

const site = await serveUnfinishedSite();
afterAll(site.close);
const { cwd, expected } = unpackFixture("unfinished-1.zip");
let server: Awaited<ReturnType<typeof startServer>>;
let whole: unknown;

const get = async (path) => (await server.api(path)).json();
const statusOf = (id) => get(`/api/crawls/${id}?wait=1000`);

async function resultOf(id) {
  await until(async () => !["queued", "running"].includes((await statusOf(id)).state));
  const { pages, otherUrls, summary } = await get(`/api/crawls/${id}/export?all=true`);
  return {
    pages: pages.map(({ url, title, depth, inlinks, priority, orphan }) => [
      url,
      title,
      depth,
      inlinks,
      priority,
      orphan,
    ]),
    otherUrls: otherUrls.map(({ url, status, reason }) => [url, status, reason]),
    completeness: summary.completeness.state,
  };
}

/** Resumes a crawl to its end, and returns its result and the paths that it requested. */
async function resume(id, body) {
  site.requests.length = 0;
  expect((await server.api(`/api/crawls/${id}/resume`, body)).ok).toBe(true);
  return { result: await resultOf(id), requested: site.requests };
}

beforeAll(async () => {
  server = await startServer(undefined, { cwd });
  const { id } = await (await server.api("/api/crawls", { url: ORIGIN, delayMs: 0, fresh: true })).json();
  whole = await resultOf(id);
});

test("the site has a trap, and pages that only its sitemap names", () => {
  expect(whole).toMatchObject({
    pages: expect.arrayContaining([expect.arrayContaining([`${ORIGIN}/unlinked-2`, "sitemap"])]),
    otherUrls: expect.arrayContaining([expect.arrayContaining(["trap"])]),
  });
});

test("a crawl that was paused under format 1 resumes, and ends as a whole crawl does", async () => {
  expect(await statusOf(expected.paused)).toMatchObject({ state: "paused" });
  const { result, requested } = await resume(expected.paused, {});
  expect(result).toEqual(whole);
  expect(requested).toContain("/tree-20/fruit");
  expect(requested).not.toContain("/tree-29");
});

test("a crawl that its page limit cut off under format 1 continues, and ends as a whole crawl does", async () => {
  const { result, requested } = await resume(expected.cutOff, { maxPages: 500 });
  expect(result).toEqual(whole);
  expect(requested).toContain("/tree-29");
  expect(requested).not.toContain("/tree-1");
  const allLinks = async (path) => (await get(`/api/crawls/${expected.cutOff}/page?url=${path}`)).allLinks;
  expect(await allLinks("/tree-1")).toBeNull();
  expect(await allLinks("/tree-29")).toHaveLength(2);
});

import { env } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { api, request, settled, start } from "../../support/api";
import { NOINDEX, pagesOf, quietly, smallSite, watched } from "../../support/projects";
import { article, links } from "../../support/sites";

/** Deletes a crawl and its pages just before they are read for the `nth` time. */
async function deleteDuringRead(id, nth) {
  const no = await env.DB.prepare("SELECT no FROM crawls WHERE id = ?").bind(id).first("no");
  const prototype = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const { raw } = prototype;
  const reads = { count: 0 };
  const spy = vi.spyOn(prototype, "raw").mockImplementation(async function (...rest) {
    const isRead = /\bdocument\b/.test(this.statement) && this.params.includes(no * 2 ** 24);
    if (isRead && ++reads.count === nth) {
      await env.DB.batch([
        env.DB.prepare("UPDATE crawls SET state = 'deleting' WHERE no = ?").bind(no),
        env.DB.prepare("DELETE FROM pages WHERE key >> 24 = ?").bind(no),
      ]);
    }
    return raw.apply(this, rest);
  });
  onTestFinished(() => spy.mockRestore());
  return reads;
}

test.each([
  ["before", 1],
  ["before", 2],
  ["after", 2],
])("a comparison fails if its %s crawl is deleted at reading %i", async (side, nth) => {
  const site = smallSite();
  const crawled = async () => (await settled(await start({ url: site.url, fresh: true }))).id;
  const before = await crawled();
  // Only a page that has changed is read a second time.
  site.routes["/prices"] = article("New prices", links("/"));
  const ids = { before, after: await crawled() };
  const reads = await deleteDuringRead(ids[side], nth);
  const response = await request(`/api/compare?${new URLSearchParams(ids)}&wait=30000`);
  expect([reads.count, response.ok]).toEqual([nth, false]);
  expect((await response.json()).error).toMatch(/deleted/);
});

test("a run whose baseline is deleted under its review is reviewed again, and still raises its alert", async () => {
  const site = smallSite();
  const { project, after } = await watched(site, { options: { fresh: true } });
  const reads = await deleteDuringRead((await project.runs())[0].id, 1);
  quietly();
  const alert = await after({ "/prices": article("Prices", links("/"), NOINDEX) });
  expect([reads.count, pagesOf(alert)]).toEqual([1, { "not-indexable": ["/prices (noindex)"] }]);
  expect((await api(`/api/projects/${project.id}/runs`)).runs).toMatchObject([{ changes: null, trouble: null }]);
});

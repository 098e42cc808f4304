import { env, runInDurableObject } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { openEngine } from "../../../src/crawl/open-engine";
import { runningCrawls } from "../../../src/memory/shares";
import { Crawl } from "../../../src/objects/crawl";
import { Pass } from "../../../src/page/pass";
import { findCrawl } from "../../../src/store/crawls";
import { api, crawl, request, results, settled, start } from "../../support/api";
import { interceptCommits } from "../../support/database";
import { article, links, serve } from "../../support/sites";
import { gate, SIZE, substance, treeSite } from "../../support/tree-site";

const objectOf = (id) => env.CRAWL.getByName(id);
const kill = (id) => runInDurableObject(objectOf(id), (_, state) => state.abort("killed")).catch(() => {});

function quietly() {
  const spy = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ["fails", () => Promise.reject(new Error("D1_ERROR: Network connection lost."))],
  [
    "is stored but reported as failed",
    (run) => run().then(() => Promise.reject(new Error("D1_ERROR: Network connection lost."))),
  ],
])("when every second batch %s, nothing is lost or doubled", async (_, fault) => {
  const site = treeSite();
  const undisturbed = await crawl(site);
  let batches = 0;
  quietly();
  interceptCommits((run) => (++batches % 2 ? run() : fault(run)));
  expect(substance(await crawl(site))).toEqual(substance(undisturbed));
  expect(batches).toBeGreaterThan(3);
});

test("a repeated batch is rolled back", async () => {
  const repeats = [];
  interceptCommits(async (run) => {
    const result = await run();
    repeats.push(await run().catch(String));
    return result;
  });
  expect((await crawl(treeSite())).pages).toHaveLength(SIZE);
  expect(repeats.length).toBeGreaterThan(1);
  expect(repeats).toEqual(repeats.map(() => expect.stringContaining("stale_owner")));
});

test("an object that is killed carries on, and repeated alarms change nothing", async () => {
  const held = gate();
  held.isOpen = true;
  const site = treeSite((n) => n === 100 && held.wait());
  const undisturbed = await crawl(site);
  Object.assign(held, { isOpen: false, isReached: false });
  const id = await start({ url: site.url });
  await held.reached();
  await kill(id);
  site.requests.length = 0;
  held.isOpen = true;
  const resumed = await results(id);
  expect(site.hits("/p1")).toEqual([]);
  for (let again = 0; again < 2; again++) await runInDurableObject(objectOf(id), (object) => object.alarm());
  expect(substance(resumed)).toEqual(substance(undisturbed));
  expect(await results(id).then(substance)).toEqual(substance(undisturbed));
});

test("a replaced instance's late write changes nothing", async () => {
  const held = gate();
  const id = await start({ url: treeSite((n) => n === 20 && held.wait()).url });
  await held.reached();
  const recovery = async () => ({ carefulVisits: 0, culprit: null });
  const noScratch = () => expect.fail("An engine that is still fetching needs no scratch space.");
  const open = async () => openEngine(env, await findCrawl(env.DB, id), runningCrawls.ticket(), noScratch, recovery);
  const replaced = await open();
  await open();
  await expect(replaced.stop()).rejects.toThrow("stale_owner");
  // The object's own engine has been replaced too. It notices, and takes the crawl back.
  held.isOpen = true;
  expect((await results(id)).pages).toHaveLength(SIZE);
});

test("a page that kills the isolate when it is tried alone is marked failed", async () => {
  let object = null;
  const site = serve({
    "/": article("home", links("/a", "/poison", "/b")),
    "/a": article("a"),
    "/b": article("b"),
    "/poison": article("POISON"),
  });
  const { run } = Pass.prototype;
  // The page dies as it is read, which is when a real one would run out of memory.
  const spy = vi.spyOn(Pass.prototype, "run").mockImplementation(function (...watchers) {
    if (this.html.includes("POISON")) object.abort("out of memory");
    return run.apply(this, watchers);
  });
  const { alarm } = Crawl.prototype;
  const alarms = vi.spyOn(Crawl.prototype, "alarm").mockImplementation(function () {
    object = this.ctx;
    return alarm.call(this);
  });
  onTestFinished(() => {
    spy.mockRestore();
    alarms.mockRestore();
  });
  const result = await crawl(site);
  expect(result.paths).toEqual(["/", "/a", "/b"]);
  expect(result.other("/poison")).toMatchObject({ reason: "failed", cause: "too-heavy" });
});

test.each([
  ["database or disk is full: SQLITE_FULL", "disk"],
  ["Your account has exceeded D1's free tier daily row write limit", "daily quota"],
])("%s pauses the crawl with that reason", async (message, words) => {
  let isFull = true;
  quietly();
  interceptCommits((run) => (isFull ? Promise.reject(new Error(`D1_ERROR: ${message}`)) : run()));
  const id = await start({ url: treeSite().url });
  expect(await settled(id)).toMatchObject({
    state: "paused",
    reason: { code: "storage", message: expect.stringContaining(words) },
  });
  isFull = false;
  await api(`/api/crawls/${id}/resume`, { method: "POST" });
  expect((await results(id)).pages).toHaveLength(SIZE);
});

test("a paused crawl fetches nothing, and ends as an undisturbed one does", async () => {
  const held = gate();
  const site = treeSite((n) => n === 30 && held.wait());
  const id = await start({ url: site.url });
  await held.reached();
  expect(await api(`/api/crawls/${id}/pause`, { method: "POST" })).toMatchObject({ state: "paused", summary: null });
  held.isOpen = true;
  const { length } = site.requests;
  expect((await request(`/api/crawls/${id}/export`)).status).toBe(409);
  expect((await api(`/api/crawls/${id}/pages`)).pages[0].title).toBe("page 0");
  expect(site.requests).toHaveLength(length);
  await api(`/api/crawls/${id}/resume`, { method: "POST" });
  expect(substance(await results(id))).toEqual(substance(await crawl(site)));
});

test("a cancelled crawl keeps what it has", async () => {
  const held = gate();
  const id = await start({ url: treeSite((n) => n === 30 && held.wait()).url });
  await held.reached();
  expect((await api(`/api/crawls/${id}/cancel`, { method: "POST" })).state).toBe("cancelled");
  const result = await results(id);
  held.isOpen = true;
  expect(result.summary).toMatchObject({ truncated: true, complete: false });
  expect(result.other("/p30").reason).toBe("queued");
  expect(result.paths).toContain("/p1");
  expect((await request(`/api/crawls/${id}/resume`, { method: "POST" })).status).toBe(409);
});

test("a running crawl that is deleted leaves nothing", async () => {
  const held = gate();
  const id = await start({ url: treeSite((n) => n === 100 && held.wait()).url });
  await held.reached();
  const { no } = await findCrawl(env.DB, id);
  await api(`/api/crawls/${id}`, { method: "DELETE" });
  held.isOpen = true;
  expect((await request(`/api/crawls/${id}`)).status).toBe(404);
  await expect.poll(() => findCrawl(env.DB, id)).toBeNull();
  for (const table of ["pages", "texts", "chunks"]) {
    expect(await env.DB.prepare(`SELECT count(*) AS n FROM ${table} WHERE key >> 24 = ?`).bind(no).first("n")).toBe(0);
  }
});

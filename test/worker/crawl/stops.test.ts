import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { Crawl } from "../../../src/objects/crawl";
import { api, request, results, settled, start } from "../../support/api";
import { interceptCommits } from "../../support/database";
import { quietly, smallSite, until } from "../../support/projects";
import { gate } from "../../support/tree-site";

const QUOTA = "D1_ERROR: Your account has exceeded D1's free tier daily row write limit";
const post = (id, action, body = {}) => api(`/api/crawls/${id}/${action}`, { body });

/** A complete crawl, with the settings that would mute its first finding. */
async function audited() {
  const id = await start({ url: smallSite().url });
  const [status, findings] = [await settled(id), await api(`/api/crawls/${id}/findings`)];
  return { id, status, findings, settings: { mute: [findings.findings[0].rule] } };
}

async function expectUnchanged({ id, status, findings }) {
  const reason = { message: expect.stringContaining("keeps its earlier one") };
  expect(await settled(id)).toMatchObject({ ...status, reason });
  expect(await api(`/api/crawls/${id}/findings`)).toEqual(findings);
}

test.each(["cancel", "pause"])("%s of a re-audit keeps the crawl, its audit and its settings", async (action) => {
  const crawl = await audited();
  // The object's alarm is held back, so that the request finds the re-audit unfinished.
  const held = gate();
  const { alarm } = Crawl.prototype;
  const spy = vi.spyOn(Crawl.prototype, "alarm").mockImplementation(async function () {
    await held.wait();
    return alarm.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  expect(await post(crawl.id, "audit", crawl.settings)).toMatchObject({ state: "running", options: { mute: [] } });
  expect(await post(crawl.id, action)).toMatchObject({ state: "complete" });
  held.isOpen = true;
  await expectUnchanged(crawl);

  await post(crawl.id, "audit", crawl.settings);
  expect(await settled(crawl.id)).toMatchObject({ state: "complete", reason: null, options: crawl.settings });
  expect((await api(`/api/crawls/${crawl.id}/findings`)).findings).toHaveLength(crawl.findings.findings.length - 1);
});

test("a re-audit that cannot be stored leaves the crawl as it was", async () => {
  const crawl = await audited();
  quietly();
  interceptCommits(() => Promise.reject(new Error("D1_ERROR: database or disk is full: SQLITE_FULL")));
  await post(crawl.id, "audit", crawl.settings);
  await expectUnchanged(crawl);
});

test("with the daily quota spent, a crawl shows as paused, even after a restart, and sleeps until midnight", async () => {
  vi.setSystemTime(new Date().setUTCHours(36));
  onTestFinished(() => void vi.useRealTimers());
  quietly();
  let isSpent = false;
  interceptCommits((run) => (isSpent ? Promise.reject(new Error(QUOTA)) : run()));
  const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const { run } = statement;
  const spy = vi.spyOn(statement, "run").mockImplementation(function () {
    return isSpent ? Promise.reject(new Error(QUOTA)) : run.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  const id = await start({ url: smallSite().url });
  isSpent = true;
  const object = () => env.CRAWL.getByName(id);
  const alarmTime = () => runInDurableObject(object(), (_, { storage }) => storage.getAlarm());
  // The clock is a day ahead of the runtime's, so no alarm fires by itself.
  await runDurableObjectAlarm(object());
  await runDurableObjectAlarm(object());
  expect(await alarmTime()).toBe(new Date().setUTCHours(24, 0, 0, 0));
  await runInDurableObject(object(), (_, state) => state.abort("evicted")).catch(() => {});
  expect(await settled(id)).toMatchObject({ state: "paused", reason: { message: expect.stringContaining("quota") } });

  isSpent = false;
  vi.useRealTimers();
  await post(id, "resume");
  expect((await results(id)).pages).toHaveLength(3);
});

test("a caller who waits for results is told of a spent quota, and the object is not asked again", async () => {
  const held = gate();
  const site = smallSite();
  interceptCommits((run) => held.wait().then(run));
  const spy = vi.spyOn(Crawl.prototype, "status").mockImplementation(async () => {
    // A loop that spins would otherwise never end.
    held.isOpen = spy.mock.calls.length > 20;
    throw new Error("Exceeded allowed volume of requests in Durable Objects free tier.");
  });
  onTestFinished(() => spy.mockRestore());
  const response = await request("/api/webcrawl/start", { body: { url: site.url, delayMs: 0 } });
  held.isOpen = true;
  expect([response.status, spy.mock.calls.length]).toEqual([503, 1]);
  expect((await response.json()).error).toContain("daily quota");
  await until(async () => (await api("/api/crawls")).crawls[0].state === "complete");
});

// Kills a server with SIGKILL 20 times during a 2,000-page crawl, and compares the export with an undisturbed one. It
// then does the same to a crawl that is cut off at 800 pages and continued.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generatedSite, serve } from "./sites.mjs";
import { scratch, startServer } from "./sitewalk.mjs";

const PAGES = 2000;
const CUT_AT = 800;
const KILLS = 20;
const WHILE_FETCHING = 15;
/** Ids, dates and timings, and the counts that a repeated fetch adds to. */
const VARYING = new Set(["id", "startedAt", "finishedAt", "durationMs", "responseMs", "requests", "bytesDownloaded"]);

const answer = generatedSite(PAGES);
const seen = new Set();
let requests = 0;
const site = await serve((request, response) => {
  requests++;
  seen.add(request.url);
  // Uneven latency changes the order in which pages arrive.
  setTimeout(answer, Math.random() * 6, request, response);
});
const data = scratch();
let server = await startServer(data);
let kills = 0;

async function killAndRestart() {
  const [record] = readdirSync(join(data, "lock"));
  const { workerd } = JSON.parse(readFileSync(join(data, "lock", record), "utf8"));
  server.child.kill("SIGKILL");
  // Every fifth time, workerd is left behind for the next start to find.
  if (++kills % 5 !== 2) process.kill(workerd.pid, "SIGKILL");
  await server.ended;
  server = await startServer(data);
}

async function waitForEnd(id, shouldKill) {
  for (const deadline = Date.now() + 600_000; ; await sleep(2)) {
    const { state, reason, progress } = await server.api(`/api/crawls/${id}`);
    if (state === "complete") break;
    assert(state === "running" || state === "queued", `The crawl is ${state}: ${reason?.message}`);
    assert(Date.now() < deadline, `The crawl is stuck in the phase ${progress.phase}.`);
    if (!(await shouldKill(progress))) continue;
    await killAndRestart();
    console.log(`Kill ${kills}: phase ${progress.phase}, ${progress.crawled} fetched`);
  }
}

/** Crawls the site, killing the server whenever `shouldKill` says so. With `cutAt`, it is cut off there and continued. */
async function crawl(shouldKill, cutAt = 0) {
  seen.clear();
  requests = 0;
  const { id } = await server.api("/api/crawls", { url: site.origin, maxPages: cutAt, delayMs: 0, concurrency: 6 });
  await waitForEnd(id, shouldKill);
  if (cutAt > 0) {
    await server.api(`/api/crawls/${id}/resume`, { maxPages: 0 });
    await waitForEnd(id, shouldKill);
  }
  const exported = await server.api(`/api/crawls/${id}/export?format=json&all=true`);
  return JSON.parse(JSON.stringify(exported, (key, value) => (VARYING.has(key) ? undefined : value)));
}

/** A continued crawl first goes through its stored pages, and two of the kills fall in that time. */
let killsWhileReplaying = 0;

async function isTimeToKill({ phase, crawled }) {
  const isReplaying = seen.size >= CUT_AT && crawled > 100 && crawled < CUT_AT - 200;
  if (isReplaying && kills < KILLS && killsWhileReplaying++ < 2) return true;
  const isDue = kills < WHILE_FETCHING ? seen.size >= (kills * PAGES) / WHILE_FETCHING : phase === "aggregation";
  if (!isDue || kills >= KILLS) return false;
  await sleep(Math.random() * 60);
  return true;
}

const undisturbed = await crawl(() => false);
const needed = requests;
assert.equal(undisturbed.pages.length, PAGES);
for (const cutAt of [0, CUT_AT]) {
  [kills, killsWhileReplaying] = [0, 0];
  // Finalising can end before its share of the kills, and then another crawl takes the rest.
  for (let round = 1; kills < KILLS; round++) {
    assert(round <= 10, "Finalising was too quick to be killed.");
    assert.deepEqual(await crawl(isTimeToKill, cutAt), undisturbed);
    const whose = cutAt > 0 ? "The continued crawl's" : "The";
    console.log(
      `${whose} export equals the undisturbed one; ${requests - needed} of ${needed} requests were made again.`,
    );
  }
}
server.child.kill();
site.close();
await server.ended;

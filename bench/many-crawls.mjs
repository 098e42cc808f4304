// Fifty crawls at once on one server, at the default pace: all must finish and keep their pace, and status must stay quick.
// Usage: npm run bench:crawls -- [MANUAL or FOLDER]
import { setTimeout as sleep } from "node:timers/promises";
import { largeSite } from "./large-site.mjs";
import { folderSite, manuals, serve } from "./sites.mjs";
import { scratch, startServer } from "./sitewalk.mjs";

const [CRAWLS, PAGES] = [50, 100];
const [named] = process.argv.slice(2);
const answer = named ? folderSite(manuals([named])[0][1]) : largeSite(PAGES);
const server = await startServer(scratch());
const latencies = [];

async function crawl() {
  const arrivals = [];
  const site = await serve((request, response) => {
    arrivals.push(performance.now());
    answer(request, response);
  });
  const { id } = await server.api("/api/crawls", { url: site.origin, maxPages: PAGES });
  for (let state = "queued"; state !== "complete"; ) {
    await sleep(500 + Math.random() * 1000);
    const asked = performance.now();
    ({ state } = await server.api(`/api/crawls/${id}`));
    latencies.push(performance.now() - asked);
    if (state === "failed" || state === "paused") throw new Error(`Crawl ${id} is ${state}.`);
  }
  site.close();
  return ((arrivals.length - 1) * 1000) / (arrivals.at(-1) - arrivals[0]);
}

const paces = await Promise.all(Array.from({ length: CRAWLS }, crawl));
const percentile = (share) => latencies.toSorted((a, b) => a - b)[Math.floor(latencies.length * share)].toFixed(0);
console.log(
  `${CRAWLS} crawls of ${PAGES} pages finished, at ${Math.min(...paces).toFixed(2)} to ${Math.max(...paces).toFixed(2)} requests a second.`,
);
console.log(`${latencies.length} status polls: median ${percentile(0.5)} ms, 95th percentile ${percentile(0.95)} ms.`);
server.child.kill();
await server.ended;

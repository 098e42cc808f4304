// Renders many pages of the React app, kills the browser twice on the way, and prints the memory in use. Linux only.
// Usage: npm run bench:endurance -- [PAGES]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { installPackages } from "../extraction/install.mjs";
import { serve } from "../sites.mjs";
import { scratch, startServer } from "../sitewalk.mjs";
import { APPS, hasOwnText } from "./apps.mjs";

const pages = Number(process.argv[2] ?? 2000);
const SAMPLES = 10;
/** These come late, so that the samples before them show whether one browser grows. */
const KILLS_AFTER_SAMPLES = [7, 8];

/** A file about a process, which is empty if that has ended. */
function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

function childrenOf(pid) {
  const threads = existsSync(`/proc/${pid}`) ? readdirSync(`/proc/${pid}/task`) : [];
  return threads.flatMap((thread) => procFile(pid, `task/${thread}/children`).match(/\d+/g) ?? []).map(Number);
}
const treeOf = (pid) => [pid, ...childrenOf(pid).flatMap(treeOf)];

/** The proportional set size, which counts shared memory once. */
const megabytes = (pids) =>
  Math.round(
    pids.reduce((sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(procFile(pid, "smaps_rollup"))?.[1] ?? 0), 0) / 1024,
  );

installPackages(new URL(".", import.meta.url));
const app = await APPS.react(pages);
const server = await startServer(scratch());
const childWith = (word) => childrenOf(server.child.pid).find((pid) => procFile(pid, "cmdline").includes(word));

let [requested, kills] = [0, 0];
function sample(number) {
  const browser = childWith("--remote-debugging-pipe");
  const sizes = [[server.child.pid], [childWith("workerd")], browser ? treeOf(browser) : []].map(megabytes);
  const isKilled = browser && KILLS_AFTER_SAMPLES.includes(number);
  console.log([requested, ...sizes, isKilled ? "then killed" : ""].join("\t"));
  if (!isKilled) return;
  process.kill(browser, "SIGKILL");
  kills++;
}

const site = await serve((request, response) => {
  const isData = request.url.startsWith("/api/items/");
  if (isData && ++requested % Math.ceil(pages / SAMPLES) === 0) sample(Math.round((SAMPLES * requested) / pages));
  return app.listener(request, response);
});
console.log("Pages\tNode\tworkerd\tBrowser (MB)");
const { id } = await server.api("/api/crawls", { url: site.origin, delayMs: 0, concurrency: 4, maxPages: pages });
for (let state = "queued"; state === "queued" || state === "running"; )
  ({ state } = await server.api(`/api/crawls/${id}?wait=20000`));

const result = await server.api(`/api/crawls/${id}/export?format=json`);
const right = result.pages.filter(hasOwnText).length;
const { state } = result.summary.completeness;
console.log(`${right} of ${pages} pages have their own text. The crawl is ${state}, after ${kills} kills.`);
if (right < pages || state !== "whole" || kills < KILLS_AFTER_SAMPLES.length) process.exitCode = 1;
site.close();
server.child.kill();

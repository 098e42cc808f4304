// Crawls, ranks, audits and exports a million generated pages inside the 128 MB limit, with one `kill -9` on the way,
// and compares the time a page with that of a small crawl. Run it again on the same folder to go on where it stopped.
// Usage: npm run bench:million -- FOLDER [PAGES] [--baseline PAGES]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { largeSite } from "./large-site.mjs";
import { median } from "./median.mjs";
import { send } from "./scale/request.mjs";
import { serve } from "./sites.mjs";
import { hasGoneOverMemory, scratch, startServer } from "./sitewalk.mjs";

const TARGET = { ratio: 1.3, bytes: 5e9 };
const BASELINE_RUNS = 3;
const REPORT_EVERY_MS = 20_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { baseline: { type: "string", default: "10000" } },
});
assert(positionals[0], "Name a folder, which needs about 6 GB and is kept.");
const [folder, pages] = [resolve(positionals[0]), Number(positionals[1] ?? 1_000_000)];
const [data, notesFile] = [join(folder, "data"), join(folder, "figures.json")];
mkdirSync(data, { recursive: true });

/** What has been measured so far. A stage that has its figures here is not run again. */
const notes = existsSync(notesFile) ? JSON.parse(readFileSync(notesFile, "utf8")) : {};
const note = (figures) => writeFileSync(notesFile, JSON.stringify(Object.assign(notes, figures), null, 2));
process.on("exit", () => note({ wentOverMemory: notes.wentOverMemory || hasGoneOverMemory() }));
const say = (text) => console.log(`${new Date().toTimeString().slice(0, 8)} ${text}`);
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

const startCrawl = async (server, site) =>
  (await server.api("/api/crawls", { url: site.origin, maxPages: 0, delayMs: 0, concurrency: 6 })).id;

/** Reports a crawl's progress until it is complete, or has crawled `stopAt` pages. */
async function follow(server, id, stopAt = Infinity) {
  let last = { at: Date.now() };
  for (;;) {
    const status = await server.api(`/api/crawls/${id}?wait=1000`);
    const { state, reason, progress } = status;
    if (state === "complete" || progress.crawled >= stopAt) return status;
    assert(state === "running" || state === "queued", `The crawl is ${state}: ${reason?.message}`);
    last.crawled ??= progress.crawled;
    if (Date.now() - last.at < REPORT_EVERY_MS) continue;
    const more = progress.crawled - last.crawled;
    const pace = more > 0 ? `, ${((Date.now() - last.at) / more).toFixed(2)} ms a page` : "";
    say(`${progress.phase}, ${progress.percent}%: ${progress.crawled} of ${progress.discovered} known URLs${pace}`);
    last = { at: Date.now(), crawled: progress.crawled };
  }
}

/** Reads an export to its end, and adds to the counts of its bytes and lines. Resolves to the number of its parts. */
async function download(server, path, counts) {
  const response = await send(server, path);
  for await (const chunk of response.body) {
    counts.bytes += chunk.length;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) counts.lines++;
  }
  return Number(response.headers.get("sitewalk-parts"));
}

/** The formats to export, each with the fewest lines that it must have for a page. */
const FORMATS = { sitemap: 1, csv: 1, jsonl: 1, markdown: 10, "findings-csv": 0 };

async function timeExport(server, id, format, listed) {
  const [path, started, counts] = [`/api/crawls/${id}/export?format=${format}`, Date.now(), { bytes: 0, lines: 0 }];
  const parts = await download(server, path, counts);
  for (let part = 1; parts > 1 && part <= parts; part++) await download(server, `${path}&part=${part}`, counts);
  assert(counts.lines > listed * FORMATS[format] - 1, `The ${format} has ${counts.lines} lines for ${listed} pages.`);
  return { ms: Date.now() - started, ...counts };
}

async function stop(server) {
  server.child.kill();
  await server.ended;
}

/** Milliseconds a page, for a whole small crawl and for its exports. */
async function baseline(size) {
  const [site, server] = [await serve(largeSite(size)), await startServer(scratch())];
  const started = Date.now();
  const { id } = await follow(server, await startCrawl(server, site));
  const crawl = (Date.now() - started) / size;
  let exports = 0;
  for (const format in FORMATS) exports += (await timeExport(server, id, format, size)).ms / size;
  site.close();
  await stop(server);
  say(`${size} pages: ${crawl.toFixed(2)} ms a page, and ${exports.toFixed(2)} to export.`);
  return { crawl, exports };
}

/** Kills the server and its workerd with no chance to clean up. */
async function killNine({ child, ended }) {
  const children = execFileSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" }).match(/\d+/g);
  for (const pid of [child.pid, ...children]) process.kill(Number(pid), "SIGKILL");
  await ended;
}

/** The database's file never shrinks while a crawl runs, so this is the most that it has needed. */
function databaseBytes() {
  const files = join(data, "state", "D1Database");
  const sizes = readdirSync(files).map((name) => (name.endsWith(".sqlite") ? statSync(join(files, name)).size : 0));
  return Math.max(...sizes);
}

if (!notes.baseline) {
  const runs = [];
  while (runs.length < BASELINE_RUNS) runs.push(await baseline(Number(values.baseline)));
  note({ baseline: { crawl: median(runs.map((run) => run.crawl)), exports: median(runs.map((run) => run.exports)) } });
}

const site = await serve(largeSite(pages), notes.port);
let server = await startServer(data);
if (!notes.crawl) {
  // The wall clock also counts the restart. If this script was itself restarted, only the crawl's own clock is left.
  const started = notes.id ? null : Date.now();
  if (started) note({ port: Number(new URL(site.origin).port), id: await startCrawl(server, site) });
  else if ((await server.api(`/api/crawls/${notes.id}`)).state === "paused")
    await server.api(`/api/crawls/${notes.id}/resume`, {});
  if (!notes.killedAt) {
    const { progress } = await follow(server, notes.id, pages * 0.6);
    const killedAt = Date.now();
    await killNine(server);
    note({ killedAt: progress.crawled });
    server = await startServer(data);
    await follow(server, notes.id, Math.min(pages, progress.crawled + 1));
    say(`Killed at ${progress.crawled} pages; ${seconds(Date.now() - killedAt)} later it was past that point.`);
  }
  const { summary } = await follow(server, notes.id);
  const ms = started ? Date.now() - started : summary.durationMs;
  const { fetchedPages, totalPages, totalLinks: links, completeness } = summary;
  note({
    crawl: { ms, fetchedPages, totalPages, links, state: completeness.state, bytes: databaseBytes(), ...summary.usage },
  });
}
const { crawl, id } = notes;
say(
  `The crawl is ${crawl.state}, with ${crawl.fetchedPages} of ${pages} pages. ${crawl.fetchedPages === pages ? "Met." : "MISSED."}`,
);
say(`${pages} pages and ${crawl.links} links in ${seconds(crawl.ms)}: ${(crawl.ms / pages).toFixed(2)} ms a page.`);
say(
  `${(crawl.rowsWritten / pages).toFixed(2)} rows written a page; the longest alarm took ${seconds(crawl.longestAlarmMs)}.`,
);

function judge(what, value, most) {
  say(`${what}: ${value.toFixed(2)}, where the most is ${most}. ${value <= most ? "Met." : "MISSED."}`);
}
judge("Gigabytes of D1", crawl.bytes / 1e9, TARGET.bytes / 1e9);
judge("The time a page, against the small crawl's", crawl.ms / pages / notes.baseline.crawl, TARGET.ratio);

// The exports begin with nothing in memory, as they would on another day.
await stop(server);
server = await startServer(data);
const opening = Date.now();
const { total } = await server.api(`/api/crawls/${id}/pages?sort=title`);
assert.equal(total, crawl.fetchedPages);
say(`The first read after a restart took ${seconds(Date.now() - opening)}.`);
const { findings, notMeasured } = await server.api(`/api/crawls/${id}/findings`);
assert.deepEqual(
  notMeasured.filter(({ reason }) => reason.startsWith("Sitewalk failed")),
  [],
);
say(`Findings: ${findings.map(({ rule, count }) => `${rule} ${count}`).join(", ")}.`);

for (const format in FORMATS) {
  if (!notes[format]) note({ [format]: await timeExport(server, id, format, crawl.totalPages) });
  const { ms, bytes, lines } = notes[format];
  say(`Export ${format}: ${lines} lines and ${(bytes / 1e6).toFixed(0)} MB in ${seconds(ms)}.`);
}
const allMs = Object.keys(FORMATS).reduce((sum, format) => sum + notes[format].ms, crawl.ms);
judge("The same, with the exports", allMs / pages / (notes.baseline.crawl + notes.baseline.exports), TARGET.ratio);

say(
  notes.wentOverMemory || hasGoneOverMemory()
    ? "The Worker went over 128 MB. MISSED."
    : "The Worker stayed inside 128 MB. Met.",
);
site.close();
await stop(server);

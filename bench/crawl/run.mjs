// Times whole crawls beside other crawlers.
// Usage: npm run bench -- [--runs N] [--only sitewalk,axios,crawlee,scrapy] [--heavy CORPORA] [--record URL]
//   [MANUAL or FOLDER]...
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { arch, availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { median } from "../median.mjs";
import { pythonWith } from "../python.mjs";
import { folderSite, manuals, serve } from "../sites.mjs";
import { run, scratch, sitewalk } from "../sitewalk.mjs";
import { heavySite, recordedSite } from "./web-sites.mjs";

const CONCURRENCY = "6";
const PEERS = fileURLToPath(new URL("peers/", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    only: { type: "string", default: "axios,crawlee,scrapy" },
    heavy: { type: "string" },
    record: { type: "string" },
  },
});

/** A default crawl into a new data folder: facts, markdown, graph and audit, all stored. */
async function ours(url, flags = []) {
  const data = ["--data", scratch()];
  const pace = ["--delay", "0", "--concurrency", CONCURRENCY, "--max-pages", "0"];
  const { seconds } = await sitewalk(url, ...pace, ...flags, "-o", "sitemap.xml", ...data);
  const [{ summary }] = JSON.parse((await sitewalk("list", "--json", ...data)).stdout);
  return { pages: summary.fetchedPages, whole: seconds, own: summary.durationMs / 1000 };
}

const peer = (program, script) => async (url) => {
  const { stdout, seconds } = await run(program, [PEERS + script, url, CONCURRENCY]);
  const result = JSON.parse(stdout);
  return { pages: result.pages, whole: seconds, own: result.seconds };
};

function chosenCrawlers() {
  const only = values.only.split(",");
  const python = only.includes("scrapy") && pythonWith("scrapy");
  if (only.includes("scrapy") && !python) console.error("Skipping Scrapy, which is not installed.");
  if (/axios|crawlee/.test(values.only) && !existsSync(`${PEERS}node_modules`)) {
    execSync("npm install --no-package-lock --no-audit --no-fund --ignore-scripts", { cwd: PEERS, stdio: [0, 2, 2] });
  }
  return [
    ["Sitewalk", ours],
    only.includes("axios") && ["axios and cheerio", peer(process.execPath, "axios.mjs")],
    only.includes("crawlee") && ["Crawlee CheerioCrawler", peer(process.execPath, "crawlee.mjs")],
    python && ["Scrapy", peer(python, "spider.py")],
  ].filter(Boolean);
}

function report(name, results) {
  console.log(
    `\n| ${name} | Pages | Command, s | Range, s | Crawl alone, s | Sitewalk's lead: command | crawl alone |`,
  );
  console.log("|---|--:|--:|--:|--:|--:|--:|");
  const middle = (runs, key) => median(runs.map((result) => result[key]));
  const rate = (runs, key) => middle(runs, "pages") / middle(runs, key);
  for (const [crawler, runs] of results) {
    const times = runs.map(({ whole }) => whole);
    const lead = (key) => `${(rate(results.get("Sitewalk"), key) / rate(runs, key)).toFixed(2)}x`;
    const range = `${Math.min(...times).toFixed(2)}–${Math.max(...times).toFixed(2)}`;
    const cells = [middle(runs, "pages"), middle(runs, "whole").toFixed(2), range, middle(runs, "own").toFixed(2)];
    console.log(`| ${[crawler, ...cells, lead("whole"), lead("own")].join(" | ")} |`);
  }
}

const { heavy, record } = values;
const folders = (heavy || record) && positionals.length === 0 ? [] : manuals(positionals);
const sites = [
  ...folders.map(([name, folder]) => ({ name, open: () => folderSite(folder) })),
  // A few of these pages are empty without their scripts, which are on the real web. No peer here has a browser.
  heavy && { name: "Heavy pages", open: () => heavySite(heavy), flags: ["--javascript", "never"] },
  record && { name: `Recording of ${record}`, open: () => recordedSite(record), isRecorded: true },
].filter(Boolean);
const crawlers = chosenCrawlers();
console.log(`Medians of ${values.runs} runs; ${availableParallelism()} ${arch()} cores, Node ${process.version}.`);
console.log("A lead is the ratio of pages a second. The peers read links, title and text, and store nothing.");
for (const { name, open, flags, isRecorded } of sites) {
  const site = await serve(open());
  // The crawlers ask for different URLs, so each makes its own part of the recording first.
  if (isRecorded) for (const [, crawl] of crawlers) await crawl(`${site.origin}/`);
  const results = new Map(crawlers.map(([crawler]) => [crawler, []]));
  // In turns, so that a slow spell of the machine falls on all alike.
  for (let round = 0; round < Number(values.runs); round++) {
    for (const [crawler, crawl] of crawlers) results.get(crawler).push(await crawl(`${site.origin}/`, flags));
  }
  site.close();
  report(name, results);
}

// Crawls client-rendered sites. It compares their text with what Playwright sees, and the speed with Crawlee's.
// Usage: npm run bench:apps -- [--only text,speed] [--pages N] [--runs N] [APP]...
// `--pages` and `--runs` are for the speed. It fails if a page or a word is missing.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { installPackages } from "../extraction/install.mjs";
import { median } from "../median.mjs";
import { serve } from "../sites.mjs";
import { run, scratch, sitewalk } from "../sitewalk.mjs";
import { APPS, hasOwnText } from "./apps.mjs";
import { LAUNCH_OPTIONS } from "./browser.mjs";

const CONCURRENCY = "4";
/** The text is checked under default options, and so at the default pace. */
const CHECKED_PAGES = 40;
const TIMED_APPS = ["react", "vue", "lit"];
const text = (value) => ({ type: "string", default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: text("text,speed"), pages: text("150"), runs: text("1") },
});

async function ours(origin, ...pace) {
  const { stdout, seconds } = await sitewalk(origin, ...pace, "--format", "jsonl", "--data", scratch());
  return { pages: stdout.trim().split("\n").map(JSON.parse), seconds };
}

const wordsOf = (string) => string.match(/[\p{L}\p{N}]+/gu) ?? [];

/** How many of the wanted words the markdown has. A word that is wanted twice must be there twice. */
function wordsFound(wanted, markdown) {
  const left = new Map();
  for (const word of wordsOf(markdown)) left.set(word, (left.get(word) ?? 0) + 1);
  return wanted.filter((word) => left.set(word, (left.get(word) ?? 0) - 1).get(word) >= 0).length;
}

async function compareText(name, origin, { paths, content }) {
  const markdown = new Map((await ours(origin)).pages.map((page) => [page.url, page.content]));
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  const tab = await browser.newPage();
  const total = { pages: 0, words: 0, found: 0 };
  for (const path of paths) {
    // From one hash route to the next, the old text would still be there.
    await tab.goto("about:blank");
    await tab.goto(origin + path, path.startsWith("/items/") ? {} : { waitUntil: "networkidle" });
    await tab.locator(content).first().waitFor();
    const wanted = wordsOf((await tab.locator(content).allInnerTexts()).join(" "));
    total.pages += Number(markdown.has(origin + path));
    total.words += wanted.length;
    total.found += wordsFound(wanted, markdown.get(origin + path) ?? "");
  }
  await browser.close();
  const share = ((100 * total.found) / total.words).toFixed(2);
  const others = markdown.size - total.pages;
  console.log(`${name}: ${total.pages} of ${paths.length} pages and ${others} others; ${share}% of Playwright's words`);
  if (total.pages < paths.length || total.found < total.words) process.exitCode = 1;
}

async function compareSpeed(name, origin, { paths }) {
  const rates = { Sitewalk: [], Crawlee: [] };
  // In turns, so that a slow spell of the machine falls on both alike.
  for (let round = 0; round < Number(values.runs); round++) {
    const own = await ours(origin, "--delay", "0", "--concurrency", CONCURRENCY);
    const peer = await run(process.execPath, [
      fileURLToPath(new URL("crawlee.mjs", import.meta.url)),
      origin,
      CONCURRENCY,
    ]);
    const counts = [own.pages.filter(hasOwnText).length, JSON.parse(peer.stdout).pages];
    if (counts.some((count) => count !== paths.length))
      throw new Error(`Of the ${paths.length} pages of ${name}, Sitewalk read ${counts[0]} and Crawlee ${counts[1]}.`);
    rates.Sitewalk.push(paths.length / own.seconds);
    rates.Crawlee.push(paths.length / peer.seconds);
  }
  const [own, peer] = [median(rates.Sitewalk), median(rates.Crawlee)];
  console.log(`${name}: ${own.toFixed(1)} pages a second, and Crawlee ${peer.toFixed(1)}: ${(own / peer).toFixed(2)}x`);
}

async function measure(name, pages, compare) {
  const app = await APPS[name](pages);
  const site = await serve(app.listener);
  await compare(name, site.origin, app);
  site.close();
}

installPackages(new URL(".", import.meta.url));
console.log(`Each time is a whole command's, from start to exit. The browser is ${LAUNCH_OPTIONS.executablePath}.`);
for (const name of positionals.length ? positionals : Object.keys(APPS)) {
  if (values.only.includes("text")) await measure(name, CHECKED_PAGES, compareText);
  if (values.only.includes("speed") && TIMED_APPS.includes(name))
    await measure(name, Number(values.pages), compareSpeed);
}

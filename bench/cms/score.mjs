// Crawls a running site with default options. Compares the exported sitemap with the URLs that the site's own database
// lists, and counts in the web server's log how many requests went to views and tool pages.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { scratch, sitewalk } from "../sitewalk.mjs";

const [site, expectedFile, accessLog, ...flags] = process.argv.slice(2);
if (!accessLog) {
  console.error(`Usage: node bench/cms/score.mjs URL EXPECTED ACCESS_LOG [crawl flags]
EXPECTED has a page a line, as a URL or a path. Where a page has several URLs, put them on one line with spaces between.
ACCESS_LOG is the site's log, in the common or combined format.`);
  process.exit(2);
}
const SHOWN = 15;
/** Requests that every crawl needs, or that ask for no page. */
const NO_PAGE = /\.(txt|xml|gz|ico|css|js|json|png|jpe?g|gif|webp|svg|pdf|woff2?)$/i;

function pathOf(reference) {
  const { pathname, search } = new URL(reference, site);
  return (pathname + search).replace(/(%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll("%", ""), "hex"));
}

function list(title, items) {
  console.log(`${title}: ${items.length}`);
  for (const item of items.slice(0, SHOWN)) console.log(`  ${item}`);
  if (items.length > SHOWN) console.log("  …");
}

const lines = (text) => text.split("\n").filter((line) => line.trim());
const pages = lines(readFileSync(expectedFile, "utf8")).map((line) => line.trim().split(/\s+/).map(pathOf));
const pageAt = new Map(pages.flatMap((paths) => paths.map((path) => [path, paths[0]])));

const logStart = statSync(accessLog).size;
const data = ["--data", scratch()];
const output = join(scratch(), "crawl.json");
await sitewalk("crawl", site, "--delay", "0", "--format", "json", "--all", "--output", output, ...data, ...flags);
const { summary, pages: rows } = JSON.parse(readFileSync(output, "utf8"));
const { stdout: xml } = await sitewalk("export", summary.id, "--format", "sitemap", "--output", "-", ...data);

const rowAt = new Map(rows.map((row) => [pathOf(row.url), row]));
function described(path) {
  const row = rowAt.get(path);
  return `${path} (${row ? `${row.pageType}, ${row.sitemapReason}` : "not fetched"})`;
}

// A page that is listed under two of its URLs is extra the second time.
const unlisted = new Set(pageAt.values());
const listed = [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => pathOf(url.replaceAll("&amp;", "&")));
const extra = listed.filter((path) => !unlisted.delete(pageAt.get(path)));
console.log(`Expected ${pages.length} URLs, and the sitemap has ${listed.length}.`);
list("Missing", [...unlisted].map(described));
list("Extra", extra.map(described));

// This does not ask Sitewalk what a view is. It counts every request for a page that is not expected, unless that is a
// plain path which redirects or fails.
const log = readFileSync(accessLog).subarray(logStart).toString();
const requests = [...log.matchAll(/"[A-Z]+ (\S+) HTTP[^"]*" (\d+)/g)].map(([, url, status]) => [pathOf(url), status]);
const wasted = requests
  .filter(([path]) => !pageAt.has(path) && !NO_PAGE.test(path.split("?")[0]))
  .filter(([path, status]) => status === "200" || path.includes("?"));
const share = ((100 * wasted.length) / requests.length).toFixed(1);
console.log(`Views and tool pages: ${wasted.length} of ${requests.length} requests (${share}%)`);
const families = new Map();
for (const [path] of wasted) {
  const family = path.replace(/(?<!action|do|route)=[^&]*/g, "=").replace(/^\/[^?]*\/(?=\?)/, "/…/");
  families.set(family, (families.get(family) ?? 0) + 1);
}
const largest = [...families].sort((a, b) => b[1] - a[1]);
list(
  "Their families",
  largest.map(([family, count]) => `${count} ${family}`),
);
if (unlisted.size + extra.length > 0) process.exitCode = 1;

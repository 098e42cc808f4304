// Checks a crawl's link and image tables against a second parser: parse5, through cheerio, which builds a browser's DOM.
// Usage: node bench/tables/verify.mjs [MANUAL, FOLDER or LOOPBACK URL]
// The crawl requests the pages' images, so run it where other hosts cannot be looked up, as in `unshare -n`.
// The first run installs cheerio, and so needs the network.
import { load } from "../manuals/parsers.mjs";
import { finished } from "../scale/crawls.mjs";
import { send } from "../scale/request.mjs";
import { manuals, serveFolder } from "../sites.mjs";
import { scratch, startServer } from "../sitewalk.mjs";

const [subject = "postgresql-doc-15"] = process.argv.slice(2);
const site = URL.canParse(subject) ? { origin: new URL(subject).origin } : await serveFolder(manuals([subject])[0][1]);
const server = await startServer(scratch());
const { id } = await server.api("/api/crawls", { url: site.origin, maxPages: 0, delayMs: 0, resources: true });
await finished(server, id);

async function rowsOf(table) {
  const text = await (await send(server, `/api/crawls/${id}/export?format=jsonl&table=${table}`)).text();
  return text.split("\n").filter(Boolean).map(JSON.parse);
}

const answers = new Map();

/** What one of the site's own URLs answers. No other host is asked. */
async function answerOf(url) {
  if (new URL(url).origin !== site.origin) return {};
  if (!answers.has(url)) {
    const response = await fetch(url, { redirect: "manual" });
    answers.set(url, { status: response.status, bytes: (await response.arrayBuffer()).byteLength });
  }
  return answers.get(url);
}

/** Sitewalk puts a space where a block or a line ends, which the DOM's text lacks, and keeps 200 characters. */
const comparable = (text) => text.replace(/\s+/g, "").slice(0, 100);
const pixels = (value) => (/^\d+(px)?$/.test(value) ? Number.parseInt(value, 10) : null);

async function parse(page) {
  const $ = load(await (await fetch(page)).text());
  const base = new URL($("base[href]").attr("href") ?? page, page);
  function resolve(reference) {
    const url = URL.canParse(reference, base) && new URL(reference, base);
    return url && /^https?:$/.test(url.protocol) ? url.href.replace(/#.*/, "") : null;
  }
  const links = $('a[href]:not([href="#"]), area[href], frame[src], iframe[src]')
    .toArray()
    .map((node) => {
      const { href, src, rel = "", alt, title } = node.attribs;
      const text = $(node).clone().find("svg, script, style").remove().end().text().trim();
      const anchor = node.name === "a" ? text || $(node).find('img[alt]:not([alt=""])').attr("alt") : (alt ?? title);
      return { target: resolve(href ?? src), anchor: anchor ?? "", rel: rel.trim().toLowerCase(), element: node.name };
    });
  const images = $("img[src]")
    .toArray()
    .map(({ attribs }) => ({
      image: resolve(attribs.src),
      alt: attribs.alt?.trim() ?? null,
      width: pixels(attribs.width),
      height: pixels(attribs.height),
    }));
  return { links: links.filter(({ target }) => target), images: images.filter(({ image }) => image) };
}

const TABLES = {
  links: { page: "source", url: "target", key: (it) => [it.target, comparable(it.anchor), it.rel, it.element] },
  images: { page: "page", url: "image", key: (it) => [it.image, it.alt, it.width, it.height] },
};

const parsed = new Map();
for (const { url } of await rowsOf("pages")) parsed.set(url, await parse(url));

for (const [name, table] of Object.entries(TABLES)) {
  const rows = await rowsOf(name);
  const byPage = new Map([...parsed.keys()].map((page) => [page, []]));
  for (const row of rows) byPage.get(row[table.page]).push(row);
  const differences = [];
  let [expected, statuses] = [0, 0];
  for (const [page, own] of byPage) {
    const [ours, theirs] = [own, parsed.get(page)[name]].map((list) => list.map((it) => JSON.stringify(table.key(it))));
    expected += theirs.length;
    const at = [...theirs, undefined].findIndex((key, index) => key !== ours[index]);
    if (at >= 0) differences.push(`${page}, row ${at + 1}: ${ours[at]} against ${theirs[at]}`);
    for (const row of own.filter(({ status }) => status !== null)) {
      const { status, bytes } = await answerOf(row[table.url]);
      statuses++;
      if (status !== row.status || (row.bytes && row.bytes !== bytes))
        differences.push(`${JSON.stringify(row)} against status ${status} and ${bytes} bytes`);
    }
  }
  console.log(
    `${name}: ${rows.length} rows on ${parsed.size} pages, and ${expected} by the second parser.`,
    `${statuses} rows have a status. ${differences.length} differences.`,
  );
  for (const line of differences.slice(0, 10)) console.log(`  ${line}`);
  if (differences.length > 0) process.exitCode = 1;
}
site.close?.();
server.child.kill();

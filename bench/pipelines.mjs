// Checks on real manuals what a retrieval pipeline relies on: every chunk's anchor exists in the page's HTML, and a
// page's chunks add up to its content. It also times the first streamed page, and counts the URLs of a Firecrawl map.
// Usage: node bench/pipelines.mjs [--map] [MANUAL...]
import { parseArgs } from "node:util";
import { Parser } from "htmlparser2";
import { manuals, serveFolder } from "./sites.mjs";
import { scratch, startServer } from "./sitewalk.mjs";

const { values, positionals } = parseArgs({ options: { map: { type: "boolean" } }, allowPositionals: true });
const server = await startServer(scratch());

async function exported(id, format) {
  const headers = { Authorization: `Bearer ${server.token}` };
  const response = await fetch(`${server.url}/api/crawls/${id}/export?format=${format}`, { headers });
  return (await response.text()).trimEnd().split("\n").map(JSON.parse);
}

/** The fragments that a browser can go to on a page. */
async function fragmentsOf(url) {
  const fragments = new Set();
  const onopentag = (name, attributes) => fragments.add(attributes.id).add(name === "a" && attributes.name);
  new Parser({ onopentag }).end(await (await fetch(url)).text());
  return fragments;
}

const withoutSpace = (text) => text.replace(/\s+/g, "");

async function checkChunks(id) {
  const chunks = await exported(id, "chunks");
  const byPage = new Map();
  for (const chunk of chunks) byPage.set(chunk.page, [...(byPage.get(chunk.page) ?? []), chunk]);
  const counts = { pages: 0, chunks: chunks.length, anchored: 0, "missing anchors": 0, "pages that differ": 0 };
  for (const { url, content } of await exported(id, "jsonl")) {
    const own = byPage.get(url) ?? [];
    const fragments = await fragmentsOf(url);
    const anchors = own.flatMap((chunk) => new URL(chunk.url).hash.slice(1) || []);
    counts.pages++;
    counts.anchored += anchors.length;
    counts["missing anchors"] += anchors.filter((anchor) => !fragments.has(decodeURIComponent(anchor))).length;
    counts["pages that differ"] += withoutSpace(own.map(({ markdown }) => markdown).join("")) !== withoutSpace(content);
  }
  if (counts["missing anchors"] + counts["pages that differ"] > 0) process.exitCode = 1;
  return counts;
}

const rows = {};
for (const [name, folder] of manuals(positionals)) {
  const site = await serveFolder(folder);
  const started = performance.now();
  const { id } = await server.api("/api/crawls", { url: site.origin, delayMs: 0 });
  await server.api(`/api/crawls/${id}/stream?format=jsonl&wait=30000`);
  const firstPageMs = Math.round(performance.now() - started);
  while (!(await server.api(`/api/crawls/${id}?wait=30000`)).summary);
  rows[name] = { "first page, ms": firstPageMs, ...(await checkChunks(id)) };
  if (values.map) rows[name]["URLs of a map"] = (await server.api("/v2/map", { url: site.origin })).links.length;
  site.close();
}
console.table(rows);
server.child.kill();

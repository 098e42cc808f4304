// Two sites that are more like the web than a manual is.
import { loadSet, SETS } from "../extraction/corpus.mjs";

const HTML = { "Content-Type": "text/html; charset=utf-8" };
const HEAVY_BYTES = 200_000;
const HEAVY_PAGES = 300;

/** Real pages of over 200 KB from the extraction sets, all linked from one index. */
export function heavySite(corpora) {
  const pages = new Map();
  for (const { url, read } of SETS.flatMap((set) => loadSet(corpora, set))) {
    const html = pages.size < HEAVY_PAGES ? read().toString() : "";
    if (html.length < HEAVY_BYTES) continue;
    // A relative link would lead to a 404 here, so it is given the host that it came from.
    const absolute = (all, before, href) => (URL.canParse(href, url) ? before + new URL(href, url).href : all);
    const linked = html.replace(/(<(?:a|area|link|i?frame)\s[^>]*?\b(?:href|src)\s*=\s*["']?)([^"'\s>]+)/gi, absolute);
    pages.set(`/page-${pages.size}`, Buffer.from(linked));
  }
  if (pages.size === 0) throw new Error(`${corpora} has none of the extraction sets.`);
  const index = [...pages.keys()].map((path) => `<li><a href="${path}">${path}</a>`).join("");
  pages.set("/", Buffer.from(`<!doctype html><title>Heavy pages</title><ul>${index}</ul>`));
  return ({ url }, response) => response.writeHead(pages.has(url) ? 200 : 404, HTML).end(pages.get(url));
}

const KEPT_HEADERS = ["content-type", "location", "link", "x-robots-tag"];

/** A live site on loopback, such as a WordPress. Each URL is fetched from it once, and is then answered from memory. */
export function recordedSite(address) {
  const { origin, hostname } = new URL(address);
  if (hostname !== "127.0.0.1") throw new Error("Only a site at 127.0.0.1 is recorded.");
  const recording = new Map();
  async function record(path, ownOrigin) {
    const response = await fetch(origin + path, { redirect: "manual" });
    const moved = (text) => text.replaceAll(origin, ownOrigin);
    const headers = [...response.headers].filter(([name]) => KEPT_HEADERS.includes(name));
    const isText = /text|xml|json/.test(response.headers.get("content-type"));
    return {
      status: response.status,
      headers: Object.fromEntries(headers.map(([name, value]) => [name, moved(value)])),
      body: Buffer.from(isText ? moved(await response.text()) : await response.arrayBuffer()),
    };
  }
  return async ({ url, headers: { host } }, response) => {
    if (!recording.has(url)) recording.set(url, record(url, `http://${host}`));
    const { status, headers, body } = await recording.get(url);
    response.writeHead(status, { ...headers, "Content-Length": body.length }).end(body);
  };
}

// The site whose unfinished crawls are in test/fixtures/unfinished-1.zip. A stored crawl can only go on at the address
// where it began, so the port is fixed. Changing a page here means that the fixture no longer matches.
import { once } from "node:events";
import { createServer } from "node:http";

const PORT = 28471;
export const ORIGIN = `http://127.0.0.1:${PORT}`;

const numbered = (name, count) => Array.from({ length: count }, (_, at) => `/${name}-${at}`);
const link = (path) => `<a href="${path}">${path}</a> `;
const page = (title, body) =>
  `<!doctype html><html lang="en"><title>${title}</title><nav>${link("/")}</nav><main><h1>${title}</h1>${body}</main>`;
const prose = (path) => `<p>${`The tree at ${path} bears fruit in its own good time. `.repeat(12)}</p>`;

const TREES = numbered("tree", 30);
/** Only the sitemap names these. */
const UNLINKED = numbered("unlinked", 3);

function bodyOf(path) {
  const month = /^\/calendar\?month=(\d+)$/.exec(path)?.[1];
  if (month) return page("Calendar", `<p>No events.</p>${link(`/calendar?month=${Number(month) + 1}`)}`);
  if (path === "/") return page("Orchard", ["/calendar?month=1", "/old", "/gone", ...TREES].map(link).join(""));
  if (TREES.includes(path)) return page(path, prose(path) + link(`${path}/fruit`));
  if (UNLINKED.includes(path) || /^\/tree-\d+\/fruit$/.test(path)) return page(path, prose(path));
  if (path !== "/sitemap.xml") return undefined;
  const entries = ["/", ...UNLINKED].map((it) => `<url><loc>${ORIGIN}${it}</loc><lastmod>2026-05-01</lastmod></url>`);
  return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join("")}</urlset>`;
}

/** `site.isHeld(path)` may be set to leave requests unanswered. */
export async function serveUnfinishedSite() {
  const server = createServer(({ url, headers }, response) => {
    site.requests.push(url);
    if (site.isHeld(url)) return;
    const body = bodyOf(url);
    const type = url.endsWith(".xml") ? "application/xml" : "text/html";
    if (url === "/old") response.writeHead(301, { location: "/tree-0" }).end();
    else if (!body) response.writeHead(404).end();
    else if (headers["if-none-match"] === '"1"') response.writeHead(304).end();
    else response.writeHead(200, { "content-type": type, etag: '"1"' }).end(body);
  }).listen(PORT, "127.0.0.1");
  const site = { requests: [], isHeld: (_path) => false, close: () => server.close().closeAllConnections() };
  await once(server, "listening");
  return site;
}

// The sites that the benchmarks crawl, served on loopback.
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const MANUALS = {
  "postgresql-doc-15": "/usr/share/doc/postgresql-doc-15/html",
  "python3.11-doc": "/usr/share/doc/python3.11/html",
  "python-django-doc": "/usr/share/doc/python-django-doc/html",
  "sqlite3-doc": "/usr/share/doc/sqlite3",
};
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".txt": "text/plain",
  ".svg": "image/svg+xml",
};

/** The named manuals or folders, or else every manual that is installed, as [name, folder]. */
export function manuals(names) {
  const wanted = (names.length ? names : Object.keys(MANUALS)).map((name) => [basename(name), MANUALS[name] ?? name]);
  for (const [name, folder] of wanted) {
    if (!existsSync(folder))
      console.error(`Skipping ${name}: ${folder} is missing. Debian's package of that name has it.`);
  }
  const found = wanted.filter(([, folder]) => existsSync(folder));
  if (!found.length) process.exit(1);
  return found;
}

export async function serve(listener, port = 0) {
  const server = createServer(listener).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Answers from memory, so that the server takes little from the crawler. */
export function folderSite(folder) {
  const files = new Map();
  for (const name of readdirSync(folder, { recursive: true })) {
    if (!statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()) continue;
    const body = readFileSync(join(folder, name));
    const headers = {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      "Content-Length": body.length,
    };
    files.set(encodeURI(`/${name}`), { body, headers });
  }
  return (request, response) => {
    const file = files.get(request.url.split("?")[0].replace(/\/$/, "/index.html"));
    if (file) response.writeHead(200, file.headers).end(file.body);
    else response.writeHead(404, { "Content-Type": "text/plain", "Content-Length": 9 }).end("Not found");
  };
}

export const serveFolder = (folder) => serve(folderSite(folder));

const WORDS = "river stone garden window paper signal harbour meadow copper lantern orchard bridge winter thread".split(
  " ",
);

/** A site that is the same at every run: a tree with cross-links, a few broken links, redirects and duplicates. */
export function generatedSite(pages) {
  const pathOf = (n) => (n ? `/section-${n % 12}/page-${n}` : "/");
  function html(n) {
    const children = [1, 2, 3, 4, 5, 6].map((child) => n * 6 + child).filter((child) => child < pages);
    const links = [...children, (n * 31 + 7) % pages, (n * 17 + 3) % pages, 0].map(pathOf);
    if (n % 97 === 1) links.push(`/gone-${n}`, `/moved-${n}`);
    const seed = n % 151 === 150 ? n - 1 : n;
    const text = Array.from(
      { length: 300 },
      (_, at) => `${WORDS[(seed * at + at * at) % WORDS.length]}${(seed + at) % 1009}`,
    );
    return `<!doctype html><html lang="en"><title>Page ${seed}</title><nav>${links.map((path) => `<a href="${path}">More</a>`).join(" ")}</nav><main><h1>Page ${seed}</h1><p>${text.join(" ")}</p></main>`;
  }
  return (request, response) => {
    const n = Number(/\d*$/.exec(request.url)[0]);
    if (request.url.startsWith("/moved-")) response.writeHead(301, { Location: pathOf(n) }).end();
    else if (request.url !== pathOf(n) || n >= pages) response.writeHead(404).end();
    else response.writeHead(200, { "Content-Type": TYPES[".html"] }).end(html(n));
  };
}

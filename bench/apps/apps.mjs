// Client-rendered sites, built with the real frameworks. Each gives its request listener, its pages' paths, and the
// selector of the text that a reader of those pages must get.
import { readdirSync, readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { scratch, startServer } from "../sitewalk.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const TYPES = { js: "text/javascript", css: "text/css", json: "application/json", md: "text/markdown" };
const WORDS = "river stone garden window paper signal harbour meadow copper lantern orchard bridge winter".split(" ");

const shell = (head, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>App</title>${head}<body>${body}</body></html>`;

/** Serves files by path. A path that `isRoute` accepts gets the shell. */
function listenerOf(files, isRoute = () => false) {
  return (request, response) => {
    const path = request.url.split("?")[0];
    const body = files.get(isRoute(path) ? "/" : path);
    if (body === undefined) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[path.split(".").at(-1)] ?? "text/html" }).end(body);
  };
}

function itemOf(id, pages) {
  const word = (at) => WORDS[(id * 7 + at * at + (at >> 2) * id) % WORDS.length];
  const paragraph = (n) => `${Array.from({ length: 50 }, (_, at) => word(n * 50 + at)).join(" ")} ${id}-${n}.`;
  const children = [1, 2, 3, 4, 5, 6].map((child) => id * 6 + child).filter((child) => child < pages);
  const related = [...new Set([...children, 1 + ((id * 31) % (pages - 1))])];
  return { title: `The ${word(1)} ${word(2)}, number ${id}`, paragraphs: [0, 1, 2, 3, 4, 5].map(paragraph), related };
}

/** Whether a crawled page of a bundled app has its last paragraph, which ends with the page's number. */
export const hasOwnText = ({ url, content }) => content.includes(` ${/\d*$/.exec(new URL(url).pathname)[0] || 0}-5.`);

const bundled = (entry) => async (pages) => {
  const { outputFiles } = await build({
    entryPoints: [here(`source/${entry}`)],
    alias: { vue: here("node_modules/vue/dist/vue.esm-bundler.js") },
    define: { "process.env.NODE_ENV": '"production"' },
    ...{ bundle: true, minify: true, format: "esm", jsx: "automatic", write: false },
  });
  const ids = Array.from({ length: pages }, (_, id) => id);
  const paths = ids.map((id) => (id ? `/items/${id}` : "/"));
  const files = new Map([
    ["/", shell('<script type="module" src="/app.js"></script>', '<div id="app"></div>')],
    ["/app.js", outputFiles[0].text],
    ["/api/settings.json", JSON.stringify({ items: "/api/items" })],
    ...ids.map((id) => [`/api/items/${id}.json`, JSON.stringify(itemOf(id, pages))]),
  ]);
  const routes = new Set(paths);
  const serveFile = listenerOf(files, (path) => routes.has(path));
  async function listener(request, response) {
    if (request.method === "POST") request.url = `/api/items/${(await json(request)).id}.json`;
    serveFile(request, response);
  }
  return { listener, paths, content: "main > :is(h1, p)" };
};

const packageFile = (path) => readFileSync(here(`node_modules/${path}`));

/** Sitewalk's own manual, under hash routes. */
function docsify() {
  const names = readdirSync(here("../../docs")).flatMap((name) => /^(.*)\.md$/.exec(name)?.[1] ?? []);
  const scripts = '<script>$docsify = { loadSidebar: true }</script><script src="/docsify.js"></script>';
  const files = new Map([
    ["/", shell('<link rel="stylesheet" href="/theme.css">', `<div id="app"></div>${scripts}`)],
    ["/docsify.js", packageFile("docsify/dist/docsify.min.js")],
    ["/theme.css", packageFile("docsify/dist/themes/core.min.css")],
    ["/README.md", "# The manual\n\nChoose a page from the sidebar, which lists every topic of this manual."],
    ["/_sidebar.md", names.map((name) => `- [${name}](${name}.md)`).join("\n")],
    ...names.map((name) => [`/${name}.md`, readFileSync(here(`../../docs/${name}.md`))]),
  ]);
  return { listener: listenerOf(files), paths: ["/", ...names.map((name) => `/#/${name}`)], content: "#main > *" };
}

/** Sitewalk's own API. */
async function swagger() {
  const server = await startServer(scratch());
  const openApi = await server.api("/api/openapi.json");
  server.child.kill();
  const start = '<script>SwaggerUIBundle({ url: "/openapi.json", dom_id: "#app", validatorUrl: null })</script>';
  const files = new Map([
    [
      "/",
      shell('<link rel="stylesheet" href="/ui.css">', `<div id="app"></div><script src="/ui.js"></script>${start}`),
    ],
    ["/ui.js", packageFile("swagger-ui-dist/swagger-ui-bundle.js")],
    ["/ui.css", packageFile("swagger-ui-dist/swagger-ui.css")],
    ["/openapi.json", JSON.stringify(openApi)],
  ]);
  const content = ".opblock-summary-method, .opblock-summary-path, .opblock-summary-description";
  return { listener: listenerOf(files), paths: ["/"], content };
}

/** By name. The first three take the number of pages. */
export const APPS = { react: bundled("react.jsx"), vue: bundled("vue.js"), lit: bundled("lit.js"), docsify, swagger };

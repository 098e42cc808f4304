import { onTestFinished } from "vitest";
import { html, serveSite } from "./server";

/** A page that is empty until `code` has run. The code can call `show(text)`, `get(path)` and `sleep(ms)`. */
export const app = (code: string, head = "") =>
  `<title>App</title>${head}<div id="root"></div><script src="/helpers.js"></script><script type="module">${code}</script>`;

const HELPERS = `
  window.root = document.getElementById("root");
  window.show = (text) => root.insertAdjacentHTML("beforeend", "<p>" + text + "</p>");
  window.get = (path, init) => fetch(path, init).then((response) => response.text());
  window.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;

export const script = (code: string) => new Response(code, { headers: { "Content-Type": "text/javascript" } });

/** Serves pages, which are text, and other routes, which are handlers. It is closed when the test ends. */
export async function serveRoutes(routes) {
  const site = await serveSite((request) => {
    const { pathname } = new URL(request.url);
    const route = routes[pathname];
    if (pathname === "/helpers.js") return script(HELPERS);
    if (route === undefined) return new Response(null, { status: 404 });
    return typeof route === "string" ? html(route) : route(request);
  });
  onTestFinished(() => site.close());
  const hits = (path: string) => site.requests.filter((request) => request.path.split("?")[0] === path);
  return { ...site, routes, hits };
}

/** Runs a crawl on a server from `startServer`, and gives its pages and other URLs by path. */
export async function crawlOn({ api }, options, route = "/api/crawls") {
  const json = async (path, body?) => {
    const answer = await (await api(path, body)).json();
    if (answer.error) throw new Error(JSON.stringify(answer));
    return answer;
  };
  const { id } = await json(route, route === "/api/crawls" ? { delayMs: 0, ...options } : options);
  let status = { state: "queued" };
  while (status.state === "queued" || status.state === "running") status = await json(`/api/crawls/${id}?wait=20000`);
  const { pages, otherUrls, summary } = await json(`/api/crawls/${id}/export?format=json&all=true`);
  const pathOf = ({ url }) => url.slice(url.indexOf("/", 8));
  return {
    id,
    pages,
    summary,
    paths: pages.map(pathOf),
    page: (path) => pages.find((page) => pathOf(page) === path),
    other: (path) => otherUrls.find((row) => pathOf(row) === path),
  };
}

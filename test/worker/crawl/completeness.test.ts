import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { api, crawl, exported, failure, request, settled, start } from "../../support/api";
import { connectMcp } from "../../support/mcp";
import { newUser } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";
import { gate } from "../../support/tree-site";

const PATHS = Array.from({ length: 12 }, (_, n) => `/p${n}`);
const pageAt = (path) => (path === "/" ? article("home", links(...PATHS)) : PATHS.includes(path) && article(path));
const drop = () => Promise.reject(new Error("Network connection lost."));

/** A site of 13 pages that gives `answer` to everything once it has served `good` of them. */
function failingSite(answer, good = 10) {
  let served = 0;
  return serve((_, path) => {
    if (served >= good) return answer(path);
    if (pageAt(path)) served++;
    return pageAt(path) || undefined;
  });
}

const completenessOf = async (site, options) =>
  (await settled(await start({ url: site.url, concurrency: 1, ...options }))).summary.completeness;
const verdict = ({ state, gaps }) => [state, ...gaps.map(({ cause }) => cause)];

test.for([
  ["answers 500", () => ({ status: 500 }), {}, "host-down"],
  ["is replaced by 404s", () => ({ status: 404 }), {}, "host-down"],
  ["bans the crawler", () => ({ status: 403 }), {}, "blocked"],
  ["stops taking the password", () => ({ status: 401 }), { auth: "me:secret" }, "credentials"],
  [
    "ends the session",
    (path) => (path === "/login" ? { status: 401 } : redirect("/login", 302)),
    { cookies: ["session=1"] },
    "credentials",
  ],
])("a crawl broke off when, near its end, the site %s", async ([, answer, options, cause]) => {
  expect(verdict(await completenessOf(failingSite(answer), options))).toEqual(["broken", cause]);
});

test("a crawl broke off when the site stops answering", async () => {
  const { state, gaps } = await completenessOf(failingSite(drop, 4));
  expect([state, gaps]).toEqual(["broken", [{ cause: "host-down", message: expect.stringContaining("stopped") }]]);
});

test.each([
  [401, { auth: "me:wrong" }, "credentials"],
  [500, {}, "host-down"],
])("a crawl broke off when only its start page escapes HTTP %i", async (status, options, cause) => {
  const site = serve((_, path) => (path === "/" ? pageAt(path) : pageAt(path) ? { status } : undefined));
  const { state, gaps } = await completenessOf(site, { ...options, concurrency: 20 });
  expect([state, gaps]).toEqual(["broken", [{ cause, message: expect.stringContaining("12 of 13 pages") }]]);
});

test("dead links, a few server errors and a members' area leave a result whole", async () => {
  const members = Array.from({ length: 8 }, (_, n) => `/members/${n}`);
  const site = serve((_, path) => {
    if (path === "/p0") return article("p0", links(...members, "/bad", "/gone1", "/gone2", "/gone3"));
    return path.startsWith("/members")
      ? { status: 401 }
      : path === "/bad"
        ? { status: 500 }
        : pageAt(path) || undefined;
  });
  const { summary } = await crawl(site);
  expect(summary).toMatchObject({ completeness: { state: "whole", gaps: [] }, truncated: false, complete: true });
  expect(site.hits("/p11")).toEqual(["GET", "HEAD"]);
});

test("a crawl broke off when one failing page hides what the last crawl found behind it", async () => {
  const site = serve({ "/": article("home", links("/about", "/shop")), "/about": article("about") });
  site.routes["/shop"] = article("shop", links(...PATHS));
  for (const path of PATHS) site.routes[path] = article(path);
  expect(verdict(await completenessOf(site))).toEqual(["whole"]);
  site.routes["/shop"] = { status: 501 };
  expect((await completenessOf(site)).gaps).toEqual([
    { cause: "host-down", message: expect.stringMatching(/\/shop failed, and 12 pages/) },
  ]);
  // A section that was taken away is the site's own doing.
  site.routes["/shop"] = { status: 404 };
  expect(verdict(await completenessOf(site))).toEqual(["whole"]);
});

test("a list of URLs that fail is a whole answer", async () => {
  const site = serve((_, path) => (path === "/" ? article("home") : pageAt(path) ? { status: 501 } : undefined));
  const { summary } = await settled(await start({ urls: ["/", ...PATHS].map((path) => site.origin + path) }));
  expect([summary.completeness.state, summary.failures]).toEqual(["whole", { "http-501": 12 }]);
});

test("a sitemap crawl broke off when one of its sitemaps cannot be read", async () => {
  const site = serve({ "/": article("home"), "/a": article("a"), "/two.xml": { status: 500 } });
  const xml = (root, item, paths) => ({
    headers: { "content-type": "application/xml" },
    body: `<${root}>${paths.map((path) => `<${item}><loc>${site.origin}${path}</loc></${item}>`).join("")}</${root}>`,
  });
  site.routes["/sitemap.xml"] = xml("sitemapindex", "sitemap", ["/one.xml", "/two.xml"]);
  site.routes["/one.xml"] = xml("urlset", "url", ["/a"]);
  expect(verdict(await completenessOf(site, { mode: "sitemap" }))).toEqual(["broken", "listing"]);
});

test("the user's own limit, the server's cap and a cancel are told apart", async () => {
  const site = serve((_, path) => pageAt(path) || undefined);
  expect(verdict(await completenessOf(site, { maxPages: 3 }))).toEqual(["partial", "limit"]);
  expect(verdict(await completenessOf(site, { maxPages: 13 }))).toEqual(["whole"]);
  const { token } = await newUser({ pageCap: 3 });
  const capped = await settled(await start({ url: site.url }, { token }), { token });
  expect(verdict(capped.summary.completeness)).toEqual(["partial", "cap"]);

  const held = gate();
  const slow = serve(async (_, path) => (path === "/p5" ? held.wait() : pageAt(path) || undefined));
  const id = await start({ url: slow.url, concurrency: 1 });
  await held.reached();
  await api(`/api/crawls/${id}/cancel`, { method: "POST" });
  held.isOpen = true;
  expect(verdict((await api(`/api/crawls/${id}/summary`)).completeness)).toEqual(["broken", "cancelled"]);
});

test("every export and protocol shows that a crawl broke off", async () => {
  const id = await start({ url: failingSite(() => ({ status: 401 })).url, auth: "me:secret", concurrency: 1 });
  await settled(id);
  const sentence = "stopped accepting the credentials";
  for (const format of ["json", "sitemap", "svg", "markdown", "text", "llms", "llms-full", "html"])
    expect(await exported(id, format), format).toContain(sentence);
  const download = (format) => request(`/api/crawls/${id}/export?format=${format}`);
  const zip = unzipSync(await (await download("markdown-zip")).bytes());
  expect(new TextDecoder().decode(zip["PARTIAL.txt"])).toContain(sentence);
  const bundle = (await download("bundle")).body.pipeThrough(new DecompressionStream("gzip"));
  expect(await new Response(bundle).text()).toContain(sentence);
  for (const format of ["csv", "txt", "jsonl", "findings-csv"]) {
    const response = await download(format);
    await response.text();
    expect(response.headers.get("sitewalk-completeness")).toBe("broken");
    expect(response.headers.get("content-disposition")).toContain('"partial-');
  }

  const job = await api(`/v2/crawl/${id}`);
  expect([job.status, job.error, job.data.length > 0]).toEqual(["failed", expect.stringContaining(sentence), true]);
  expect((await api(`/api/status.php?job_id=${id}`)).data.summary.completeness.state).toBe("broken");
  const { call } = await connectMcp("https://sitewalk.test/mcp", "owner-token", {
    fetch: (_, init) => request("/mcp", { ...init, headers: Object.fromEntries(new Headers(init.headers)) }),
  });
  expect((await call("get_crawl", { crawl: id })).summary.completeness).toEqual({
    state: "broken",
    causes: ["credentials"],
  });
});

test("an empty sitemap is an error, and a noindex site has its other exports", async () => {
  const { id } = await crawl(serve({ "/": article("home", "", '<meta name="robots" content="noindex">') }));
  expect(await api(`/api/crawls/${id}/export?format=sitemap`)).toMatchObject({
    code: "no-pages",
    error: "The sitemap would be empty, because the site is noindex.",
  });
  expect(await exported(id, "markdown")).toContain("the whole story of home");
});

test.each(["links", "sitemap"])("a site that answers 503 to everything is down, not closed (%s)", async (mode) => {
  const site = serve(() => ({ status: 503, headers: { "retry-after": "0" } }));
  expect(await failure(site, { mode })).toEqual({
    code: "unreachable",
    message: `${site.url} is down or overloaded (robots.txt answered 503); try again later.`,
  });
});

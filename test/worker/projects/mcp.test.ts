import { env } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { request } from "../../support/api";
import { mcp, newUser, smallSite } from "../../support/projects";
import { article, html, links, serve } from "../../support/sites";

async function all(call, name, input, itemsOf) {
  const items = [];
  for (let offset = 0; offset !== undefined; ) {
    const answer = await call(name, { ...input, offset });
    items.push(itemsOf(answer));
    offset = answer.nextOffset;
  }
  return items;
}

test.each(["auto", "legacy"])("a client in %s mode lists the tools, in little space, and calls one", async (mode) => {
  const { client, call } = await mcp((await newUser()).token, mode);
  const { tools } = await client.listTools();
  const create = tools.find(({ name }) => name === "create_project");
  expect(create.inputSchema.properties.options.properties.maxPages.type).toBe("integer");
  expect(tools.find(({ name }) => name === "get_findings").annotations.readOnlyHint).toBe(true);
  expect(JSON.stringify(tools).length).toBeLessThan(1_600 * tools.length);
  expect(await call("list_projects")).toEqual({ projects: [] });
});

test("it needs a token, and a foreign page cannot call it", async () => {
  const body = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  expect((await request("/mcp", { body, token: null })).status).toBe(401);
  expect((await request("/mcp", { body, headers: { origin: "https://other.test" } })).status).toBe(403);
  expect((await request("/mcp")).status).toBe(405);
});

test("a mistake is answered with what to do instead", async () => {
  const { call } = await mcp();
  const { name } = await call("create_project", { url: smallSite().url });
  expect((await call("get_project_health", { project: name })).error).toMatch(/no complete run; .*trigger_crawl/);
  expect((await call("trigger_crawl")).error).toMatch(/"project" or a "url"/);
  expect((await call("trigger_crawl", { project: name, options: { pages: 1 } })).error).toMatch(/no option "pages"/);
  expect((await call("read_page", { url: "http://127.0.0.1/" })).error).toMatch(/private/);
  const failed = await call("trigger_crawl", { url: serve({}).url });
  expect(failed).toMatchObject({ state: "failed", site: { reason: expect.stringContaining("404") } });
});

test("every URL that fails a rule, and all of a long page, can be paged through", async () => {
  const paths = Array.from({ length: 130 }, (_, n) => `/p${n}`);
  const site = serve((_, path) => {
    if (path === "/") return article("Home", `<p>${"Clef 𝄞𝄞𝄞 sign. ".repeat(60)}</p>${links(...paths)}`);
    if (paths.includes(path)) return article(`Page ${path}`).replace(/<title>.*<\/title>/, "");
  });
  const { call } = await mcp();
  const { id: crawl } = await call("trigger_crawl", { url: site.url, options: { delayMs: 0 } });
  expect((await call("get_crawl", { crawl })).state).toBe("complete");
  const cases = await all(call, "get_findings", { crawl, rule: "title-missing", limit: 50 }, ({ site }) => site.cases);
  expect(cases.map(({ length }) => length)).toEqual([50, 50, 30]);
  expect(new Set(cases.flat().map(({ url }) => new URL(url).pathname))).toEqual(new Set(paths));

  const read = (characters) => all(call, "read_page", { crawl, url: "/", characters }, ({ site }) => site.markdown);
  const [parts, [whole]] = [await read(501), await read(50_000)];
  expect(parts.length).toBeGreaterThan(3);
  expect(parts.every((part) => part.isWellFormed())).toBe(true);
  expect(parts.join("")).toBe(whole);
  expect(await call("read_page", { url: site.url })).not.toHaveProperty("failedRules");
});

test("a redirect's inlinks include the page that it ends at, and those past the first hundred", async () => {
  const paths = Array.from({ length: 110 }, (_, n) => `/p${n}`);
  const site = serve((_, path) => {
    if (path === "/") return article("Home", links(...paths, "/old"));
    if (path === "/old") return new Response(null, { status: 301, headers: { location: "/" } });
    if (paths.includes(path)) return article(`Page ${path}`, links(path === "/p109" ? "/old" : "/"));
  });
  const { call } = await mcp();
  const { id: crawl } = await call("trigger_crawl", { url: site.url, options: { delayMs: 0 } });
  expect((await call("get_crawl", { crawl })).state).toBe("complete");
  expect((await call("read_page", { crawl, url: "/old" })).inlinks).toBe(2);
});

test("the site's text comes only under a mark that says whose it is", async () => {
  const words = "PLANTED";
  const page = (title) =>
    html(`<h1>${words}</h1><p>${words} text</p><a href="/${words}">${words}</a>`, `<title>${title}</title>`);
  const site = serve({ "/": page("Plain") });
  const { call } = await mcp();
  const { name: project } = await call("create_project", { url: site.url, options: { delayMs: 0 } });
  const before = await call("trigger_crawl", { project });
  site.routes["/"] = page(`${words} `.repeat(30));
  const answers = [
    await call("trigger_crawl", { project }),
    await call("get_project_health", { project }),
    await call("get_findings", { crawl: project, limit: 100 }),
    await call("compare_runs", { before: before.id, after: project }),
    await call("compare_runs", { before: before.id, after: project, section: "title" }),
    await call("read_page", { crawl: project, url: "/" }),
    await call("read_page", { crawl: project, url: `/${words}` }),
    await call("read_page", { url: site.url }),
  ];
  for (const { site, ...ours } of answers) {
    expect(JSON.stringify(ours)).not.toMatch(/PLANTED|"error":/);
    if (site) expect(site.note).toMatch(/written by the crawled site/);
  }
  for (const { site } of answers.slice(2)) expect(JSON.stringify(site)).toContain(words);
});

test("a full disk is named, as it is over HTTP", async () => {
  const { call } = await mcp();
  const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const spy = vi.spyOn(statement, "all").mockRejectedValue(new Error("D1_ERROR: SQLITE_FULL"));
  onTestFinished(() => spy.mockRestore());
  expect((await call("list_projects")).error).toMatch(/disk or the database is full/);
});

import { expect, test } from "vitest";
import * as z from "zod";
import { ROUTES } from "../../../src/api/routes";
import * as responses from "../../../src/contract/responses";
import { api, request, settled } from "../../support/api";
import { article, links, redirect, serve } from "../../support/sites";

const jsonLd = '<script type="application/ld+json">{"@type":"Product","name":"Teapot"}</script>';

const shop = () =>
  serve({
    "/": article("teapots", links("/a", "/b", "/old", "/gone", "/logo.png") + jsonLd),
    "/a": article("kettles"),
    "/b": article("cups"),
    "/old": redirect("/b"),
  });

const schemas = new Map(Object.entries(responses));

/** Asks the real Worker, and checks each answer against the schema that its route declares. */
function checker() {
  const checked = new Set();
  async function ask(key, { query = {}, body, ...params } = {}) {
    const route = ROUTES.find(({ method, path }) => `${method} ${path}` === key);
    const path = route.path.replace(/:(\w+)/g, (_, name) => params[name]);
    const response = await request(`${path}?${new URLSearchParams(query)}`, { method: route.method, body });
    const { success, ...answer } = await response.json();
    expect(success, `${key}: ${answer.error}`).toBe(true);
    const isPending = route.isJob && response.status === 202;
    if (!isPending) expect(response.status, key).toBe(route.status ?? 200);
    const parsed = schemas.get(isPending ? "JobProgress" : route.response).safeParse(answer);
    expect(parsed.error && z.prettifyError(parsed.error), key).toBeUndefined();
    // Parsing drops the fields that the schema does not have, so this finds a field that nobody declared.
    expect(parsed.data, key).toMatchObject(answer);
    if (isPending) return ask(key, { query: { ...query, wait: 5000 }, ...params });
    checked.add(key);
    return answer;
  }
  return { ask, checked };
}

async function askAboutOutsideData(ask, id) {
  const { attachment } = await ask("POST /api/crawls/:id/attachments", { id, body: "Top pages,Clicks\n/gone,5" });
  const info = { kind: "table", name: "list", columns: [], notices: [], from: null, to: null };
  for (const more of [true, false])
    await ask("POST /api/crawls/:id/attachments/parts", { id, query: { more }, body: { info, rows: [["/a"]] } });
  await ask("POST /api/crawls/:id/migration", { id, body: { urls: ["/old"] } });
  for (const rest of ["", "/attachments", "/url-hashes", "/findings", "/migration"])
    await ask(`GET /api/crawls/:id${rest}`, { id });
  await ask("GET /api/crawls/:id/opportunities", { id, query: { phrase: "whole story" } });
  await ask("DELETE /api/crawls/:id/attachments/:attachment", { id, attachment: attachment.id });
}

async function askAboutCrawls(ask, url) {
  const { id } = await ask("POST /api/crawls", { body: { url, delayMs: 0, words: "scan" } });
  await settled(id);
  await ask("GET /api/crawls");
  for (const rest of ["", "/summary", "/findings", "/options", "/stream", "/words"])
    await ask(`GET /api/crawls/:id${rest}`, { id });
  for (const filter of ["all", "errors", "redirects"]) {
    const { pages } = await ask("GET /api/crawls/:id/pages", { id, query: { filter } });
    expect(pages.length).toBeGreaterThan(0);
  }
  for (const { name: table } of (await ask("GET /api/crawls/:id/tables", { id })).tables)
    await ask("GET /api/crawls/:id/tables/:table", { id, table });
  for (const path of ["/", "/old"]) {
    await ask("GET /api/crawls/:id/page", { id, query: { url: path } });
    await ask("GET /api/crawls/:id/why", { id, query: { url: path } });
  }
  const { hits } = await ask("GET /api/crawls/:id/search", { id, query: { q: "teapots", wait: 0 } });
  expect(hits.length).toBeGreaterThan(0);
  const bundle = await (await request(`/api/crawls/${id}/export?format=bundle`)).bytes();
  const imported = await ask("POST /api/imports", { body: bundle });
  await ask("GET /api/crawls/:id", imported);
  await askAboutOutsideData(ask, id);
  await ask("POST /api/crawls/:id/audit", { id, body: { mute: ["title-missing"] } });
  await settled(id);
  await ask("DELETE /api/crawls/:id/export/:piece", { id, piece: "ended.1" });
  await ask("DELETE /api/crawls/:id", { id });

  const slow = await ask("POST /api/crawls", { body: { url, delayMs: 600_000 } });
  for (const action of ["pause", "resume", "cancel"]) await ask(`POST /api/crawls/:id/${action}`, slow);
  await settled(slow.id);
  await ask("POST /api/webcrawl/start", { body: { url, delayMs: 0 } });
  for (const key of ["POST /api/page", "POST /api/probe"]) await ask(key, { body: { url, delayMs: 0 } });
}

async function askAboutProjects(ask, url, breakPage) {
  const body = { url, options: { delayMs: 0 }, schedule: { every: "week" }, webhook: `${url}/hook` };
  const { id } = (await ask("POST /api/projects", { body })).project;
  async function judgedRun() {
    const run = (await ask("POST /api/projects/:id/crawls", { id, body: {} })).id;
    await settled(run);
    await expect.poll(async () => (await ask("GET /api/projects/:id/runs/:run", { id, run })).run.judged).toBe(true);
    return run;
  }
  const before = await judgedRun();
  breakPage();
  const after = await judgedRun();
  expect((await ask("GET /api/compare", { query: { before, after, wait: 0 } })).removed.count).toBe(1);
  expect((await ask("GET /api/projects/:id/alerts", { id })).alerts).toHaveLength(1);
  await ask("PUT /api/projects/:id/segments/:name", { id, name: "top", body: { where: "depth<2" } });
  await ask("GET /api/projects/:id/segments", { id });
  expect((await ask("GET /api/crawls/:id/segments", { id: after })).segments).toHaveLength(1);
  await ask("DELETE /api/projects/:id/segments/:name", { id, name: "top" });
  await ask("PATCH /api/projects/:id", { id, body: { schedule: { cron: "0 3 * * *" } } });
  for (const key of ["GET /api/projects", "GET /api/alerts", "GET /api/projects/:id", "GET /api/projects/:id/runs"])
    await ask(key, { id });
  await ask("POST /api/projects/:id/webhook/test", { id });
  await ask("DELETE /api/projects/:id", { id });
}

async function askAboutTheServer(ask) {
  const { user } = await ask("POST /api/users", { body: { name: "ann" } });
  const { token } = await ask("POST /api/tokens", { body: { user: "ann" } });
  for (const path of ["me", "users", "tokens", "options", "rules", "webcrawl/health"]) await ask(`GET /api/${path}`);
  for (const what of ["crawls", "schedules"]) await ask(`POST /api/${what}/wake`);
  await ask("PATCH /api/users/:id", { id: user.id, body: { pageCap: 5 } });
  await ask("DELETE /api/tokens/:id", { id: token.id });
  await ask("DELETE /api/users/:id", { id: user.id });
}

async function askTheAdapters(ask, url) {
  await ask("POST /v2/scrape", { body: { url, formats: ["markdown", "links", "images"] } });
  await ask("GET /v2/team/credit-usage");
  await ask("POST /v2/map", { body: { url } });
  const bodies = { "/v2/crawl": { url }, "/v2/batch/scrape": { urls: [url, `${url}/gone`] } };
  for (const [base, body] of Object.entries(bodies)) {
    const { id } = await ask(`POST ${base}`, { body });
    await ask("GET /v2/crawl/active");
    await settled(id);
    for (const rest of ["", "/errors"]) await ask(`GET ${base}/:id${rest}`, { id });
    await ask(`DELETE ${base}/:id`, await ask(`POST ${base}`, { body }));
  }
  await ask("POST /api/probe.php", { body: { url } });
  const { job_id } = await ask("POST /api/crawl.php", { body: { url } });
  await ask("GET /api/status.php", { query: { job_id } });
  await settled(job_id);
  await ask("GET /api/status.php", { query: { job_id } });
}

test("every route answers in the shape that it declares", async () => {
  const { origin: url, routes } = shop();
  const { ask, checked } = checker();
  await askAboutCrawls(ask, url);
  await askTheAdapters(ask, url);
  await askAboutProjects(ask, url, () => delete routes["/a"]);
  await askAboutTheServer(ask);
  const withSchema = ROUTES.filter(({ response }) => typeof response === "string");
  expect(withSchema.map(({ method, path }) => `${method} ${path}`).filter((key) => !checked.has(key))).toEqual([]);
});

test("a failure has the shape that OpenAPI gives it", async () => {
  const failure = await api("/api/crawls/none");
  expect(responses.Failure.parse(failure)).toEqual(failure);
});

test("OpenAPI describes each route's answer, and every reference in it resolves", async () => {
  const { paths, components } = await api("/api/openapi.json");
  const operations = Object.values(paths).flatMap(Object.values);
  expect(operations).toHaveLength(ROUTES.length);
  for (const { responses, summary } of operations)
    for (const response of Object.values(responses)) expect(response.content, summary).toBeDefined();
  const references = [...JSON.stringify({ paths, components }).matchAll(/"\$ref":"(.*?)"/g)].map(([, to]) => to);
  const known = Object.keys(components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(references).toContain("#/components/schemas/CrawlStatus");
  expect(references.filter((to) => !known.includes(to))).toEqual([]);
  expect(components.schemas.Summary.properties.completeness).toEqual({ $ref: "#/components/schemas/Completeness" });
  expect(Object.keys(paths["/api/compare"].get.responses)).toEqual(["200", "202", "default"]);
});

import { env } from "cloudflare:test";
import { beforeAll, expect, test } from "vitest";
import { TOOLS } from "../../../src/api/mcp/tools";
import { ROUTES } from "../../../src/api/routes";
import { NEXT_PIECE_HEADER } from "../../../src/model/pieces";
import { api, OWNER_TOKEN, request, settled, start } from "../../support/api";
import { mcp, newProject, newUser, smallSite } from "../../support/projects";
import { serve } from "../../support/sites";

// Every route and tool is walked. One that is new fails here until it fits a pattern or has a line in a table.

/** What a route's `:id` names, by how its path starts. Such a route is tried with no line of its own. */
const ID_OF = [
  [/^\/(api\/crawls|v2\/crawl|v2\/batch\/scrape)\/:id/, "crawl"],
  [/^\/api\/projects\/:id/, "project"],
  [/^\/api\/tokens\/:id/, "tokenId"],
];

/** The queries and bodies that aim a route at `its` data, or that it needs to be valid. `own` is the caller's. */
const AIMS = {
  "GET /api/crawls/:id/page": () => [{ query: { url: "/prices" } }],
  "GET /api/crawls/:id/why": () => [{ query: { url: "/prices" } }],
  "GET /api/crawls/:id/search": () => [{ query: { q: "story" } }],
  "PUT /api/projects/:id/segments/:name": () => [{ body: { where: "depth=1" } }],
  "POST /api/crawls/:id/attachments": () => [{ body: "URL,Visits\n/about,5" }],
  "POST /api/crawls/:id/attachments/parts": () => [
    { body: { info: { kind: "table", name: "b", columns: [], notices: [], from: null, to: null }, rows: [["/"]] } },
  ],
  "GET /api/crawls/:id/opportunities": () => [{ query: { url: "/prices" } }],
  "POST /api/crawls/:id/migration": () => [{ body: { urls: ["/old"] } }],
  "PATCH /api/projects/:id": () => [{ body: { keepRuns: 5 } }],
  "POST /api/tokens": (its) => [{ body: { user: its.name } }, { body: { user: its.id } }],
  "POST /api/imports": (its) => [{ query: { id: its.openImport, more: true }, body: its.bundle }],
  "GET /api/status.php": (its) => [{ query: { job_id: its.crawl } }],
  "GET /api/export.php": (its) => ["json", "csv"].map((format) => ({ query: { file: `${its.crawl}.json`, format } })),
  "GET /api/compare": (its, own) => [
    { query: { before: its.crawl, after: own.crawl } },
    { query: { before: own.crawl, after: its.crawl } },
  ],
};

/** They list the caller's own things. */
const LISTS = ["/api/crawls", "/api/projects", "/api/alerts", "/api/tokens", "/api/me", "/v2/crawl/active"].map(
  (path) => `GET ${path}`,
);

/** They are given nothing that names stored data. The tools behind `POST /mcp` are walked below. */
const NAMES_NOTHING = [
  ...["crawls", "webcrawl/start", "page", "probe", "projects", "probe.php", "crawl.php"].map((it) => `POST /api/${it}`),
  ...["scrape", "map", "crawl", "batch/scrape"].map((it) => `POST /v2/${it}`),
  "GET /v2/team/credit-usage",
  "GET /api/fetch-sitemap",
  "POST /mcp",
];

const TOOL_AIMS = {
  trigger_crawl: (its) => [{ project: its.project }, { project: its.projectName }],
  get_project_health: (its) => [{ project: its.project }, { project: its.projectName }],
  get_crawl: (its) => crawlsOf(its),
  continue_crawl: (its) => [{ crawl: its.crawl }, { crawl: its.crawl, maxPages: 0 }],
  get_findings: (its) => crawlsOf(its),
  list_pages: (its) => crawlsOf(its),
  list_tables: (its) => crawlsOf(its),
  query_table: (its) => crawlsOf(its, { table: "links" }),
  save_segment: (its) => [its.project, its.projectName].map((project) => ({ project, name: "top", where: "depth=1" })),
  read_page: (its) => crawlsOf(its, { url: "/prices" }),
  search_pages: (its) => crawlsOf(its, { query: "story" }),
  attach_data: (its) => crawlsOf(its),
  check_migration: (its) => crawlsOf(its, { urls: ["/old"], waitSeconds: 0 }),
  find_link_opportunities: (its) => crawlsOf(its, { url: "/prices" }),
  get_word_counts: (its) => crawlsOf(its),
  compare_runs: (its, own) => [
    { before: its.crawl, after: own.crawl },
    { before: own.crawl, after: its.project },
  ],
};
const crawlsOf = (its, rest = {}) => [its.crawl, its.project, its.projectName].map((crawl) => ({ crawl, ...rest }));

/** A user with a project, two runs, an alert and an unfinished import. `secret` matches what only they may see. */
async function userWithData() {
  const user = await newUser();
  const site = smallSite();
  const hooks = serve(() => "ok");
  const project = await newProject(
    site,
    { name: `of ${user.id}`, webhook: hooks.url, options: { words: "scan" } },
    user.token,
  );
  await project.run();
  site.routes["/about"] = { status: 404 };
  const { run } = await project.run({});
  await project.delivered();
  const { token } = user;
  await api(`/api/projects/${project.id}/segments/top`, { token, method: "PUT", body: { where: "depth=0" } });
  await api(`/api/crawls/${run.id}/attachments?name=a.csv`, { token, body: "URL,Visits\n/prices,5" });
  const bundle = await (await request(`/api/crawls/${run.id}/export?format=bundle`, { token })).bytes();
  const { id: openImport } = await api("/api/imports?more=true", { token, body: bundle });
  const secret = new RegExp(`${new URL(site.url).host}|whole story`);
  return {
    ...user,
    crawl: run.id,
    run: run.id,
    project: project.id,
    projectName: `of ${user.id}`,
    secret,
    bundle,
    openImport,
  };
}

const keyOf = ({ method, path }) => `${method} ${path}`;
const idOf = ({ path }) => ID_OF.find(([start]) => start.test(path))?.[1];
const isAimed = (route) => idOf(route) || keyOf(route) in AIMS;

function attempts(route, its, own) {
  const params = {
    id: its[idOf(route) ?? "id"],
    run: its.run,
    piece: "unknown.1",
    table: "links",
    name: "top",
    attachment: "a.csv",
  };
  const path = route.path.replace(
    /:(\w+)/g,
    (_, name) => params[name] ?? expect.fail(`${keyOf(route)}: what is :${name}?`),
  );
  return (AIMS[keyOf(route)]?.(its, own) ?? [{}]).map(({ query, body }) => async (token) => {
    const response = await request(`${path}?${new URLSearchParams(query)}`, { method: route.method, body, token });
    return { status: response.status, text: await response.text() };
  });
}

async function everythingStored() {
  const tables = await env.DB.prepare(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf*'",
  ).raw();
  const answers = await env.DB.batch(tables.map(([name]) => env.DB.prepare(`SELECT * FROM ${name}`)));
  return answers.map(({ results }) => results);
}

let [alice, bob] = [];
beforeAll(async () => {
  [alice, bob] = [await userWithData(), await userWithData()];
}, 120_000);

test("every route and every tool is known here", () => {
  const isKnown = (route) =>
    isAimed(route) ||
    route.access === "owner" ||
    (route.access === "open" && !route.path.includes(":") && !route.query && !route.body) ||
    [...LISTS, ...NAMES_NOTHING].includes(keyOf(route));
  expect(ROUTES.filter((route) => !isKnown(route)).map(keyOf)).toEqual([]);
  const tools = TOOLS.map(({ name }) => name);
  expect(tools.filter((name) => !(name in TOOL_AIMS))).toEqual(["list_projects", "create_project"]);
});

test("no route lets another user, or a caller without a token, read or change a user's data", async () => {
  const before = await everythingStored();
  const guarded = ROUTES.filter((it) => isAimed(it) || it.access === "owner");
  expect(guarded.map(keyOf)).toEqual(expect.arrayContaining(Object.keys(AIMS)));
  for (const route of guarded) {
    for (const attempt of attempts(route, alice, bob)) {
      const [other, anonymous] = [await attempt(bob.token), await attempt(null)];
      expect(other.status, keyOf(route)).toBe(route.access === "owner" ? 403 : 404);
      expect(anonymous.status, keyOf(route)).toBe(route.access === "anyone" ? 404 : 401);
      expect(other.text + anonymous.text).not.toMatch(alice.secret);
      // The owner manages users, tokens and the server's alarms, but does not see the users' work.
      if (!/^\/api\/(users|tokens|schedules|crawls\/wake)/.test(route.path))
        expect((await attempt(OWNER_TOKEN)).status, keyOf(route)).toBe(404);
    }
  }
  expect(await everythingStored()).toEqual(before);
});

test("a run is not reached through one's own project", async () => {
  expect((await request(`/api/projects/${bob.project}/runs/${alice.run}`, { token: bob.token })).status).toBe(404);
});

test("a piece of an export goes only to the crawl's user, even where another knows its cursor", async () => {
  const first = await request(`/api/crawls/${alice.crawl}/export?format=json&pieces=true`, { token: alice.token });
  await first.text();
  const piece = (crawl, token, cursor) => request(`/api/crawls/${crawl}/export/${cursor}`, { token });
  let cursor = first.headers.get(NEXT_PIECE_HEADER);
  expect(cursor).not.toBeNull();
  for (const token of [bob.token, OWNER_TOKEN, null])
    expect((await piece(alice.crawl, token, cursor)).status).toBe(404);
  expect((await piece(bob.crawl, bob.token, cursor)).status).toBe(503);
  while (cursor) {
    const own = await piece(alice.crawl, alice.token, cursor);
    expect(own.status).toBe(200);
    await own.bytes();
    cursor = own.headers.get(NEXT_PIECE_HEADER);
  }
});

test("waking everyone's crawls tells the owner only how many there were", async () => {
  expect(await api("/api/crawls/wake", { method: "POST" })).toEqual({ success: true, woken: expect.any(Number) });
});

test("lists hold only the caller's own", async () => {
  const slow = await start({ url: smallSite().url, delayMs: 600_000 }, { token: alice.token });
  const alices = new RegExp([alice.crawl, alice.project, alice.tokenId, alice.name, slow].join("|"));
  const lists = ROUTES.filter((it) => LISTS.includes(keyOf(it)));
  expect(lists).toHaveLength(LISTS.length);
  for (const route of lists) {
    const text = async (token) => (await request(route.path, { token })).text();
    expect(await text(alice.token), route.path).toMatch(alices);
    expect(await text(bob.token), route.path).toMatch(/^{"success":true/);
    expect((await text(bob.token)) + (await text(null)), route.path).not.toMatch(alices);
  }
  await request(`/api/crawls/${slow}/cancel`, { method: "POST", token: alice.token });
  await settled(slow, { token: alice.token });
});

test("no tool reaches another user's data, and each reaches its own user's", async () => {
  const before = await everythingStored();
  const [asAlice, asBob] = [await mcp(alice.token), await mcp(bob.token)];
  const aimed = TOOLS.filter(({ name }) => name in TOOL_AIMS).map(({ name }) => name);
  expect(aimed).toHaveLength(Object.keys(TOOL_AIMS).length);
  for (const name of aimed) {
    for (const input of TOOL_AIMS[name](alice, bob))
      expect(await asBob.call(name, input), name).toEqual({
        error: expect.stringMatching(/^There is no (crawl|project)/),
      });
  }
  expect((await asBob.call("list_projects")).projects.map(({ id }) => id)).toEqual([bob.project]);
  expect(await everythingStored()).toEqual(before);
  for (const name of aimed.reverse()) {
    const its = name === "trigger_crawl" ? await userWithData() : alice;
    const [input] = TOOL_AIMS[name](its, its);
    const { error } = await (its === alice ? asAlice : await mcp(its.token)).call(name, input);
    // A whole crawl cannot be continued, and only its own user is told that.
    if (name === "continue_crawl") expect(error).toContain(`Crawl ${its.crawl} is complete`);
    else expect(error, name).toBeUndefined();
  }
  await expect(mcp(null)).rejects.toThrow();
});

test("the same requests do reach the data for its own user, so the refusals above are for the right reason", async () => {
  let its = await userWithData();
  // A piece's cursor works only once, so that route has a test of its own above.
  const deletesLast = ROUTES.filter((it) => isAimed(it) && !it.path.endsWith("/:piece")).sort(
    (a, b) => Number(a.method === "DELETE") - Number(b.method === "DELETE"),
  );
  for (const route of deletesLast) {
    for (const attempt of attempts(route, its, its)) {
      const { status, text } = await attempt(its.token);
      expect([200, 201, 202, 409], `${keyOf(route)}: ${text.slice(0, 200)}`).toContain(status);
    }
    if (route.method === "DELETE" && route.path.startsWith("/api/")) its = await userWithData();
  }
}, 120_000);

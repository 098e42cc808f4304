import { env } from "cloudflare:test";
import { describe, expect, test } from "vitest";
import { attachFiles } from "../../../src/client/attach";
import { Client } from "../../../src/client/client";
import { readMigrationFile } from "../../../src/outside/migration-file";
import { api, crawl, exported, request, results } from "../../support/api";
import { mcp, NOINDEX, newProject, robotsTxt, sitemapOf, until } from "../../support/projects";
import { article, html, links, redirect, serve } from "../../support/sites";

const client = new Client({
  server: "the Worker",
  async send({ method, path, body }) {
    const response = await request(path, { method, body });
    return { status: response.status, header: (name) => response.headers.get(name), body: response.body };
  },
});

const fileOf = (text, name = "file.csv") => ({ name, bytes: [new TextEncoder().encode(text)] });
const attach = (id, body, query = "") => api(`/api/crawls/${id}/attachments?${query}`, { body });
const pathOf = (url) => url?.replace(/^https:\/\/site[^/]+/, "") ?? null;

async function rowsOf(id, table, query = {}) {
  const input = { id, table, query: { limit: 1000, ...query } };
  return (await client.awaitJob("GET /api/crawls/:id/tables/:table", input, { waitMs: 5000, onProgress() {} })).rows;
}
const pathsOf = async (id, where) => (await rowsOf(id, "traffic", { where })).map(({ url }) => pathOf(url));

const storedRows = (owner) =>
  env.DB.prepare(
    "SELECT (SELECT count(*) FROM attachments WHERE owner = ?) + (SELECT count(*) FROM attachment_parts WHERE attachment NOT IN (SELECT id FROM attachments)) AS n",
  )
    .bind(owner)
    .first("n");

function shop() {
  const site = serve({
    "/": article("Home", links("/tea/", "/cups", "/rare-404", "/sale", "/moved")),
    "/tea/": article("Tea", links("/", "/rare-404")),
    "/cups": article("Cups", links("/", "/rare-404")),
    "/lonely": article("Lonely"),
    "/moved": redirect("/cups"),
  });
  site.routes["/sitemap.xml"] = sitemapOf(site, ["/", "/lonely"]);
  return site;
}

const searchExport = ({ origin }) =>
  [
    "Top pages,Clicks,Impressions,CTR,Position",
    `${origin}/sale,900,9000,10%,2`,
    `${origin}/tea/,30,300,10%,2`,
    `${origin}/tea/#prices,0,100,0%,6`,
    `${origin.replace("https://", "http://www.")}/tea,10,100,10%,8`,
    `${origin}/lonely,7,70,10%,9`,
    `${origin}/forgotten,5,50,10%,9`,
  ].join("\n");

const logLine = (path, status, agent) =>
  `203.0.113.9 - - [02/Jan/2027:01:06:16 +0000] "GET ${path} HTTP/1.1" ${status} 5 "-" "${agent}"\n`;

describe("outside data", () => {
  test.each([
    ["favicon-missing", 0, {}],
    ["robots-blocks-all", 10_002, { "/robots.txt": robotsTxt("User-agent: Googlebot\nDisallow: /") }],
  ])("the site-wide fault %s puts %i visits at stake", async (rule, traffic, routes) => {
    const site = shop();
    Object.assign(site.routes, routes);
    const { id } = await crawl(site);
    await attach(id, "URL,Sessions\n/,9000\n/cups,1000\n/sale,2", "name=sessions.csv");
    const { fixes } = await api(`/api/crawls/${id}/findings`);
    const sitewide = fixes.findIndex(({ rules }) => rules.includes(rule));
    const brokenLink = fixes.findIndex((fix) => fix.traffic === 2);
    expect(fixes[sitewide].traffic).toBe(traffic);
    expect(fixes[brokenLink].rules).toContain("link-broken-internal");
    expect(sitewide < brokenLink).toBe(traffic > 0);
  });

  test("a Search Console export gives columns, lists and the order of the fixes", async () => {
    const site = shop();
    const { id } = await crawl(site);
    const { attachment } = await attach(id, searchExport(site), "name=Pages.csv");
    expect(attachment).toMatchObject({ kind: "search", urls: 4, matched: 3, unmatched: 1, shared: false });

    const tea = { clicks: 40, impressions: 500, ctr: 0.08, position: 4 };
    const { page, fixes: exportedFixes } = await results(id);
    expect(page("/tea/")).toMatchObject(tea);
    expect(page("/cups").clicks).toBeNull();
    expect((await exported(id, "csv")).split("\r\n")[0]).toMatch(/,clicks,impressions,ctr,position$/);
    expect((await rowsOf(id, "pages", { sort: "clicks", order: "desc" }))[0]).toMatchObject(tea);
    expect(await pathsOf(id, "failing")).toEqual(["/sale"]);
    expect(await pathsOf(id, "unlinked")).toEqual(["/lonely", "/forgotten"]);
    expect(await pathsOf(id, "unmatched")).toEqual(["/forgotten"]);

    const { fixes, trafficUnit } = await api(`/api/crawls/${id}/findings`);
    expect(trafficUnit).toBe("clicks");
    expect(fixes[0].traffic).toBe(900);
    expect(JSON.stringify(fixes[0].evidence)).toContain("/sale");
    expect(exportedFixes).toEqual(fixes);
    const cases = await rowsOf(id, "cases", { where: `fix=${fixes[0].index}` });
    expect(JSON.stringify(cases)).toContain("/sale");
    expect((await api(`/api/crawls/${id}`)).audit.topFixes[0]).toMatchObject({ title: fixes[0].title, traffic: 900 });
  });

  test("a log that is sent in parts shows what bots fetch in vain or never", async () => {
    const { id } = await crawl(shop());
    const probes = Array.from({ length: 9000 }, (_, at) => logLine(`/probe/${at}/wp-config.php`, 404, "scanner"));
    const log = [
      ...["/", "/tea/", "/lonely"].map((path) => logLine(path, 200, "Googlebot/2.1")),
      logLine("/moved", 301, "Googlebot/2.1").repeat(2),
      logLine("/deleted", 404, "ClaudeBot/1.0"),
      logLine("/landing", 200, "Firefox"),
      logLine("/style.css", 200, "Firefox"),
      ...probes,
    ];
    const [{ attachment }] = await attachFiles(client, id, [fileOf(log.join(""), "access.log")]);
    expect(attachment).toMatchObject({ kind: "log", matched: 4, unmatched: 9003 });
    expect(await pathsOf(id, "botWaste")).toEqual(["/moved", "/deleted"]);
    expect(await pathsOf(id, "neverFetched")).toEqual(["/cups"]);
    expect(await pathsOf(id, "unlinked")).toEqual(["/landing", "/lonely"]);
    const { counts } = await api(`/api/crawls/${id}/attachments`);
    expect(counts).toEqual({ unmatched: 9003, unlinked: 2, failing: 0, botWaste: 2, neverFetched: 1 });
    expect((await results(id)).page("/cups")).toMatchObject({ hits: 0, googlebotHits: 0, aiBotHits: 0 });
  });

  test("a table's own columns take no built-in name, and a new file replaces the one with its name", async () => {
    const { id } = await crawl(shop());
    await attach(id, "URL,Sessions\n/cups,1", "name=a.csv");
    expect((await rowsOf(id, "pages", { where: "sessions=1" })).length).toBe(1);
    const csv = "URL,Sessions,Title,Bounce rate\n/cups,5,Mine,10%\n/cups/,6,Ours,30%";
    expect((await attach(id, csv, "name=a.csv")).replaced).toEqual(["a.csv"]);
    expect((await rowsOf(id, "pages", { where: "sessions=1" })).length).toBe(0);
    expect((await results(id)).page("/cups")).toMatchObject({
      title: "Cups",
      title2: "Mine; Ours",
      sessions: 11,
      bounceRate: 0.2,
    });
    await api(`/api/crawls/${id}/attachments/a.csv`, { method: "DELETE" });
    expect((await results(id)).page("/cups")).not.toHaveProperty("sessions");
  });

  test("a file of another site, a broken file and an unfinished upload change nothing", async () => {
    const site = shop();
    const { id } = await crawl(site);
    await attach(id, searchExport(site));
    const before = await api(`/api/crawls/${id}/attachments`);
    const foreign = searchExport({ origin: "https://live.example" });
    expect((await attach(id, foreign)).error).toContain("is about live.example, but this crawl is of site");
    expect((await attach(id, `${searchExport(site)}\n/a,many,1,1%,1`)).error).toContain(
      '"many" as the clicks on line 8',
    );
    const info = { kind: "search", name: "x", columns: [], notices: [], from: null, to: null };
    const part = (rows, query) => api(`/api/crawls/${id}/attachments/parts?${query}`, { body: { info, rows } });
    const { upload } = await part([["/"]], "more=true");
    expect((await part([["/"]], `upload=${upload}&part=2`)).error).toContain("Part 1 of the upload");
    expect((await part([["/", 1]], `upload=${upload}&part=1`)).code).toBe("invalid");
    expect(await api(`/api/crawls/${id}/attachments`)).toEqual(before);
    expect((await attach(id, foreign, "host=live.example")).attachment.matched).toBe(3);

    await api(`/api/crawls/${id}`, { method: "DELETE" });
    await until(async () => (await storedRows(id)) === 0);
  });

  test("a project's later runs keep the data, until the project is deleted", async () => {
    const site = shop();
    const project = await newProject(site);
    const { run: first } = await project.run();
    expect((await attach(first.id, searchExport(site))).attachment.shared).toBe(true);
    site.routes["/forgotten"] = article("Forgotten");
    site.routes["/"] = article("Home", links("/forgotten"));
    const { run: second } = await project.run();
    await api(`/api/crawls/${first.id}`, { method: "DELETE" });
    await until(async () => !(await env.DB.prepare("SELECT 1 FROM crawls WHERE id = ?").bind(first.id).first()));
    expect((await results(second.id)).page("/forgotten").clicks).toBe(5);
    await project.call("", { method: "DELETE" });
    await until(async () => (await storedRows(project.id)) === 0);
  });
});

test("a migration gives a row for a row, with a verdict and the closest live page", async () => {
  const site = serve({
    "/": article(
      "Home",
      links("/shop/", "/shop/green-tea", "/shop/green-tea-cake", "/guides/brewing-oolong", "/about"),
    ),
    "/robots.txt": robotsTxt("User-agent: *\nDisallow: /private"),
    "/shop/": article("Shop"),
    "/shop/green-tea": article("Green tea"),
    "/shop/green-tea-cake": article("Green tea cake"),
    "/guides/brewing-oolong": article("Brewing oolong"),
    "/about": article("About"),
    "/hidden": article("Hidden", "", NOINDEX),
    "/soft": html("<h1>Page not found</h1>", "<title>Page not found</title>"),
    "/Tea.html": redirect("/shop/green-tea"),
    "/two": redirect("/Tea.html"),
    "/temp": redirect("/about", 302),
    "/how-to-brew-oolong": redirect("/"),
    "/index.php": redirect("/"),
    "/loop": redirect("/loop"),
    "/to-dead": redirect("/nothing"),
    "/to-hidden": redirect("/hidden"),
    "/retired": { status: 410 },
  });
  const old = serve((_, path) => redirect(site.origin + path));
  const cases = [
    ["/Tea.html", "/shop/green-tea", "redirects as expected", 1, null],
    ["/products/123-Green_Teas.php", "", "dead", 0, "/shop/green-tea"],
    ["/Tea.html", "/about", "goes to the wrong page", 1, null],
    [`${old.origin}/about`, "", "redirects", 1, null],
    ["/two", "", "redirect chain", 2, null],
    ["/temp", "", "temporary redirect", 1, null],
    ["/how-to-brew-oolong", "", "goes to the home page", 1, "/guides/brewing-oolong"],
    ["/index.php", "", "redirects", 1, null],
    ["/loop", "", "redirect loop", 1, null],
    ["/to-dead", "/about", "redirects to a dead URL", 1, "/about"],
    ["/to-hidden", "", "ends at a noindex page", 1, null],
    ["/soft", "", "soft 404", 0, null],
    ["/shop/zzz", "", "dead", 0, "/shop/"],
    ["/retired", "", "gone", 0, null],
    ["/private/a", "", "blocked by robots.txt", 0, null],
    ["/about?utm_source=x", "", "still live", 0, null],
    ["/about", "/shop/", "does not redirect", 0, null],
    ["see the other sheet", "", "not a URL", null, null],
  ];
  const { id } = await crawl(site);
  const file = fileOf(["Old,New", ...cases.map((it) => it.slice(0, 2))].join("\n"));
  const body = { ...(await readMigrationFile(file)), auth: "user:secret" };
  await client.call("POST /api/crawls/:id/migration", { id, body });
  const migration = await client.awaitJob("GET /api/crawls/:id/migration", { id }, { waitMs: 1000, onProgress() {} });
  expect(migration.rows).toBe(cases.length);
  const rows = await rowsOf(id, "migration");
  expect(rows.map((row) => [row.url, row.expected ?? "", row.verdict, row.hops, pathOf(row.suggestion)])).toEqual(
    cases,
  );
  expect(rows[4]).toMatchObject({ status: 301, finalStatus: 200, finalUrl: `${site.origin}/shop/green-tea` });
  expect(old.requests.map(({ headers }) => headers.get("authorization"))).toEqual([null, null]);
  expect((await api("/api/crawls")).crawls.filter(({ url }) => url === site.url)).toHaveLength(1);

  site.routes["/retired"] = redirect("/about");
  const { call } = await mcp();
  let answer = await call("check_migration", { crawl: id, urls: ["/retired"] });
  while (answer.state === "working") answer = await call("check_migration", { crawl: id });
  expect(answer.verdicts).toEqual([{ verdict: "redirects", count: 1, isFault: false }]);
  expect(await rowsOf(id, "migration")).toHaveLength(1);
  expect(await storedRows(id)).toBe(1);
});

test("link opportunities are mentions in running text, on pages that do not link there", async () => {
  const mention = "<p>Warm the pot first. We drink <em>green</em> teas daily! Others do not.</p>";
  const paths = [
    "/weak",
    "/strong",
    "/linked",
    "/redirected",
    "/menu",
    "/teaser",
    "/elsewhere",
    "/hidden",
    "/green-tea",
  ];
  const site = serve({
    "/": article("Home", links(...paths)),
    "/green-tea": article("Green tea", links("/strong")),
    "/old": redirect("/green-tea"),
    "/weak": article("Weak", "<p>A cup of GREEN-TEA is all that it takes to get started.</p>"),
    "/strong": article("Strong", mention),
    "/linked": article("Linked", `${mention}<p>Read <a href="/green-tea">our guide</a> to learn about it.</p>`),
    "/redirected": article("Redirected", `${mention}<p>Read <a href="/old">the old guide</a> to learn about it.</p>`),
    "/menu": article("Menu", mention).replace("<main>", '<nav><a href="/green-tea">Tea</a></nav><main>'),
    "/teaser": article("Teaser", `<h2><a href="/strong">Strong</a></h2>${mention}`),
    "/elsewhere": article(
      "Elsewhere",
      '<h2>Green tea</h2><pre>green tea</pre><p>Evergreen teak and <a href="/weak">cheap green tea</a> are for sale.</p>',
    ),
    "/hidden": article("Hidden", mention, NOINDEX),
  });
  const { id } = await crawl(site);
  const find = (query) =>
    client.awaitJob("GET /api/crawls/:id/opportunities", { id, query }, { waitMs: 5000, onProgress() {} });
  const found = await find({ url: "/green-tea" });
  expect(found).toMatchObject({ phrases: ["Green tea"], total: 2, linkedFromMenus: 1 });
  expect(found.opportunities.map(({ url, phrase, sentence }) => [pathOf(url), phrase, sentence])).toEqual([
    ["/strong", "green teas", "We drink green teas daily!"],
    ["/weak", "GREEN-TEA", "A cup of GREEN-TEA is all that it takes to get started."],
  ]);
  expect((await find({ url: "/green-tea", ignoreMenus: true })).total).toBe(3);
  expect(await find({ phrase: "green tea" })).toMatchObject({ target: `${site.origin}/green-tea`, total: 2 });
  await expect(find({ url: "/nothing" })).rejects.toThrow("not a page of this crawl");

  const { call } = await mcp();
  const answer = await call("find_link_opportunities", { crawl: id, phrase: "get started" });
  expect(answer.site).toMatchObject({ target: null, opportunities: [{ url: `${site.origin}/weak` }] });
  expect((await call("attach_data", { crawl: id, text: "URL,Visits\n/weak,3" })).counts.unmatched).toBe(0);
});

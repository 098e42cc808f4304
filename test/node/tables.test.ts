import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { textOf } from "../../src/tables/query/cells";
import { unpackFixture } from "../support/fixtures";
import { scratch, sitewalk, startServer, until } from "../support/local";
import { html, serveSite } from "../support/server";

/** Anchors that a spreadsheet would run, convert or choke on, if they were not marked as text. */
const ANCHORS = ["=1+1", "007", "1e3", "2026-01-02", "TRUE", "-5", "@a", "_x0041_", '<b> & "c"', "日本語 🍵"];

const anchorsTo = (href) => ANCHORS.map((text) => `<a href="${href}">${text.replace("<", "&lt;")}</a>`).join(" ");
const PAGES = {
  "/": `<title>=SUM(A1)</title><h1>Tea</h1><a href="/old">Blog</a> ${anchorsTo("/gone")}<img src="/a.png" alt="0.50" width="40">`,
  "/blog/": '<title>Blog</title><meta name="robots" content="noindex"><a href="/">Home</a>',
};

let [site, server, id] = [];
const cwd = scratch();
const run = (...args) => sitewalk([...args, "--server", server.url], { cwd, env: { SITEWALK_TOKEN: server.token } });
const read = (name) => readFileSync(join(cwd, name), "utf8");

beforeAll(async () => {
  site = await serveSite(({ url }) => {
    const { pathname } = new URL(url);
    if (pathname === "/old") return new Response(null, { status: 301, headers: { location: "/blog/" } });
    return PAGES[pathname] ? html(PAGES[pathname]) : new Response("", { status: 404 });
  });
  server = await startServer();
  await server.api("/api/projects", { url: site.origin, name: "tea", options: { delayMs: 0 } });
  ({ id } = await (await server.api("/api/projects/tea/crawls", {})).json());
  const lastComplete = async () => (await (await server.api("/api/projects/tea")).json()).project.lastComplete?.id;
  await until(lastComplete);
});
afterAll(() => site.close());

test("one command saves every broken link with its source and anchor, and says what was not checked", async () => {
  const saved = await run("table", id, "links", "broken", "-o", "broken.csv");
  expect(saved).toMatchObject({ code: 0, stderr: expect.stringMatching(/other sites \(--check-external\)/) });
  const rows = parse(read("broken.csv"), { bom: true, columns: true });
  expect(rows).toHaveLength(ANCHORS.length);
  expect(rows[1]).toMatchObject({
    source: `${site.origin}/`,
    target: `${site.origin}/gone`,
    anchor: "007",
    status: "404",
  });

  const shown = await run(
    "table",
    id,
    "links",
    "status>=300",
    "--sort",
    "status",
    "--columns",
    "anchor,status",
    "--limit",
    "2",
  );
  expect(shown.stdout).toBe("anchor  status\nBlog    301\n=1+1    404\n");
  expect(shown.stderr).toContain("2 of 11 rows");
  expect((await run("table", id)).stdout).toMatch(/^links +12 rows +source, target, anchor/m);
  expect((await run("export", id, "-f", "csv")).stderr).toContain("leaves out 1 noindex or duplicate page; --all");

  const before = read("broken.csv");
  const mistaken = await run("table", id, "links", "borken", "-o", "broken.csv");
  expect(mistaken).toMatchObject({ code: 2, stderr: expect.stringContaining('no column "borken"') });
  expect(read("broken.csv")).toBe(before);
});

test("a segment is saved, listed with its counts, used and deleted", async () => {
  expect((await run("segment", "save", "tea", "Blog", "url^=/blog/")).stdout).toMatch(
    /^Blog +1 +0 +0 .* url\^=\/blog\/$/m,
  );
  expect((await run("table", id, "links", "--segment", "blog", "--columns", "anchor")).stdout).toBe("anchor\nHome\n");
  expect((await run("segment", "delete", "tea", "Blog")).code).toBe(0);
  expect(JSON.parse((await run("segment", "list", "tea", "--json")).stdout)).toEqual({ segments: [] });
});

const hasLibreOffice = spawnSync("which", ["soffice"]).status === 0;

test.skipIf(!hasLibreOffice)("LibreOffice reads the workbook as the tables' rows, with their types", async () => {
  expect((await run("export", id, "-o", "site.xlsx")).code).toBe(0);
  const firstSheet = unzipSync(readFileSync(join(cwd, "site.xlsx")))["xl/worksheets/sheet1.xml"];
  expect(strFromU8(firstSheet)).toMatch(/<pane ySplit="1"[^>]* state="frozen"/);
  // Every sheet as UTF-8, with quotes around text and only around text.
  const filter = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1";
  const profile = `-env:UserInstallation=file://${cwd}/profile`;
  spawnSync("soffice", [profile, "--headless", "--convert-to", filter, "--outdir", "sheets", "site.xlsx"], { cwd });

  const cast = (cell, { quoting }) => (quoting ? cell : cell === "" ? null : JSON.parse(cell.toLowerCase()));
  const cellOf = (value) => (Array.isArray(value) || value === "" ? textOf(value) || null : value);
  const tables = (await (await server.api(`/api/crawls/${id}/tables`)).json()).tables.filter(
    (it) => it.name !== "urls",
  );
  expect(readdirSync(join(cwd, "sheets"))).toHaveLength(6);
  for (const { name, label } of tables) {
    const { columns, rows } = await (await server.api(`/api/crawls/${id}/tables/${name}?limit=1000&wait=30000`)).json();
    expect(rows.length, name).toBeGreaterThan(0);
    const expected = [columns, ...rows.map((row) => Object.values(row).map(cellOf))];
    expect(parse(read(`sheets/site-${label}.csv`), { cast }), name).toEqual(expected);
  }
});

test("a crawl stored by version 0.1.0 gives the links and cases that it has, and says what it lacks", async () => {
  const { cwd: folder, expected } = unpackFixture("data-1.zip");
  const old = await startServer([], { cwd: folder });
  const ask = async (table) => (await old.api(`/api/crawls/${expected.runs[0].id}/tables/${table}wait=30000`)).json();
  const broken = await ask("links?where=broken&");
  expect(broken.rows).toMatchObject([{ anchor: "gone", status: 404, element: null, position: null }]);
  for (const table of ["links?", "images?", "cases?"])
    expect((await ask(table)).notice, table).toMatch(/Version 0.1.0/);
  expect((await ask("cases?")).total).toBeGreaterThan(0);
  await old.stop();
});

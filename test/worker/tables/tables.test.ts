import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { formatFilter } from "../../../src/tables/query/filter-syntax";
import { api, crawl, exported, request, settled, start } from "../../support/api";
import { mcp, NOINDEX, newProject } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

const PNG = { body: "12345", headers: { "content-type": "image/png" } };
const MENU = '<nav><a href="/">Home</a> <a href="/gone">Sale</a></nav>';

function shop() {
  const other = serve({ "/fine": article("fine"), "/refuses": { status: 403 } });
  const outside = links(`${other.origin}/fine`, `${other.origin}/refuses`, `${other.origin}/dead`);
  const images = '<img src="/a.png" alt="A cup" width="40" height="30"><img src="/b.png"><img src="/a.png" alt="">';
  const page = (name, body = "", head = "") => article(name, body, head).replace("<main>", `${MENU}<main>`);
  const site = serve({
    "/": page(
      "home",
      links("/blog/Über", "/blog/zebra", "/hidden", "/old", "/older", "/lost", "/loop", "/crash", "/copy"),
    ),
    "/blog/%C3%9Cber": page("Äpfel", `<a href="/gone" rel="nofollow">=read more</a>${images}${links("/blog/dead")}`),
    "/blog/zebra": page("Zebra", `<b class="price">9 €</b>${outside}`),
    "/hidden": page("hidden", "", NOINDEX),
    "/copy": page("copy", "", '<link rel="canonical" href="/blog/zebra">'),
    "/old": redirect("/blog/zebra"),
    "/older": redirect("/old", 302),
    "/lost": redirect("/gone"),
    "/loop": redirect("/loop2"),
    "/loop2": redirect("/loop"),
    "/crash": { status: 500 },
    "/a.png": PNG,
  });
  return Object.assign(site, { other });
}

const CHECK_ALL = { checkExternal: true, resources: true, fields: { price: ".price" } };

async function query(id, table, parameters = {}) {
  const search = new URLSearchParams({ limit: 1000, wait: 20_000, ...parameters });
  for (;;) {
    const answer = await api(`/api/crawls/${id}/tables/${table}?${search}`);
    if (!("progress" in answer)) return answer;
  }
}

const path = (value) => (typeof value === "string" ? value.replace(/^https:\/\/[^/]+/, "") : value);

/** Each row as one line, with paths for URLs. */
async function lines(id, table, parameters) {
  const { rows, error } = await query(id, table, parameters);
  expect(error).toBeUndefined();
  return rows.map((row) => Object.values(row).map(path).map(String).join(" "));
}

const file = (id, format, parameters) => exported(id, format, `&${new URLSearchParams(parameters)}`);
const csvRows = async (...args) => parse(await file(...args), { bom: true });

test("links, images and redirects have a row for each, with what became of its target", async () => {
  const site = shop();
  const { id } = await crawl(site, CHECK_ALL);
  const columns = "source,target,anchor,position,status,finalStatus";
  expect(await lines(id, "links", { where: "broken position=content", columns })).toEqual([
    "/ /lost link to /lost content 301 404",
    "/ /loop link to /loop content 301 null",
    "/ /crash link to /crash content 500 500",
    "/blog/%C3%9Cber /gone =read more content 404 404",
    "/blog/%C3%9Cber /blog/dead link to /blog/dead content 404 404",
    `/blog/zebra /dead link to ${site.other.origin}/dead content 404 404`,
  ]);
  expect((await query(id, "links", { where: "broken position=navigation" })).total).toBe(5);
  expect(await lines(id, "links", { where: "finalUrl=/blog/zebra", columns: "target,status" })).toEqual([
    "/blog/zebra 200",
    "/old 301",
    "/older 302",
  ]);
  expect(await lines(id, "links", { where: `target=${site.origin}/old`, columns: "source" })).toEqual(["/"]);
  expect(await lines(id, "links", { where: "!internal", columns: "status,broken" })).toEqual([
    "200 false",
    "403 false",
    "404 true",
  ]);

  expect(await csvRows(id, "images-csv", {})).toEqual([
    ["page", "image", "alt", "width", "height", "status", "bytes"],
    [`${site.origin}/blog/%C3%9Cber`, `${site.origin}/a.png`, "A cup", "40", "30", "200", "5"],
    [`${site.origin}/blog/%C3%9Cber`, `${site.origin}/b.png`, "", "", "", "404", ""],
    [`${site.origin}/blog/%C3%9Cber`, `${site.origin}/a.png`, "", "", "", "200", "5"],
  ]);
  expect(await lines(id, "images", { where: "altMissing", columns: "image" })).toEqual(["/b.png"]);
  expect((await csvRows(id, "redirects-csv", {})).map((row) => row.map(path).join(" "))).toEqual([
    "url status hops finalUrl finalStatus",
    "/old 301 1 /blog/zebra 200",
    "/older 302 2 /blog/zebra 200",
    "/lost 301 1 /gone 404",
    "/loop 301 2  ",
    "/loop2 301 2  ",
  ]);
  const [header, ...rows] = await csvRows(id, "links-csv", { where: "rel=nofollow" });
  expect(header).toEqual(["source", "target", "anchor", "rel", "element", "position", "status"]);
  expect(rows.map((row) => row.slice(2))).toEqual([["'=read more", "nofollow", "a", "content", "404"]]);
});

test("every column of every table filters and sorts, and a file has the rows of the list", async () => {
  const { id } = await crawl(shop(), CHECK_ALL);
  const { tables } = await api(`/api/crawls/${id}/tables`);
  expect(tables.map(({ name }) => name).join(" ")).toBe("pages other-urls urls links images redirects cases");
  for (const { name: table, total, columns } of tables) {
    const names = columns.map(({ name }) => name).join();
    const { rows } = await query(id, table, { columns: names });
    expect(rows.length, table).toBe(total);
    expect(total, table).toBeGreaterThan(2);
    for (const { name, type } of columns) {
      const value = rows.findLast((row) => row[name] !== null)?.[name];
      if (type === "list" || value === undefined) continue;
      const where = formatFilter([{ column: name, operator: "=", values: [String(value)] }]);
      const found = await query(id, table, { where, columns: names });
      expect(found.rows, `${table} ${where}`).toEqual(rows.filter((row) => row[name] === value));
      if (type !== "number" && type !== "boolean") continue;
      const rank = (row) => (row[name] === null ? -1e9 : Number(row[name]));
      const sorted = await query(id, table, { sort: name, order: "desc", columns: names });
      expect(sorted.rows, `${table} by ${name}`).toEqual(rows.toSorted((a, b) => rank(b) - rank(a)));
    }
    const asked = { sort: columns.at(-1).name, order: "desc", columns: `${columns[1].name},${columns[0].name}` };
    const listed = (await query(id, table, asked)).rows;
    expect((await file(id, "jsonl", { table, ...asked })).trim().split("\n").map(JSON.parse)).toEqual(listed);
    expect(await csvRows(id, "csv", { table, ...asked })).toHaveLength(total + 1);
    for (const parameters of [asked, {}]) {
      const part = await query(id, table, { ...parameters, offset: 1, limit: 2 });
      expect(part.rows, table).toEqual((await query(id, table, parameters)).rows.slice(1, 3));
    }
  }
});

test("text is matched and sorted as people read it, and a mistake is named", async () => {
  const { id } = await crawl(shop(), { fields: { price: ".price" } });
  const titles = (parameters) => lines(id, "pages", { columns: "title", ...parameters });
  expect(await titles({ sort: "title" })).toEqual(["Äpfel", "copy", "hidden", "home", "Zebra"]);
  for (const where of ["url~über", "url~%C3%BCBER", "url=/blog/Über", "TITLE = äPFEL", "url^=/blog/ and title!~zeb"])
    expect(await titles({ where }), where).toEqual(["Äpfel"]);
  expect(await titles({ where: 'price="9 €"' })).toEqual(["Zebra"]);
  expect((await api(`/api/crawls/${id}/pages?q=${encodeURIComponent("ÜBER".toLowerCase())}`)).total).toBe(1);

  const errorOf = async (table, parameters) => (await query(id, table, parameters)).error;
  expect(await errorOf("link", {})).toMatch(/no table "link". Its tables are pages, /);
  expect(await errorOf("links", { where: "code=404" })).toMatch(/no column "code". Its columns are source, /);
  expect(await errorOf("links", { where: "anchor=read more" })).toMatch(/"more" \(a value with spaces needs quotes/);
  expect(await errorOf("links", { where: "status=gone" })).toMatch(/holds numbers, and "gone" is not one/);
  expect(await errorOf("links", { where: "position=menu" })).toMatch(/its values are content, navigation/);
  expect(await errorOf("links", { sort: "constructor" })).toMatch(/no column "constructor"/);
  for (const wrong of ["format=csv&table=links&where=code%3D1", "format=sitemap&table=links", "format=xlsx&sort=url"])
    expect((await request(`/api/crawls/${id}/export?${wrong}`)).status, wrong).toBe(400);
});

test("each number of the summary and the audit is the total of a query", async () => {
  const { id, summary, findings, fixes } = await crawl(shop(), { ...CHECK_ALL, exclude: ["/copy"] });
  const expected = [
    ...Object.entries(summary.statuses).map(([status, count]) => ["urls", `status=${status}`, count]),
    ...summary.depths.map((count, depth) => ["pages", `depth=${depth}`, count]),
    ...summary.cutOff.map(({ reason, urls }) => ["urls", `state=${reason} kind=page`, urls]),
    ...findings.map(({ rule, count }) => ["cases", `rule=${rule}`, count]),
    ...fixes.map(({ clears }, at) => ["cases", `fix=${at}`, clears]),
    ["pages", "noindex", summary.noindexPages],
    ["pages", "", summary.fetchedPages],
    ["links", "", summary.totalLinks],
    ["images", "", summary.totalImages],
    ["redirects", "", summary.totalRedirects],
  ];
  expect(expected.length).toBeGreaterThan(20);
  for (const [table, where, count] of expected)
    expect((await query(id, table, { where, limit: 0 })).total, `${table} ${where}`).toBe(count);
});

test("nothing stops at 100, and a sort that is too large for memory pages and exports in order", async () => {
  const paths = Array.from({ length: 120 }, (_, n) => `/p${n}`);
  const anchorOf = (from, n) => `${(from * 7919 + n * 104_729) % 9973} ${"x".repeat(150)}`;
  const many = (from) => Array.from({ length: 200 }, (_, n) => `<a href="/gone">${anchorOf(from, n)}</a>`).join("");
  const routes = Object.fromEntries(paths.map((it, n) => [it, article(`page ${n}`, many(n))]));
  const { id } = await crawl(serve({ "/": article("home", links(...paths)), ...routes }));

  const cases = await query(id, "cases", { where: "rule=link-broken-internal" });
  expect(cases.rows.map(({ url }) => path(url))).toEqual(paths);
  const inFile = parse(await exported(id, "findings-csv"), { bom: true, columns: true });
  expect(inFile.filter(({ rule, target }) => rule === "link-broken-internal" && target)).toHaveLength(120);

  const anchors = paths.flatMap((_, from) => Array.from({ length: 200 }, (_, n) => anchorOf(from, n)));
  const asked = { where: "broken", columns: "anchor" };
  expect(await lines(id, "links", { ...asked, offset: 23_150, limit: 300 })).toEqual(anchors.slice(23_150, 23_450));
  anchors.sort();
  for (const offset of [0, 12_345, 23_990])
    expect(await lines(id, "links", { ...asked, sort: "anchor", offset })).toEqual(
      anchors.slice(offset, offset + 1000),
    );
  expect((await csvRows(id, "links-csv", { ...asked, sort: "anchor" })).flat()).toEqual(["anchor", ...anchors]);
});

test("an export says what it leaves out, and follows the page list's order", async () => {
  const { id } = await crawl(shop());
  const noticeOf = async (search) => {
    const response = await request(`/api/crawls/${id}/export?${search}`);
    await response.text();
    return response.headers.get("sitewalk-notice");
  };
  expect(await noticeOf("format=csv")).toMatch(/leaves out 1 noindex or duplicate page/);
  expect(await noticeOf("format=csv&all=true")).toBeNull();
  expect(await noticeOf("format=links-csv")).toMatch(/other sites .* were not checked/);
  for (const filter of ["all", "errors"]) {
    const asked = { filter, sort: "url", order: "desc" };
    const { pages } = await api(`/api/crawls/${id}/pages?${new URLSearchParams(asked)}`);
    expect((await file(id, "txt", { ...asked, all: true })).trim().split("\n")).toEqual(pages.map(({ url }) => url));
  }
});

test("a running crawl's tables show what it has so far", async () => {
  const site = shop();
  let release = null;
  site.routes["/blog/zebra"] = () => new Promise((resolve) => (release = () => resolve(article("Zebra"))));
  const id = await start({ url: site.url, concurrency: 1 });
  await expect.poll(() => release).not.toBeNull();
  await expect.poll(() => lines(id, "pages", { where: "wordCount>0", columns: "title" })).toEqual(["home", "Äpfel"]);
  release();
  await settled(id);
  expect((await query(id, "pages", { where: "wordCount>0" })).total).toBe(5);
});

test("a project's segment has its own counts and score, and narrows every table", async () => {
  const project = await newProject(shop());
  const save = (name, where) => api(`/api/projects/${project.id}/segments/${name}`, { method: "PUT", body: { where } });
  await save("Blog", "url^=/shop/");
  await save("Priced", "price");
  await save("blog", "url^=/blog/");
  const client = await mcp();
  await client.call("save_segment", { project: project.id, name: "All", where: "url" });
  expect((await save("Odd", "depth>")).error).toMatch(/should be a value/);
  const { id } = (await project.run()).run;
  expect((await save("Odd", "colour=red")).error).toMatch(/no column "colour"/);

  const [all, blog, priced] = (await api(`/api/crawls/${id}/segments?wait=20000`)).segments;
  expect(all.scores).toEqual((await api(`/api/crawls/${id}/findings`)).scores);
  expect(blog).toMatchObject({ name: "Blog", counts: { pages: 2, indexable: 2 } });
  expect(blog.scores.overall).not.toBe(all.scores.overall);
  expect(priced).toMatchObject({ scores: null, problem: expect.stringMatching(/no column "price"/) });
  expect(await lines(id, "urls", { segment: "blog", where: "broken", columns: "url" })).toEqual(["/blog/dead"]);
  expect(new Set(await lines(id, "links", { segment: "blog", columns: "source" })).size).toBe(2);
  const cases = await lines(id, "cases", { segment: "blog", columns: "url" });
  expect(cases).toEqual(await lines(id, "cases", { where: "url^=/blog/", columns: "url" }));
  expect(cases).toHaveLength(blog.counts.cases);
  expect(await csvRows(id, "csv", { table: "cases", segment: "blog" })).toHaveLength(cases.length + 1);
  expect((await request(`/api/crawls/${id}/export?format=xlsx&segment=priced`)).status).toBe(400);
  expect((await query(id, "pages", { segment: "news" })).error).toMatch(/Its segments are All, Blog, Priced/);

  await client.call("check_migration", { crawl: id, urls: ["/", "/blog/zebra", "/blog/dead"] });
  await expect.poll(async () => (await api(`/api/crawls/${id}/migration?wait=5000`)).rows).toBe(3);
  expect(await lines(id, "migration", { segment: "blog", columns: "url" })).toEqual(["/blog/zebra", "/blog/dead"]);

  const answer = await client.call("query_table", { crawl: project.id, table: "cases", segment: "blog" });
  expect(answer.total).toBe(cases.length);
  expect((await client.call("list_tables", { crawl: project.id })).segments).toEqual([all, blog, priced]);
  expect((await api(`/api/projects/${project.id}`, { method: "DELETE" })).success).toBe(true);
});

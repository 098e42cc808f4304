import { env, runInDurableObject } from "cloudflare:test";
import fc from "fast-check";
import { expect, test } from "vitest";
import { api, crawl, request, settled, start } from "../../support/api";
import { until } from "../../support/projects";
import { search } from "../../support/search";
import { html, links, serve } from "../../support/sites";

const page = (title, body) => html(`<main>${body}</main><nav>${links("/popular")}</nav>`, `<title>${title}</title>`);

const PAGES = {
  "/popular": page("News", "<p>One kettle was seen here among many other things that people like to link to.</p>"),
  "/title": page("Kettle", "<p>It boils water for tea, and is found in most of the kitchens of the land.</p>"),
  "/heading": page("Kitchen", "<h2>Kettle</h2><p>It boils water for coffee, and stands by the stove all day.</p>"),
  "/hamlet": page("Hamlet", "<p>To be, or not to be, that is the question &lt;b&gt;of &amp; all&lt;/b&gt;.</p>"),
  "/accents": page("Café", "<p>Crème brûlée an der Hauptstraße in Łódź, με καφέ.</p>"),
  "/ja": page("天気", "<p>今日は東京都で雨が降りました。ＰＣを持って行きます。</p>"),
  "/zh": page("公园", "<p>今天的天气很好我们去公园散步。</p>"),
  "/long": page("Long", `<p>${"filler ".repeat(500)}needle near thread ${"filler ".repeat(500)}needle</p>`),
  "/stars": page("Stars", "<p>The universe is wide</p><p>open skies</p><ul><li>red dwarf</li><li>star maps</li></ul>"),
  "/school": page("School", "<p>Universes aside, the university is wide open.</p>"),
  "/hidden": html("<p>A kettle that asks not to be found.</p>", '<meta name="robots" content="noindex">'),
};
const site = () => serve({ "/": html(links(...Object.keys(PAGES))), ...PAGES });
const shown = ({ hits }) => hits[0].snippet.map(({ text, match }) => (match ? `[${text}]` : text)).join("");

test("pages are ranked by their text, or by PageRank on request", async () => {
  const { id } = await crawl(site());
  expect((await search(id, "kettle")).paths).toEqual(["/title", "/heading", "/popular"]);
  expect((await search(id, "kettles", { rank: "pageRank" })).paths[0]).toBe("/popular");
  expect(await search(id, "kettle", { offset: 1, limit: 1 })).toMatchObject({ total: 3, paths: ["/heading"] });
  expect(await search(id, "kettle coffee")).toMatchObject({ isPartial: false, paths: ["/heading"] });
  expect(await search(id, "coffee zeppelin")).toMatchObject({ isPartial: true, paths: ["/heading"] });

  expect(await search(id, "what is a kettle")).toMatchObject({ total: 3, isPartial: false });
  expect(shown(await search(id, '"to be or not to be"'))).toBe(
    "[To be, or not to be], that is the question <b>of & all</b>.",
  );
  expect((await search(id, '"be to not"')).total).toBe(0);
  expect(shown(await search(id, "thread needle"))).toMatch(/^…(filler ){5,8}\[needle\] near \[thread\]( filler)+…$/);
});

test("a quoted phrase matches its own words, inside one paragraph", async () => {
  const { id } = await crawl(site());
  expect((await search(id, "university")).total).toBe(2);
  expect(await search(id, '"university"')).toMatchObject({ total: 1, paths: ["/school"] });
  expect(shown(await search(id, '"university"'))).toBe("Universes aside, the [university] is wide open.");
  expect((await search(id, '"wide open"')).paths).toEqual(["/school"]);
  expect((await search(id, '"dwarf star"')).total).toBe(0);
  expect((await search(id, '"CREME brulee an der hauptstrasse"')).paths).toEqual(["/accents"]);
  expect(await search(id, '"university" question')).toMatchObject({ isPartial: true, total: 2 });
});

test("noindex pages are searched on request", async () => {
  const { id } = await crawl(site());
  expect((await search(id, "kettle asks")).isPartial).toBe(true);
  expect(await search(id, "kettle asks", { all: true })).toMatchObject({ total: 1, paths: ["/hidden"] });
});

test("accents, Chinese and Japanese are found", async () => {
  const { id } = await crawl(site());
  for (const q of ["creme brulee", "CRÈME", "cre\u0300me", "hauptstrasse", "Hauptstraße", "lodz", "Łódź", "καφε"]) {
    expect(await search(id, q), q).toMatchObject({ isPartial: false, paths: ["/accents"] });
  }
  expect(shown(await search(id, "東京 雨"))).toBe("今日は[東京]都で[雨]が降りました。PCを持って行きます。");
  for (const q of ["東京都で雨", "pc", "「降りました」"]) expect((await search(id, q)).paths, q).toEqual(["/ja"]);
  expect(shown(await search(id, "公园散步"))).toBe("今天的天气很好我们去[公园散步]。");
  expect((await search(id, '"京東"')).total).toBe(0);
});

test("no query is a syntax error", async () => {
  const { id } = await crawl(site());
  const bits = [...`"'*()-^:{}+,\\% \0\u0301\ufe0f`, "AND", "NOT", "NEAR(", "title:", "kettle", "😀", "の", "the"];
  const queries = fc.sample(fc.array(fc.constantFrom(...bits)), { seed: 5, numRuns: 60 }).map((it) => it.join(""));
  for (const q of ["", "a ".repeat(500), "語".repeat(1000), ...queries])
    expect((await search(id, q)).error, q).toBeUndefined();
  expect((await search(id, '"kettle')).total).toBe(3);
});

test("the index is built in steps, is only a cache, and goes with its crawl", async () => {
  const paths = Array.from({ length: 12 }, (_, at) => `/${at}`);
  const big = (_, path) =>
    path === "/" ? html(links(...paths)) : page(path, `<p>${`word n${path.slice(1)} `.repeat(15_000)}`);
  const { id } = await crawl(serve(big), { ignoreSitemaps: true, exclude: ["popular"] });
  const inObject = (work) => runInDurableObject(env.CRAWL.getByName(id), (_, { storage }) => work(storage));
  const tables = () =>
    inObject(({ sql }) => [...sql.exec("SELECT 1 FROM sqlite_master WHERE name LIKE 'search%'")].length);
  expect(await tables()).toBe(0);

  const first = await request(`/api/crawls/${id}/search?q=word&wait=0`);
  expect([first.status, (await first.json()).progress < 1]).toEqual([202, true]);
  expect((await search(id, "word")).total).toBe(12);

  // As an object that was stopped midway finds it.
  await inObject(({ sql, kv }) => {
    sql.exec("DELETE FROM search WHERE rowid > 4");
    kv.put("search", { ...kv.get("search"), pages: 4, isComplete: false });
  });
  expect((await search(id, "word")).total).toBe(12);
  await inObject(({ kv }) => kv.delete("search"));
  expect((await search(id, "n7")).paths).toEqual(["/7"]);

  await api(`/api/crawls/${id}`, { method: "DELETE" });
  await until(async () => (await tables()) === 0);
  expect((await search(id, "word")).code).toBe("not-found");
});

test("an anonymous caller's index counts against the day's rows", async () => {
  const anonymous = { token: null };
  const used = () => env.DB.prepare("SELECT used FROM quotas WHERE name = 'daily-rows'").first("used");
  const setUsed = (rows) => env.DB.prepare("UPDATE quotas SET used = ? WHERE name = 'daily-rows'").bind(rows).run();
  const id = await start({ url: serve({ "/": PAGES["/title"] }).url }, anonymous);
  await settled(id, anonymous);
  await setUsed(1e9);
  expect((await search(id, "kettle", {}, anonymous)).code).toBe("rate-limited");
  await setUsed(0);
  expect((await search(id, "kettle", {}, anonymous)).total).toBe(1);
  expect(await used()).toBeGreaterThan(0);
  await setUsed(1e9);
  expect((await search(id, "water", {}, anonymous)).total).toBe(1);
  await setUsed(0);
});

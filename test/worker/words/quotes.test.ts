import { env } from "cloudflare:test";
import { parse } from "csv-parse/browser/esm/sync";
import { expect, onTestFinished, test, vi } from "vitest";
import { FuzzyIndex } from "../../../src/analysis/words/fuzzy";
import { Entries } from "../../../src/store/entries";
import { api, exported, OWNER_TOKEN, settled, start } from "../../support/api";
import { mcp, newProject } from "../../support/projects";
import { serve } from "../../support/sites";

const page = (language, ...texts) =>
  `<html${language ? ` lang="${language}"` : ""}><body>${texts.map((text) => `<p>${text}</p>`).join("")}`;
const to = (...hrefs) => hrefs.map((href) => `<a href="${href}"></a>`).join("");

async function report(id) {
  expect((await settled(id)).reason).toBeNull();
  return { id, ...(await api(`/api/crawls/${id}/words`)) };
}

const count = async (site, options) => report(await start({ url: site.url, words: "discovery", ...options }));
const scan = async (project) => report((await project.call("/crawls", { body: { words: "scan" } })).id);
const sources = (xml) => [...xml.matchAll(/<source>(.*?)<\/source>/g)].map(([, text]) => text);
const csvOf = async (id) => parse(await exported(id, "words-csv"), { columns: true, bom: true });
const bands = ({ fuzzy }) => Object.fromEntries(Object.entries(fuzzy).map(([band, { words }]) => [band, words]));

const bilingual = () =>
  serve({
    "/": page("en-us", "Fresh tea", to("/de/", "/more", "/plain")),
    "/de/": page("de", "Frischer grüner Tee", "Privacy policy"),
    "/more": page("en-US", "Privacy policy"),
    "/plain": page(null, "Fresh tea", "No language"),
  });

test("each language is counted and exported apart", async () => {
  const { id, languages, site, pages } = await count(bilingual(), { words: "scan" });
  expect(languages).toMatchObject([
    { language: "en-US", pages: 3, counts: { total: { words: 8 }, unique: { words: 6 } }, new: { entries: 3 } },
    { language: "de", pages: 1, counts: { total: { words: 5 }, unique: { words: 5 } }, new: { entries: 2 } },
  ]);
  expect(site.total.words).toBe(13);
  expect(pages.rows.map((row) => row.language)).toEqual(["en-US", "de", "en-US", "en-US"]);
  const rows = (await csvOf(id)).filter((row) => row.scope === "language");
  expect(rows.map((row) => `${row.language} ${row["total words"]}`)).toEqual(["en-US 8", "de 5"]);

  const english = await exported(id, "xliff2");
  expect(english).toMatch(/srcLang="en-US".*<note>.*also has text in de\./s);
  expect(sources(english)).toEqual(["Fresh tea", "Privacy policy", "No language"]);
  const german = await exported(id, "xliff2", "&language=DE");
  expect(german).toContain('srcLang="de"');
  expect(sources(german)).toEqual(["Frischer grüner Tee", "Privacy policy"]);
  const tags = async (query) => (await exported(id, "xliff", query)).match(/(?<=source-language=")[^"]+/g);
  expect(await tags("")).toEqual(["en-US", "de", "en-US", "en-US"]);
  expect(await tags("&language=de")).toEqual(["de"]);
  expect((await api(`/api/crawls/${id}/export?format=xliff&language=fr`)).error).toMatch(/in fr, only in en-US, de/);
});

test("a page that declares no language takes that of its directory, and is else counted apart", async () => {
  const site = serve({
    "/": page(null, "Fresh tea", to("/de/a", "/de/b/c", "/empty")),
    "/de/a": page("de", "Tee"),
    "/de/b/c": page(null, "Frischer grüner Tee"),
    "/empty": page("fr"),
  });
  const { languages } = await count(site);
  expect(languages.map(({ language, counts }) => `${language} ${counts.total.words}`)).toEqual(["de 4", "und 2"]);
});

test("text stays known when a site changes its language tag", async () => {
  const site = serve({ "/": page(null, "Fresh tea") });
  const project = await newProject(site);
  await scan(project);
  site.routes["/"] = page("en", "Fresh tea", "Green tea");
  expect((await scan(project)).scan.new.entries).toBe(1);
  site.routes["/"] = page("en-GB", "Fresh tea", "Green tea");
  const last = await scan(project);
  expect(last.scan.new.entries).toBe(0);
  expect(sources(await exported(last.id, "xliff2"))).toEqual(["Fresh tea", "Green tea"]);
});

test("a dictionary in format 1, which has each entry once for all languages, makes nothing look new", async () => {
  const site = bilingual();
  const more = site.routes["/more"];
  site.routes["/more"] = page("en-US");
  const project = await newProject(site);
  await scan(project);
  await env.DB.prepare("UPDATE dictionary_scans SET added = json_remove(added, '$.isByLanguage')").run();
  site.routes["/more"] = more;
  expect((await scan(project)).scan.new.entries).toBe(0);
});

const SENTENCE = "We pick our green tea by hand in the hills above the lake and dry it slowly in the sun";
const NEAR = [SENTENCE.replace("green", "black"), SENTENCE.replace("by hand", "at dawn"), "Add to my cart"];

test.each(["discovery", "scan"])("a %s has fuzzy bands, whatever the order of fetching", async (words) => {
  const site = serve({
    "/a": page("en", SENTENCE, "Add to cart"),
    "/b": page("en", ...NEAR, SENTENCE),
    "/c": page("de", "Add to your cart"),
  });
  const urls = ["/a", "/b", "/c"].map((path) => site.origin + path);
  const [forward, backward] = [await count({}, { urls, words }), await count({}, { urls: urls.toReversed(), words })];
  expect(bands(forward.site)).toEqual({ "95-99": 20, "85-94": 20, "75-84": 4, none: 27 });
  expect(forward.site.unique.words).toBe(71);
  expect(bands(forward.pages.rows[1].counts).none).toBe(0);
  expect(backward.pages).toEqual(forward.pages);
  expect((await csvOf(forward.id))[0]).toMatchObject({ "fuzzy 75-84 words": "4", "fuzzy none words": "27" });
});

test("an edited sentence is a fuzzy match of the dictionary's, also where the index fills up", async () => {
  const site = serve({ "/": page("en", SENTENCE, "Add to cart") });
  const project = await newProject(site);
  await scan(project);
  const spy = vi.spyOn(FuzzyIndex.prototype, "hasRoomFor").mockReturnValue(false);
  onTestFinished(() => spy.mockRestore());
  site.routes["/"] = page("en", ...NEAR);
  expect(bands((await scan(project)).scan.new.counts)).toEqual({ "95-99": 20, "85-94": 20, "75-84": 4, none: 0 });
});

test("a discovery that crashes after it has deleted its hashes keeps its counts", async () => {
  const { deleteSome } = Entries.prototype;
  const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
  const spy = vi.spyOn(Entries.prototype, "deleteSome").mockImplementationOnce(async function () {
    await deleteSome.call(this);
    throw new Error("Network connection lost");
  });
  onTestFinished(() => [quiet, spy].map((it) => it.mockRestore()));
  expect((await count(bilingual())).site.total.words).toBe(13);
  expect(spy).toHaveBeenCalledTimes(2);
});

test("keep and drop choose what is counted", async () => {
  const site = serve({
    "/": `<title>Shop</title><nav>Home page</nav><main><p>Fresh <b class=ad>big advert</b> tea</p>
      <div class=ad><p translate=yes title=Tip>Buy more</p></div><pre>Plain letter</pre></main>${to("/bare")}`,
    "/bare": "<p>No main here",
  });
  const texts = async (options) =>
    sources(await exported((await count(site, { words: "scan", ...options })).id, "xliff"));
  const fresh = 'Fresh <x id="1"/> tea';
  expect(await texts({ drop: [".ad"] })).toEqual(["Shop", "Home page", fresh, "No main here"]);
  expect(await texts({ drop: [".ad"], keep: ["main", "pre"] })).toEqual([
    "Shop",
    fresh,
    "Plain letter",
    "No main here",
  ]);
});

test("a count that a limit cut off says so in the report, the CSV and XLIFF", async () => {
  const { id, completeness } = await count(bilingual(), { words: "scan", maxPages: 1 });
  expect(completeness).toMatchObject({ state: "partial", gaps: [{ cause: "limit" }] });
  const rows = await csvOf(id);
  expect(new Set(rows.map((row) => row.completeness))).toEqual(new Set(["partial"]));
  expect(rows[0].note).toMatch(/^This result is partial\. The page limit/);
  expect(await exported(id, "xliff")).toContain("<header><note>This result is partial.");
  expect(await exported(id, "xliff2")).toContain("<notes><note>This result is partial.");
});

test("an MCP client gets each language's words, with the bands and what the count lacks", async () => {
  const { id } = await count(bilingual(), { maxPages: 2 });
  const { call } = await mcp(OWNER_TOKEN);
  const answer = await call("get_word_counts", { crawl: id, by: "pages", limit: 1 });
  expect(answer).toMatchObject({ completeness: "partial", words: { total: 7, none: 7, "75-84": 0 }, nextOffset: 1 });
  expect(answer.site.notice).toMatch(/^This result is partial/);
  expect(answer.site.languages[1]).toMatchObject({ language: "de", pages: 1, words: { unique: 5 } });
});

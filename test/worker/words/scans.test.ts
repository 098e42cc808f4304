import { env } from "cloudflare:test";
import { afterEach, expect, test, vi } from "vitest";
import { Writer } from "../../../src/engine/writer";
import { api, exported, results, settled } from "../../support/api";
import { newProject, until } from "../../support/projects";
import { html, links, serve } from "../../support/sites";

afterEach(() => vi.restoreAllMocks());

const page = (text, ...hrefs) => html(`<p>${text}</p>${hrefs.map((href) => `<a href="${href}"></a>`).join("")}`);

async function scan(project, options = {}) {
  const started = await project.call("/crawls", { body: { words: "scan", ...options } });
  expect((await settled(started.id)).reason).toBeNull();
  return { ...started, ...(await api(`/api/crawls/${started.id}/words`)) };
}

const sources = async (id, format) =>
  [...(await exported(id, format)).matchAll(/<source>(.*?)<\/source>/g)].map(([, text]) => text);

const remove = async (id) => {
  await api(`/api/crawls/${id}`, { method: "DELETE" });
  await until(async () => !(await env.DB.prepare("SELECT 1 FROM crawls WHERE id = ?").bind(id).first()));
};

test("a scan counts against all that earlier scans stored, though they and their text are gone", async () => {
  const site = serve({ "/": page("Welcome to the shop", "/a"), "/a": page("Winter sale now on") });
  const project = await newProject(site);
  const first = await scan(project);
  expect(first.scan).toMatchObject({ isStored: true, new: { entries: 2 }, dictionary: { entries: 2 } });
  await remove(first.id);

  site.routes["/a"] = page("Summer hats");
  const second = await scan(project);
  expect(second.site).toMatchObject({ 102: { words: 4 }, unique: { words: 2 }, total: { words: 6 } });
  expect(second.scan.new.counts.total.words).toBe(2);
  expect(second.scan.dictionary).toMatchObject({ entries: 3, counts: { total: { words: 10 } } });
  expect(await sources(second.id, "xliff-new")).toEqual(["Summer hats"]);
  expect(await sources(second.id, "xliff2")).toEqual(["Welcome to the shop", "Winter sale now on", "Summer hats"]);

  site.routes["/a"] = page("WINTER sale now on");
  const third = await scan(project);
  expect(third.site).toMatchObject({ 99: { words: 4 }, unique: { words: 0 } });
  expect(await sources(second.id, "xliff")).toHaveLength(3);

  const fourth = await scan(project);
  expect((await api(`/api/crawls/${fourth.id}/export?format=xliff-new`)).error).toMatch(/no new entries/);
  expect((await scan(project, { words: "discovery" })).site.unique.words).toBe(8);
});

test("a page that answers 304 is counted, and exported", async () => {
  const site = serve({
    "/": (request) =>
      request.headers.has("if-none-match")
        ? { status: 304 }
        : { headers: { etag: '"1"' }, body: page("Same old words") },
  });
  const project = await newProject(site, { dictionaryFrozen: true });
  const first = await scan(project);
  const second = await scan(project);
  expect((await settled(second.id)).summary.unchangedPages).toBe(1);
  await remove(first.id);
  expect(second.site).toEqual(first.site);
  expect(await sources(second.id, "xliff-new")).toEqual(["Same old words"]);
});

test("a frozen dictionary takes nothing, and the crawl says so first", async () => {
  const site = serve({ "/": page("First words") });
  const project = await newProject(site);
  await scan(project);
  await project.change({ dictionaryFrozen: true });
  site.routes["/"] = page("Other words here");
  const frozen = await scan(project);
  expect(frozen.notices.join()).toMatch(/dictionary is frozen/);
  expect(frozen.scan).toMatchObject({ isStored: false, new: { entries: 1 }, dictionary: { entries: 1 } });
  await project.change({ dictionaryFrozen: false });
  expect((await scan(project)).scan).toMatchObject({ new: { entries: 1 }, dictionary: { entries: 2 } });
});

test("a frozen page list keeps new pages out, and outlives the crawl that it came from", async () => {
  const site = serve({ "/": html(links("/a", "/b")), "/a": page("A"), "/b": page("B") });
  const project = await newProject(site);
  const { run } = await project.run();
  await project.change({ pagesFrozen: true });
  Object.assign(site.routes, { "/": html(links("/a", "/b", "/new")), "/b": undefined, "/new": page("New") });
  const frozen = await scan(project);
  expect(frozen.notices.join()).toMatch(/page list is frozen/);
  expect((await results(frozen.id)).other("/new").reason).toBe("frozen");
  await remove(run.id);
  site.routes["/b"] = page("B");
  expect((await scan(project)).pages.total).toBe(3);
  expect((await scan(project, { mode: "list", urls: [`${site.origin}/new`] })).pages.total).toBe(1);
  expect(site.hits("/new")).toEqual([]);
  await project.change({ pagesFrozen: false });
  expect((await scan(project)).pages.total).toBe(4);
});

test.each([1, 2, 3])("a fault before or after batch %i doubles nothing", async (failing) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { write } = Writer.prototype;
  for (const isStored of [false, true]) {
    const project = await newProject(serve({ "/": page("One two", "/a"), "/a": page("One two. Three.") }));
    let count = 0;
    const spy = vi.spyOn(Writer.prototype, "write").mockImplementation(async function (...args) {
      const fails = ++count === failing;
      if (!fails || isStored) await write.apply(this, args);
      if (fails) throw new Error("Network connection lost");
    });
    expect((await scan(project)).site.total.words).toBe(5);
    spy.mockRestore();
    expect((await scan(project)).scan).toMatchObject({ new: { entries: 0 }, dictionary: { entries: 2 } });
  }
});

test("deleting a project deletes its entries, dictionary and page list", async () => {
  const rows = () =>
    Promise.all(
      ["entries", "dictionary", "dictionary_scans", "page_lists"].map((table) =>
        env.DB.prepare(`SELECT count(*) AS n FROM ${table}`).first("n"),
      ),
    );
  const before = await rows();
  const site = serve({ "/": page("First words") });
  const project = await newProject(site);
  await remove((await scan(project)).id);
  await project.change({ pagesFrozen: false, dictionaryFrozen: true });
  site.routes["/"] = page("Other words");
  await scan(project);
  await project.change({ pagesFrozen: true });
  await scan(project);
  expect((await rows()).every((count, at) => count > before[at])).toBe(true);
  await project.call("", { method: "DELETE" });
  await until(async () => `${await rows()}` === `${before}`);
});

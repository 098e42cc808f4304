import { env, runDurableObjectAlarm } from "cloudflare:test";
import { gzipSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { api, crawl, exported, request } from "../../support/api";
import { newUser, smallSite, until } from "../../support/projects";
import { search } from "../../support/search";

function bundle(texts, pages = Object.keys(texts).length) {
  const header = {
    format: "sitewalk-bundle",
    version: 1,
    startUrl: "http://10.0.0.1/",
    crawledAt: "2026-01-01",
    pages,
  };
  const lines = Object.entries(texts).map(([path, text]) => ({ url: `http://10.0.0.1${path}`, title: path, text }));
  return gzipSync(strToU8([header, ...lines].map((line) => JSON.stringify(line)).join("\n")));
}

const send = (body, query = "", init = {}) => api(`/api/imports?${query}`, { body, ...init });
const listed = async (init) => (await api("/api/crawls", init)).crawls.map(({ id }) => id);
const stored = (table) => env.DB.prepare(`SELECT count(*) AS n FROM ${table}`).first("n");

test("an exported bundle becomes a crawl that is listed, searched and deleted", async () => {
  const site = smallSite();
  const original = await crawl(site);
  const bytes = await (await request(`/api/crawls/${original.id}/export?format=bundle`)).bytes();
  const [requests, rows] = [site.requests.length, await stored("texts")];
  const { id, pages } = await send(bytes);
  expect(pages).toBe(3);
  expect(await listed()).toContain(id);
  expect(await api(`/api/crawls/${id}`)).toMatchObject({ state: "complete", summary: { totalPages: 3 } });
  expect((await search(id, "prices")).paths[0]).toBe("/prices");
  expect(await exported(id, "txt")).toBe(await exported(original.id, "txt"));
  expect(site.requests).toHaveLength(requests);
  await api(`/api/crawls/${id}`, { method: "DELETE" });
  await until(async () => (await stored("texts")) === rows);
});

test("a partial crawl stays partial through its bundle, and a search says so", async () => {
  const original = await crawl(smallSite(), { maxPages: 2 });
  const { id } = await send(await (await request(`/api/crawls/${original.id}/export?format=bundle`)).bytes());
  expect(original.summary.completeness.state).toBe("partial");
  expect((await search(id, "prices")).completeness).toEqual(original.summary.completeness);
});

test("text stays text", async () => {
  const text = "# not a heading, a_b *c* [d](e) <script> `f` &amp; | g |";
  const { id } = await send(bundle({ "/": text }));
  expect((await search(id, "heading")).hits[0].snippet.map((part) => part.text).join("")).toBe(text);
});

test("parts add up, belong to their sender, and show only when the last has come", async () => {
  const { id } = await send(bundle({ "/a": "alpha", "/b": "beta" }), "more=true");
  expect(await listed()).not.toContain(id);
  expect((await send(bundle({ "/x": "x" }), `id=${id}`, await newUser())).code).toBe("not-found");
  expect(await send(bundle({ "/b": "again", "/c": "gamma" }), `id=${id}`)).toMatchObject({ id, pages: 3 });
  expect((await search(id, "alpha gamma")).paths.sort()).toEqual(["/a", "/c"]);
  expect((await send(bundle({ "/d": "delta" }), `id=${id}`)).code).toBe("not-found");
  expect(await listed()).toContain(id);
});

test("a broken, abandoned or refused import leaves nothing", async () => {
  const counts = async () => `${await Promise.all(["crawls", "pages", "texts", "chunks"].map(stored))}`;
  const before = await counts();
  const first = await send(bundle({ "/a": "alpha" }), "more=true");
  expect((await send(bundle({ "/b": "beta" }, 2), `id=${first.id}`)).error).toMatch(
    /holds 1 page, but its header says 2/,
  );
  expect((await send(strToU8("plain text"))).error).toMatch(/does not start with a Sitewalk bundle/);
  expect((await send(bundle({}))).error).toMatch(/holds no pages/);
  expect((await send(bundle({ "/a": "a", "/b": "b" }), "", await newUser({ pageCap: 1 }))).code).toBe("too-large");
  expect((await send(bundle({ "/a": "a" }), "", { token: null })).code).toBe("unauthorized");
  const abandoned = await send(bundle({ "/a": "alpha" }), "more=true");
  await runDurableObjectAlarm(env.CRAWL.getByName(abandoned.id));
  await until(async () => (await counts()) === before);
});

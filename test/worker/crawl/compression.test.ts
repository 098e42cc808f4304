import { env } from "cloudflare:test";
import fc from "fast-check";
import { expect, test } from "vitest";
import { forget } from "../../../src/crawl/results/stored";
import { compress, decompress, selectedValue, storedValue } from "../../../src/store/compression";
import { packEdges, UNTRACKED, unpackEdges } from "../../../src/store/edges";
import { api, crawl, exported } from "../../support/api";
import { article, links, serve } from "../../support/sites";
import { storedText } from "../../support/stored-text";

const random = (count) => Array.from({ length: count }, () => crypto.randomUUID());

async function sqlOver(id, columns) {
  const sql = `SELECT ${columns} FROM pages p JOIN texts t ON t.key = text_key
    WHERE p.key >> 24 = (SELECT no FROM crawls WHERE id = ?) ORDER BY p.key`;
  return env.DB.prepare(sql).bind(id).raw();
}

test("any JSON comes back from D1 as it went in, also one whose compressed form is too large for hex", async () => {
  await env.DB.exec("CREATE TABLE round_trip (key INTEGER PRIMARY KEY, value TEXT)");
  const noise = Array.from({ length: 20 }, () => crypto.getRandomValues(new Uint8Array(60_000)).toBase64()).join();
  const types = [];
  for (const value of [12, "\u0001", "りんご𝄞\ud800\n".repeat(500), noise]) {
    const json = JSON.stringify(value);
    const [[type, stored]] = await env.DB.prepare(
      `INSERT INTO round_trip (value) VALUES (${storedValue("?1")}) RETURNING typeof(value), ${selectedValue("value")}`,
    )
      .bind(compress(json))
      .raw();
    types.push(type);
    expect(decompress(stored) === json).toBe(true);
  }
  expect(types).toEqual(["text", "text", "blob", "text"]);
});

test("edges come back as they were", () => {
  const edge = fc.oneof(fc.nat(2 ** 25 - 1), fc.constantFrom(0, 2 ** 25 - 1, UNTRACKED));
  const property = fc.property(fc.array(edge, { size: "large" }), (edges) => {
    expect([...unpackEdges(packEdges(Uint32Array.from(edges)))]).toEqual(edges);
  });
  fc.assert(property, { seed: 16 });
});

test("a menu that every page repeats is stored once, and is read back without any cache", async () => {
  const outside = random(100).map((name) => `https://other.test/${name}`);
  const menu = `<nav>${links("/a", "/b", ...outside)}</nav>`;
  const { id } = await crawl(serve(Object.fromEntries(["/", "/a", "/b"].map((path) => [path, article(path, menu)]))));
  // Alone, the menu's 100 random names would take 1,600 bytes at least.
  const sizes = (await sqlOver(id, "length(links)")).flat();
  expect(sizes).toHaveLength(3);
  expect(Math.max(...sizes)).toBeLessThan(800);
  forget();
  const { allLinks } = await api(`/api/crawls/${id}/page?url=/b`);
  expect(allLinks.slice(2).map(({ url }) => url)).toEqual(outside);
});

test("a page that is fetched again shares its compressed text, unless that has changed", async () => {
  const body = `<p>${random(40).join(" ")}</p>${links("/a")}`;
  const site = serve({ "/": article("Home", body), "/a": article("Before", body) });
  const first = await crawl(site);
  site.routes["/a"] = article("After", body);
  const second = await crawl(site);
  expect(await sqlOver(second.id, "typeof(content), text_key != p.key")).toEqual([
    ["blob", 1],
    ["blob", 0],
  ]);
  expect(await storedText()).toContain("story of Before");
  const markdown = await exported(second.id, "markdown");
  expect(markdown).toContain("story of After");
  await api(`/api/crawls/${first.id}`, { method: "DELETE" });
  expect(await exported(second.id, "markdown")).toBe(markdown);
  await expect.poll(storedText).not.toContain("story of Before");
});

import { env } from "cloudflare:test";
import { gzipSync, strToU8 } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { findCrawl } from "../../../src/store/crawls";
import { keyOf } from "../../../src/store/packing";
import { api } from "../../support/api";
import { search } from "../../support/search";

const PAGES = 1500;

async function importedCrawl() {
  const header = {
    format: "sitewalk-bundle",
    version: 1,
    startUrl: "https://a.test/",
    crawledAt: "2026",
    pages: PAGES,
  };
  const pages = Array.from({ length: PAGES }, (_, n) => ({ url: `https://a.test/${n}`, text: `teapot ${n}` }));
  const body = strToU8([header, ...pages].map((line) => JSON.stringify(line)).join("\n"));
  return (await api("/api/imports", { body: gzipSync(body) })).id;
}

test("a search fails when its crawl is deleted during the build of the index", async () => {
  const id = await importedCrawl();
  const { no } = await findCrawl(env.DB, id);
  const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
  const { raw } = statement;
  let reads = 0;
  // A deletion marks the crawl, and then removes its rows a batch at a time.
  const spy = vi.spyOn(statement, "raw").mockImplementation(async function (...given) {
    if (this.statement.includes("CROSS JOIN pages") && ++reads === 3) {
      await env.DB.batch([
        env.DB.prepare("UPDATE crawls SET state = 'deleting' WHERE id = ?").bind(id),
        env.DB.prepare("DELETE FROM pages WHERE key BETWEEN ? AND ?").bind(keyOf(no, 700), keyOf(no, PAGES)),
      ]);
    }
    return raw.apply(this, given);
  });
  onTestFinished(() => spy.mockRestore());
  expect(await search(id, "teapot")).toMatchObject({ success: false, code: "not-found" });
});

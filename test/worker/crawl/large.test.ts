import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { forget } from "../../../src/crawl/results/stored";
import { runningCrawls } from "../../../src/memory/shares";
import { MOST_PATCHES } from "../../../src/store/ceilings";
import { Chunks } from "../../../src/store/chunks";
import { blankRanking, loadRanking, putRanking } from "../../../src/store/ranking";
import { api, crawl, request, settled, start } from "../../support/api";
import { article, links, serve } from "../../support/sites";
import { gate, SIZE, treeSite } from "../../support/tree-site";

const smallSite = () => serve({ "/": article("home", links("/a")), "/a": article("a") });

/** Makes a stored crawl claim to know a million URLs. */
async function enlarge(id) {
  await env.DB.prepare("UPDATE crawls SET summary = json_set(summary, '$.knownUrls', 1000000) WHERE id = ?")
    .bind(id)
    .run();
  forget(id);
}

test("a ranking comes back from its pieces, wherever they cut its columns", async () => {
  await api("/api/webcrawl/health");
  const chunks = new Chunks(env.DB, 9000);
  for (const size of [90_001, 25_000, 1, 0]) {
    const ranking = blankRanking(size, 0);
    ranking.ranks.pageRank = Float32Array.from({ length: size }, (_, id) => id / 7);
    ranking.ranks.wordCount = Uint16Array.from({ length: size }, (_, id) => id);
    await env.DB.batch([...putRanking(chunks, ranking)]);
    const { ranks, ...rest } = await loadRanking(chunks);
    expect({ ...ranking, ...rest }).toEqual(ranking);
    for (const [name, column] of Object.entries(ranking.ranks)) expect(ranks[name].join() === column.join()).toBe(true);
  }
});

test("what does not fit beside a very large crawl is refused, and the rest works", async () => {
  const site = smallSite();
  const [large, small] = [(await crawl(site)).id, (await crawl(site)).id];
  await enlarge(large);
  for (const path of [
    `/api/compare?before=${large}&after=${small}`,
    `/api/crawls/${small}/export?format=jsonl&since=${large}`,
    `/api/crawls/${large}/export?format=markdown-zip`,
  ]) {
    const response = await request(path);
    expect([response.status, await response.text()]).toEqual([413, expect.stringContaining("knows 1,000,000 URLs")]);
  }

  const other = runningCrawls.ticket();
  other.request(60_000_000);
  const busy = await request(`/api/crawls/${large}/pages`).finally(() => other.leave());
  expect([busy.status, await busy.text()]).toEqual([503, expect.stringContaining("another large one")]);
  expect((await api(`/api/crawls/${large}/pages`)).total).toBe(2);
});

test("a crawl may have a million pages, and a word count a fifth of that", async () => {
  const ask = (options) =>
    api("/api/crawls", { method: "POST", body: { url: smallSite().url, maxPages: 2e6, ...options } });
  expect(JSON.stringify(await ask({}))).toContain("maxPages is 1000000");
  expect(JSON.stringify(await ask({ words: "scan" }))).toContain("maxPages is 200000");
});

test("a crawl that fills its log ends as partial, with its results", async () => {
  const held = gate();
  const id = await start({ url: treeSite((n) => n === 4 && held.wait()).url, concurrency: 1, delayMs: 100 });
  await held.reached();
  await api(`/api/crawls/${id}/pause`, { body: {} });
  const no = await env.DB.prepare("SELECT no FROM crawls WHERE id = ?").bind(id).first("no");
  await new Chunks(env.DB, no).put("urls", MOST_PATCHES, '["",""]').run();
  held.isOpen = true;
  await api(`/api/crawls/${id}/resume`, { body: {} });
  const { state, summary } = await settled(id);
  expect([state, summary.truncated, summary.fetchedPages < SIZE]).toEqual(["complete", true, true]);
  expect(summary.notices).toContainEqual(expect.stringContaining("only 490,000 times"));
});

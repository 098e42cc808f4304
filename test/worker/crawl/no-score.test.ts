import { expect, test } from "vitest";
import { auditLines } from "../../../src/cli/summary";
import { api, exported, OWNER_TOKEN, settled, start } from "../../support/api";
import { mcp } from "../../support/projects";
import { html, serve } from "../../support/sites";
import { gate } from "../../support/tree-site";

const APP_SHELL = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>';

async function cancelledAtOnce() {
  const held = gate();
  const id = await start({ url: serve({ "/": () => held.wait() }).url });
  await held.reached();
  await api(`/api/crawls/${id}/cancel`, { method: "POST" });
  await settled(id);
  held.isOpen = true;
  return id;
}

function deadList() {
  const { url } = serve({});
  return start({ urls: [`${url}a`, `${url}b`] });
}

const CRAWLS = [
  ["a crawl cancelled at 0 pages", cancelledAtOnce],
  ["a list whose URLs are all 404", deadList],
  ["a site that is empty without JavaScript", () => start({ url: serve({ "/": APP_SHELL }).url })],
  ["a site whose only page is blank", () => start({ url: serve({ "/": html() }).url })],
];

const reportOf = async (id) => settled(id).then(() => api(`/api/crawls/${id}/findings`));

test.each(CRAWLS)("%s has no score, and no interface calls it healthy", async (_, begin) => {
  const id = await begin();
  const { scores, passed } = await reportOf(id);
  expect(new Set([scores.overall, ...Object.values(scores.areas)])).toEqual(new Set([null]));
  expect(passed).not.toContain("title-missing");
  expect(passed).not.toContain("robots-blocked-resource");

  const { call } = await mcp(OWNER_TOKEN);
  const texts = {
    report: await exported(id, "html"),
    cli: auditLines((await settled(id)).audit).join("\n"),
    get_findings: JSON.stringify(await call("get_findings", { crawl: id })),
    get_crawl: JSON.stringify(await call("get_crawl", { crawl: id })),
  };
  for (const [name, text] of Object.entries(texts)) {
    expect.soft(text.includes("No page could be judged"), name).toBe(true);
    expect.soft(/No problem found|No rule failed/.test(text), name).toBe(false);
  }
});

test("a crawl that fetched no URL passes no rule", async () => {
  expect((await reportOf(await cancelledAtOnce())).passed).toEqual([]);
});

test("a list of dead URLs is still judged by its answers, but not by links or markup", async () => {
  const { findings, passed } = await reportOf(await deadList());
  expect(findings.find(({ rule }) => rule === "http-4xx").count).toBe(2);
  expect(passed).toContain("http-5xx");
  expect(passed.filter((id) => /^(url-|crawl-trap|robots-blocked|redirect-refresh)/.test(id))).toEqual([]);
});

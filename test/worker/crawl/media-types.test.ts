import { afterAll, beforeAll, expect, test } from "vitest";
import { POINTS } from "../../../src/audit/scores";
import { READERS } from "../../../src/engine/readers";
import { NO_SIGNALS } from "../../../src/model/signals";
import { readPage } from "../../../src/page/read";
import { api, crawl } from "../../support/api";
import { article, links, serve } from "../../support/sites";

// The files in these tests hold markup, so that this reader can give a page any text. It gives no signals.
const textReader = {
  accepts: (mediaType) => mediaType === "text/plain",
  read: async ({ url, body }) => ({
    page: { ...(await readPage({ url, contentType: "text/html", body })), signals: NO_SIGNALS },
  }),
};
beforeAll(() => void READERS.unshift(textReader));
afterAll(() => void READERS.shift());

const FILES = Array.from({ length: 12 }, (_, n) => `/notes_${n}.txt`);
const NOINDEX = '<meta name="robots" content="noindex">';
const textFile = (body, headers = {}) => ({
  body,
  headers: { "content-type": "Text/Plain; charset=utf-8", ...headers },
});

async function audit({ files = FILES, file = (path) => textFile(path), head = "" } = {}) {
  const site = serve({
    "/": article("home", links("/about-the-shop", ...files), head),
    "/about-the-shop": article("shop", links("/"), head),
    ...Object.fromEntries(files.map((path) => [path, file(path)])),
  });
  const { id } = await crawl(site, { documents: true, mute: ["slow-response"] });
  const report = await api(`/api/crawls/${id}/findings`);
  const summary = (await api(`/api/crawls/${id}`)).summary;
  expect(summary.fetchedPages).toBe(2 + files.length);
  expect(report.notMeasured.filter(({ reason }) => reason.includes("Sitewalk failed"))).toEqual([]);
  return { ...report, id, summary, site, finding: (id) => report.findings.find(({ rule }) => rule === id) };
}

test("text files get no HTML findings, and do not make a fault in the HTML look rare", async () => {
  const [without, withFiles] = [await audit({ files: [] }), await audit()];
  const counts = ({ findings }) => findings.map(({ rule, count }) => `${rule} ${count}`).sort();
  expect(withFiles.finding("description-missing")).toMatchObject({ count: 2, impact: POINTS.medium });
  expect(counts(withFiles)).toEqual(counts(without));
  expect(withFiles.pageTypes).toEqual(without.pageTypes);
});

test("rules for every media type judge text files, whose noindex does not count for the site", async () => {
  const { finding } = await audit({ file: (path) => textFile(path + links("/gone"), { "x-robots-tag": "noindex" }) });
  expect([finding("noindex").count, finding("link-broken-internal").count]).toEqual([FILES.length, FILES.length]);
  expect(finding("noindex-sitewide")).toBeUndefined();
});

test("a staging site is wholly noindex although its text files have no meta tag", async () => {
  const { summary, finding } = await audit({ head: NOINDEX });
  expect([summary.whollyNoindex, finding("noindex-sitewide").severity]).toEqual([true, "critical"]);
});

test("an HTML page is never the duplicate of its text version", async () => {
  const { id, site, finding } = await audit({ files: ["/s.txt"], file: () => textFile(article("shop", links("/"))) });
  const { pages } = await api(`/api/crawls/${id}/export?format=json&all=true`);
  const copies = pages.filter((page) => page.isDuplicate).map(({ url, duplicateOf }) => [url, duplicateOf]);
  expect(copies).toEqual([[`${site.origin}/s.txt`, `${site.origin}/about-the-shop`]]);
  expect(finding("content-duplicate")).toBeUndefined();
});

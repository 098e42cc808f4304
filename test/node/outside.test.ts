// The commands that take a user's files. Each starts its own workerd, as it does for a user without a server.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { crawlId, scratch, sitewalk } from "../support/local";
import { html, serveSite } from "../support/server";

const page = (title, body) => `<title>${title}</title><main><h1>${title}</h1><p>${body}</p></main>`;
const PAGES = {
  "/": page("Home", '<a href="/green-tea/">Shop</a> <a href="/brewing/">Guide</a> <a href="/sale">Sale</a>'),
  "/green-tea/": page("Green tea", "Our leaves come from three gardens."),
  "/brewing/": page("Brewing", "Boil the water. Let it cool before you pour it on green tea. Wait two minutes."),
};

let [site, id] = [];
const cwd = scratch();
const run = (...args) => sitewalk(args, { cwd });
const write = (name, content) => writeFileSync(join(cwd, name), content);
const rowsOf = (csv) => parse(csv, { bom: true, columns: true });

beforeAll(async () => {
  site = await serveSite(({ url }) => {
    const { pathname } = new URL(url);
    if (pathname === "/index.asp") return new Response(null, { status: 301, headers: { location: "/" } });
    return PAGES[pathname] ? html(PAGES[pathname]) : new Response("", { status: 404 });
  });
  id = crawlId((await run("crawl", site.origin, "--delay", "0", "--format", "txt")).stderr);
});
afterAll(() => site.close());

test("attach takes an export and a log, ranks the fixes, and changes nothing if one file is unusable", async () => {
  write("Pages.csv", `Top pages,Clicks,Impressions,CTR,Position\n${site.origin}/sale,"1,200","12,000",10%,2.5\n`);
  const hit = '203.0.113.9 - - [02/Jan/2027:01:06:16 +0000] "GET /sale HTTP/1.1" 404 5 "-" "Googlebot/2.1"\n';
  write("access.log.gz", gzipSync(hit.repeat(3)));
  const attached = await run("attach", id, "Pages.csv", "access.log.gz");
  expect(attached.stdout).toMatch(/^URLs that fail and still have traffic +1 .* traffic failing$/m);
  expect(attached.stdout).toMatch(/^ +1\. .*1,200 clicks at stake/m);

  expect((await run("table", id, "traffic", "failing")).stdout).toMatch(
    /^url +status +clicks +impressions +position +hits +googlebotHits +aiBotHits +wastedBotHits +inlinks\n/,
  );

  write("newer.csv", `Top pages,Clicks,Impressions,CTR,Position\n${site.origin}/sale,1,10,10%,2\n`);
  write("audit.pdf", "%PDF-1.7");
  const refused = await run("attach", id, "newer.csv", "audit.pdf");
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("audit.pdf is a PDF") });
  expect(rowsOf((await run("table", id, "traffic", "failing", "--format", "csv")).stdout)).toMatchObject([
    { url: `${site.origin}/sale`, status: "404", clicks: "1200", googlebotHits: "3" },
  ]);
});

test("migration writes a row for each row of the file, in its order and spelling", async () => {
  write("old.txt", "/shop/green-tea.html\r\n/index.asp\r\n/brewing/?utm_source=x\r\n/index.asp\r\n");
  const { stderr } = await run("migration", id, "old.txt", "-o", "verdicts.csv");
  expect(stderr).toContain("old.txt: 4 rows, of which 3 need a fix.");
  expect(rowsOf(readFileSync(join(cwd, "verdicts.csv")))).toMatchObject([
    { url: "/shop/green-tea.html", verdict: "dead", suggestion: `${site.origin}/green-tea/` },
    { url: "/index.asp", verdict: "goes to the home page", hops: "1", finalStatus: "200" },
    { url: "/brewing/?utm_source=x", verdict: "still live" },
    { url: "/index.asp", verdict: "goes to the home page" },
  ]);
});

test("opportunities gives the sentence to put the link in", async () => {
  expect(rowsOf((await run("opportunities", id, "/green-tea/", "-o", "-")).stdout)).toMatchObject([
    { url: `${site.origin}/brewing/`, sentence: "Let it cool before you pour it on green tea." },
  ]);
});

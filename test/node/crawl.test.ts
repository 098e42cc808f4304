import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../src/local/chromium";
import { PAGES } from "../../src/local/demo/pages";
import { demoSite } from "../../src/local/demo/site";
import { crawlId, scratch, sitewalk } from "../support/local";
import { html, serveSite } from "../support/server";

const shop = await serveSite(demoSite);
afterAll(shop.close);
const listed = PAGES.filter((page) => !page.noindex)
  .map((page) => shop.origin + page.path)
  .sort();
const linesOf = (text) => text.trim().split("\n");

async function site(handler) {
  const server = await serveSite(
    (request) => handler(new URL(request.url).pathname) ?? new Response("", { status: 404 }),
  );
  onTestFinished(server.close);
  return server;
}

describe("a default crawl", () => {
  const place = { cwd: scratch() };
  const folder = `127.0.0.1_${shop.port}`;
  const run = (...args) => sitewalk(args, place);
  let first: Awaited<ReturnType<typeof run>>;
  let id: string;
  beforeAll(async () => {
    first = await run(`127.0.0.1:${shop.port}`, "--delay", "0");
    id = crawlId(first.stderr);
  });

  test("writes three files into a folder named after the host, and says so", () => {
    expect(first).toMatchObject({ code: 0, stdout: "" });
    expect(first.stderr).toContain(`Wrote ${join(folder, "sitemap.xml")}`);
    expect(first.stderr).toContain(`Crawled ${PAGES.length} pages of ${shop.origin}/`);
    expect(readdirSync(join(place.cwd, folder)).sort()).toEqual(["crawl.json", "report.html", "sitemap.xml"]);
    const sitemap = readFileSync(join(place.cwd, folder, "sitemap.xml"), "utf8");
    expect([...sitemap.matchAll(/<loc>(.*?)</g)].map(([, url]) => url).sort()).toEqual(listed);
  });

  test("can be listed, shown, explained and exported later, with no fetch", async () => {
    const fetched = shop.requests.length;
    expect((await run("list")).stdout).toMatch(new RegExp(`${id} .* complete +${PAGES.length} `));
    expect(JSON.parse((await run("status", id, "--json")).stdout).summary.totalPages).toBe(listed.length);
    expect((await run("why", id, `${shop.origin}/terms`)).stdout).toContain(`→ ${shop.origin}/terms`);
    expect(linesOf((await run("export", id, "--format", "txt", "--all")).stdout)).toHaveLength(PAGES.length);
    expect(shop.requests).toHaveLength(fetched);
  });

  test("renders from its saved JSON as it exports", async () => {
    const rendered = await run("render", join(folder, "crawl.json"), "--format", "markdown");
    expect(rendered.stdout).toContain("Spring Sencha");
    expect(rendered.stdout).toBe((await run("export", id, "--format", "markdown")).stdout);
  });

  test.skipIf(!findChromium())("is printed as a PDF", async () => {
    expect((await run("export", id, "--format", "pdf")).stdout).toMatch(/^%PDF-/);
  });

  test("offers the HTML where there is no Chromium", async () => {
    const result = await sitewalk(["export", id, "-o", "r.pdf"], { ...place, env: { SITEWALK_CHROMIUM: "/none" } });
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/Chromium.*html/) });
  });

  test("is not overwritten by the next, which says what it cut off", async () => {
    const before = readFileSync(join(place.cwd, folder, "crawl.json"), "utf8");
    const { stderr } = await run(shop.origin, "--delay", "0", "--max-pages", "3");
    expect(stderr).toContain(`Wrote ${join(`${folder}-2`, "crawl.json")}`);
    expect(stderr).toMatch(/Cut off: \d+ URLs past the page limit; a higher --max-pages lifts it, up to your cap/);
    expect(readFileSync(join(place.cwd, folder, "crawl.json"), "utf8")).toBe(before);
  });

  test("can be deleted", async () => {
    expect((await run("delete", id)).code).toBe(0);
    expect(await run("export", id)).toMatchObject({ code: 2, stdout: "" });
  });
});

test("--fail-on sets the exit code after writing, and a second audit can mute the cause", async () => {
  const { origin } = await site((path) => (path === "/" ? html(`<h1>Home</h1><a href="/gone">Our range</a>`) : null));
  const place = { cwd: scratch() };
  const crawl = await sitewalk([origin, "--delay", "0", "--fail-on", "medium", "--format", "json"], place);
  expect(crawl.code).toBe(4);
  expect(crawl.stderr).toMatch(/Failed: 1 http-404\.[\s\S]*Fix first:\n {2}1\. /);
  expect(crawl.stderr).toContain("were not checked; --resources checks them.");
  const { summary, findings } = JSON.parse(crawl.stdout);
  const again = await sitewalk(["audit", summary.id, "--fail-on", "medium"], place);
  expect(again).toMatchObject({ code: 4, stdout: expect.stringContaining(findings[0].rule) });
  const mutes = findings.flatMap(({ rule }) => ["--mute", rule]);
  expect((await sitewalk(["audit", summary.id, "--fail-on", "medium", ...mutes], place)).code).toBe(0);
});

test("a list is fetched without following links, and its unusable lines are named", async () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "urls.csv"),
    `\ufeffURL;Clicks\r\n${shop.origin}/about;3\r\nnot a url;1\r\n127.0.0.1:${shop.port}/terms;2\r\n`,
  );
  const { stdout, stderr } = await sitewalk(["--list", "urls.csv", "--delay", "0", "--format", "txt"], { cwd });
  expect(linesOf(stdout)).toEqual([`${shop.origin}/about`, `${shop.origin}/terms`]);
  expect(stderr).toContain("Skipped line 3");
});

test("a site that is closed or gone ends in one sentence, code 3 and no files", async () => {
  const closed = await site((path) =>
    path === "/robots.txt" ? new Response("User-agent: *\nDisallow: /") : html("Hi"),
  );
  const place = { cwd: scratch() };
  const crawl = () => sitewalk([closed.origin, "--quiet", "--delay", "0"], place);
  expect(await crawl()).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/^sitewalk: .*robots\.txt.*--ignore-robots.*\n$/),
  });
  closed.close();
  expect(await crawl()).toMatchObject({ code: 3, stderr: expect.stringMatching(/^sitewalk: .*127\.0\.0\.1.*\n$/) });
  expect(readdirSync(place.cwd)).toEqual(["data"]);
});

test("a staging site that is wholly noindex still gets its data and its report", async () => {
  const { origin } = await site((path) =>
    path === "/" ? html(`<meta name="robots" content="noindex"><p>Soon</p>`) : null,
  );
  const cwd = scratch();
  const { code, stderr } = await sitewalk([origin, "--delay", "0", "-o", "out/"], { cwd });
  expect([code, stderr]).toEqual([0, expect.stringContaining("noindex")]);
  expect(readdirSync(join(cwd, "out"))).toEqual(expect.arrayContaining(["crawl.json", "report.html"]));
});

test("an option that only the server can judge is named by its flag", async () => {
  const { code, stderr } = await sitewalk([shop.origin, "--auth", "hunter2"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^sitewalk: .*--auth.*USER:PASSWORD.*\n$/)]);
});

test("page and probe answer without a data folder", async () => {
  const place = { cwd: scratch() };
  expect((await sitewalk(["page", `${shop.origin}/journal/how-to-brew`], place)).stdout).toMatch(
    /^# How to brew[\s\S]*\n## Weigh it once\n/,
  );
  expect(await sitewalk(["page", `${shop.origin}/none`], place)).toMatchObject({ code: 3, stdout: "" });
  expect((await sitewalk(["probe", shop.origin], place)).stdout).toMatch(
    new RegExp(`^sitemap +${listed.length} [^]*Recommended`, "m"),
  );
  expect(readdirSync(place.cwd)).toEqual([]);
});

test("the demo crawls its shop and ends with a link", async () => {
  const { code, stdout, stderr } = await sitewalk(["demo", "--format", "txt"]);
  expect([code, linesOf(stdout).length]).toEqual([0, listed.length]);
  expect(linesOf(stderr).at(-1)).toContain(`/crawls/${crawlId(stderr)}`);
});

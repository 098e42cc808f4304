import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch, sitewalk, start, until } from "../support/local";
import { html, serveSite } from "../support/server";

/** An English page that links to a German one, which `german` may hold up or replace. */
async function shop(german = () => {}) {
  const site = await serveSite(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/") return html('<html lang=en><p>Fresh tea<p class=ad>Buy it now<a href="/de/"></a>');
    if (pathname !== "/de/") return new Response(null, { status: 404 });
    return (await german()) ?? html("<html lang=de><p>Frischer Tee ist da");
  });
  onTestFinished(() => site.close());
  return site;
}

const commandAfter = (label, stderr) =>
  new RegExp(`${label}: (.*)`)
    .exec(stderr)[1]
    .split(" && ")
    .map((line) => line.split(" ").slice(1));

test.each([
  ["To carry on", /^site,,,2,6,.*,whole,/m],
  ["To stop here and get what it has", /^site,,,1,2,.*,broken,/m],
])("after Ctrl-C, the command under “%s” gives the counts", async (label, row) => {
  let [isAsked, isHeld] = [false, true];
  const site = await shop(async () => {
    isAsked = true;
    await until(() => !isHeld);
  });
  const place = { cwd: scratch() };
  const running = start(["words", site.origin, "--delay", "0", "--drop", ".ad", "-o", "words.csv"], place);
  await Promise.all([until(() => isAsked), running.crawlStarted()]);
  const { stderr } = await running.stop("SIGINT");
  isHeld = false;
  for (const args of commandAfter(label, stderr)) expect((await sitewalk(args, place)).code).toBe(0);
  expect(readFileSync(join(place.cwd, "words.csv"), "utf8")).toMatch(row);
});

test("each language has its table, and --language chooses one for XLIFF", async () => {
  const site = await shop();
  const place = { cwd: scratch() };
  const args = ["words", site.origin, "--delay", "0", "--scan", "-f", "xliff2"];
  const both = await sitewalk([...args, "-o", "en.xlf"], place);
  expect(both.stdout).toMatch(/^en, 1 page .*^ {2}75–84% .*^de, 1 page .*^All 2 languages: 9 words/ms);
  expect(both.stderr).toContain("XLIFF 2.0 holds one language, which here is en");
  expect((await sitewalk([...args, "--language", "de"], place)).stdout).toMatch(/srcLang="de".*Frischer/s);
});

test("a count that broke off says so under its table, replaces no file and fails", async () => {
  const site = await shop(() => new Response(null, { status: 429, headers: { "retry-after": "3600" } }));
  const place = { cwd: scratch() };
  writeFileSync(join(place.cwd, "words.csv"), "the last quote");
  const { code, stdout } = await sitewalk(["words", site.origin, "--delay", "0", "-o", "words.csv"], place);
  expect(stdout).toMatch(/^Total .*\n\nThe crawl broke off/m);
  expect([code, readFileSync(join(place.cwd, "words.csv"), "utf8")]).toEqual([7, "the last quote"]);
});

import { execSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findChromium } from "../../src/local/chromium";
import { printPdf } from "../../src/local/printer";
import { audit, exportText, ORIGIN, page, source } from "../support/export-source";
import { CLI, scratch, sitewalk } from "../support/local";
import { serveSite } from "../support/server";

async function saved(pages = [page("/"), page("/a")]) {
  const cwd = scratch();
  writeFileSync(join(cwd, "crawl.json"), await exportText("json", source(pages, { audit: audit(), batch: 1000 })));
  const render = (...args) => sitewalk(["render", "crawl.json", ...args], { cwd });
  return { cwd, render, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test("the file's name gives the format, and no data folder is made", async () => {
  const { cwd, render, read } = await saved();
  for (const name of ["map.XML", "llms.txt", "deep/er/list.txt"]) expect((await render("-o", name)).code).toBe(0);
  expect(read("map.XML")).toContain(`<loc>${ORIGIN}/a</loc>`);
  expect(read("llms.txt")).toMatch(/^# /);
  expect(read("deep/er/list.txt")).toBe(`${ORIGIN}/\n${ORIGIN}/a\n`);
  expect(readdirSync(cwd).sort()).toEqual(["crawl.json", "deep", "llms.txt", "map.XML"]);
});

test("stdin is read, and --format alone writes to stdout", async () => {
  const { cwd, read } = await saved();
  const { stdout } = await sitewalk(["render", "-", "--format", "txt"], { cwd, input: read("crawl.json") });
  expect(stdout).toBe(`${ORIGIN}/\n${ORIGIN}/a\n`);
});

test("a replaced file keeps its mode and the link to it", async () => {
  const { cwd, render, read } = await saved();
  writeFileSync(join(cwd, "real.txt"), "old", { mode: 0o600 });
  symlinkSync("real.txt", join(cwd, "link.txt"));
  await render("-o", "link.txt");
  expect(read("real.txt")).toContain(ORIGIN);
  expect(lstatSync(join(cwd, "link.txt")).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, "real.txt")).mode & 0o777).toBe(0o600);
});

test.each([
  [["-o", "./crawl.json"], "is the input"],
  [["-o", "crawl.json/x.csv"], "Cannot write crawl.json/x.csv: not a directory"],
  [["-o", "notes.doc"], "add --format"],
  [["--format", "xls"], "choose from json"],
])("%j is refused in one sentence", async (args, sentence) => {
  const { cwd, render } = await saved();
  const { code, stderr } = await render(...args);
  expect([code, stderr.split("\n")]).toEqual([2, [expect.stringContaining(sentence), ""]]);
  expect(readdirSync(cwd)).toEqual(["crawl.json"]);
});

test("a missing file is named", async () => {
  expect(await sitewalk(["render", "nothing.json"])).toMatchObject({
    code: 2,
    stderr: "sitewalk: Cannot read nothing.json: no such file or directory.\n",
  });
});

test("a reader that leaves early is no failure", async () => {
  const { cwd } = await saved(Array.from({ length: 3000 }, (_, at) => page(`/p${at}`)));
  const line = `set -o pipefail; "${process.execPath}" "${CLI}" render crawl.json --format jsonl 2>errors | head -c 1`;
  expect(execSync(line, { cwd, shell: "bash", encoding: "utf8" })).toBe("{");
  expect(readFileSync(join(cwd, "errors"), "utf8")).toBe("");
});

test("without Chromium, a PDF is refused and the HTML offered", async () => {
  const { cwd } = await saved();
  const result = await sitewalk(["render", "crawl.json", "-o", "r.pdf"], { cwd, env: { SITEWALK_CHROMIUM: "/none" } });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/Chromium.*html/) });
  expect(readdirSync(cwd)).toEqual(["crawl.json"]);
});

test.skipIf(!findChromium())("a PDF is printed with scripts and the network off", async () => {
  const site = await serveSite(() => new Response(""));
  const html = `<title>Before</title><p>Text</p><img src="${site.origin}/i"><script>document.title = "After"</script>`;
  const pdf = (await printPdf([html])).toString("latin1");
  site.close();
  expect(pdf).toMatch(/^%PDF-/);
  expect(pdf).toContain("/Title (Before)");
  expect(site.requests).toEqual([]);
});

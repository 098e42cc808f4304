// The library, as a user gets it: packed, unpacked into another project, and imported by its name.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { crawlId, scratch, sitewalk, start, startServer, until } from "../support/local";
import { html, serveSite } from "../support/server";

const project = scratch();
const page = (name, more = "") => html(`<title>${name}</title><main><h1>${name}</h1><p>All about ${name}.</p>${more}`);
const PAGES = {
  "/": () => page("Home", '<a href="/a">A</a> <a href="/b">B</a>'),
  "/a": () => page("Apples"),
  "/b": () => page("Bees"),
};
const site = await serveSite(({ url }) => PAGES[new URL(url).pathname]?.() ?? new Response("", { status: 404 }));
const endless = await serveSite(({ url }) => page(url, `<a href="/${endless.requests.length}-more">Next</a>`));
afterAll(() => [site.close(), endless.close()]);

// npm would fetch the package's dependencies, so they are linked instead. Nothing else of this checkout is in reach.
beforeAll(() => {
  const installed = join(project, "node_modules/sitewalk");
  mkdirSync(installed, { recursive: true });
  // With a prepare script, npm would build again, and delete the files that other tests are running.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  const source = scratch();
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  for (const folder of manifest.files) execFileSync("cp", ["-R", folder, source]);
  const packed = execFileSync("npm", ["pack", "--silent"], { cwd: source, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", join(source, packed), "-C", installed, "--strip-components", "1"]);
  for (const name of Object.keys(manifest.dependencies))
    symlinkSync(realpathSync(`node_modules/${name}`), join(project, "node_modules", name));
});

function program(source) {
  const temporary = scratch();
  const file = join(project, `${crypto.randomUUID()}.mjs`);
  writeFileSync(file, source);
  return { file, temporary, options: { env: { ...process.env, SITEWALK_OUTBOUND: "loopback", TMPDIR: temporary } } };
}

async function run(source) {
  const { file, temporary, options } = program(source);
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [file], options);
  expect([stderr, readdirSync(temporary)]).toEqual(["", []]);
  return stdout;
}

const IMPORT = 'import { crawl, read, SitewalkError } from "sitewalk";';
const example = /```js\n(import \{ crawl.*?)```/s.exec(readFileSync("README.md", "utf8"))[1];

test("the README's example runs, and leaves nothing behind", async () => {
  expect(example.trim().split("\n").length).toBeLessThanOrEqual(10);
  const output = await run(example.replaceAll("https://docs.example.com", site.origin));
  for (const text of [`${site.origin}/a Apples`, "All about Bees.", "whole", "# Hello"]) expect(output).toContain(text);
});

test("its types accept the example, and refuse a wrong option or field", async () => {
  const wrong = `// @ts-expect-error
    crawl("example.com", { maxPages: "many" });
    // @ts-expect-error
    page.pageRank;`;
  writeFileSync(join(project, "example.mts"), `${example}\n${wrong}`);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "example.mts"];
  const result = await promisify(execFile)(resolve("node_modules/.bin/tsc"), flags, { cwd: project }).catch((it) => it);
  expect([result.stdout, result.code]).toEqual(["", undefined]);
});

test("read gives what a crawl gives for the same HTML, also from bytes", async () => {
  const output = await run(`${IMPORT}
    let crawled;
    for await (crawled of crawl("${site.origin}", { maxPages: 1 }));
    const bytes = new Uint8Array(await (await fetch(crawled.url)).arrayBuffer());
    const refusal = await read("<p>", { url: crawled.url, keep: ["p"] }).catch((error) => error.message);
    console.log(JSON.stringify([crawled, await read(bytes, { url: crawled.url }), refusal]));`);
  const [crawled, read, refusal] = JSON.parse(output);
  expect(crawled.links.internal).toHaveLength(2);
  expect(read).toEqual(crawled);
  expect(refusal).toContain('no option "keep"');
});

test("with data, leaving the loop cancels the crawl, and the command line finds its pages", async () => {
  const cwd = scratch();
  const id = await run(`${IMPORT}
    const pages = crawl("${endless.origin}", { data: "${cwd}/data" });
    for await (const page of pages) break;
    console.log(pages.id);`);
  const { stdout } = await sitewalk(["status", id.trim(), "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ state: "cancelled", summary: { startUrl: `${endless.origin}/` } });
});

test("it crawls on a server, and its errors have a code", async () => {
  const server = await startServer();
  const output = await run(`${IMPORT}
    const place = { server: "${server.url}", token: "${server.token}", delayMs: 0 };
    for await (const { title } of crawl("${site.origin}", place)) console.log(title);
    for (const [url, options] of [["${site.origin}/gone", place], ["${site.origin}", { maxPage: 1 }], ["ftp://a"]])
      try { for await (const page of crawl(url, options)); } catch (error) { console.log(error instanceof SitewalkError, error.code); }`);
  expect(output.trim().split("\n")).toEqual([
    "Home",
    "Apples",
    "Bees",
    "true unreachable",
    "true invalid",
    "true invalid",
  ]);
});

test("when the program is killed, the runtime ends and its folder goes", async () => {
  const { file, temporary, options } = program(
    `${IMPORT} for await (const page of crawl("${endless.origin}")) console.log(1);`,
  );
  const child = spawn(process.execPath, [file], options);
  await once(child.stdout, "data");
  expect(readdirSync(temporary)).toHaveLength(1);
  child.kill("SIGKILL");
  await until(() => readdirSync(temporary).length === 0);
  await expect.poll(() => execFileSync("ps", ["-eo", "args"], { encoding: "utf8" })).not.toContain(temporary);
});

test("--stream prints pages as lines, and a closed pipe ends the crawl", async () => {
  const cwd = scratch();
  const { code, stdout, stderr } = await sitewalk([site.origin, "--stream", "--delay", "0"], { cwd });
  const titles = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).title);
  expect([code, titles]).toEqual([0, ["Home", "Apples", "Bees"]]);
  expect((await sitewalk(["export", crawlId(stderr), "--stream"], { cwd })).stdout).toBe(stdout);

  const command = start([endless.origin, "--stream"], { cwd });
  await once(command.child.stdout, "data");
  command.child.stdout.destroy();
  expect((await command.done).stderr).toContain("cancelled");
});

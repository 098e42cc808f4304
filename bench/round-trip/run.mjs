// Builds the pages in source/ with real site generators, crawls each site, and counts the blocks that come back.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { run, scratch, sitewalk } from "../sitewalk.mjs";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const USAGE = "Usage: npm run bench:round-trip -- [GENERATOR...] [--reuse] [--verbose] [--cli FILE]";
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { reuse: { type: "boolean" }, verbose: { type: "boolean" }, cli: { type: "string" } },
});

if (!existsSync(join(HERE, "node_modules/defuddle"))) {
  execFileSync("npm", ["install", "--no-package-lock", "--ignore-scripts", "--prefix", HERE], {
    cwd: HERE,
    stdio: ["ignore", 2, 2],
  });
}
const { GENERATORS } = await import("./generators.mjs");
const { sourcePages, write } = await import("./markdown.mjs");
const { PEERS } = await import("./peers.mjs");
const { compare } = await import("./score.mjs");
if (positionals.some((name) => !Object.hasOwn(GENERATORS, name))) {
  console.error(`${USAGE}\nThe generators are ${Object.keys(GENERATORS).join(", ")}.`);
  process.exit(2);
}
// The pages name other hosts, and defuddle can ask some of them for more.
globalThis.fetch = () => Promise.reject(new Error("The benchmark is offline."));

/** Returns the folder of the built site. It lies beside node_modules, where the generators find their packages. */
function build(name, { dialect, files, command: [program, ...args] }, pages) {
  const folder = join(HERE, "dist", name);
  if (values.reuse && existsSync(join(folder, "out/index.html"))) return join(folder, "out");
  rmSync(folder, { recursive: true, force: true });
  for (const [file, text] of Object.entries(
    files(pages.map((page) => ({ ...page, body: write(page.tree, dialect) }))),
  )) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  const PATH = join(HERE, "node_modules/.bin") + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, ASTRO_TELEMETRY_DISABLED: "1", NO_UPDATE_NOTIFIER: "1" };
  try {
    execFileSync(program, args, { cwd: folder, env, stdio: "pipe", encoding: "utf8" });
  } catch (error) {
    throw new Error(
      error.code === "ENOENT"
        ? `${name} needs the program "${program}" on the PATH.`
        : `${error.message}\n${error.stdout}`,
    );
  }
  return join(folder, "out");
}

function htmlAt(folder, url) {
  const path = join(folder, new URL(url, "http://site").pathname);
  const file = path.endsWith(".html") ? path : join(path, "index.html");
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

async function crawl(folder) {
  const server = createServer((request, response) => {
    const html = htmlAt(folder, request.url);
    response.writeHead(html ? 200 : 404, { "Content-Type": "text/html; charset=utf-8" }).end(html);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    const args = ["crawl", `http://127.0.0.1:${server.address().port}/`, "--format", "json", "--data", scratch()];
    const { stdout } = await (values.cli ? run(process.execPath, [values.cli, ...args]) : sitewalk(...args));
    return JSON.parse(stdout).pages;
  } finally {
    server.close();
  }
}

const extractors = ["Sitewalk", ...Object.keys(PEERS)];
console.log(`| Generator | Blocks | ${extractors.join(" | ")} |\n|---|---|${"---|".repeat(extractors.length)}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(GENERATORS)) {
  const pages = sourcePages(GENERATORS[name].lacks);
  const folder = build(name, GENERATORS[name], pages);
  const crawled = await crawl(folder);
  const cells = [];
  let all = 0;
  for (const extractor of extractors) {
    const results = [];
    for (const page of pages) {
      const found = crawled.find(({ url }) => new RegExp(`/${page.name}(/|\\.html)$`).test(url));
      if (!found) throw new Error(`The crawl of ${name} did not reach the page "${page.name}".`);
      const markdown =
        extractor === "Sitewalk" ? found.content : await PEERS[extractor](htmlAt(folder, found.url), found.url);
      writeFileSync(join(folder, "..", `${page.name}.${extractor}.txt`), markdown);
      results.push(compare(page.tree, markdown));
    }
    const [lost, extra] = [results.flatMap((each) => each.lost), results.flatMap((each) => each.extra)];
    all = results.reduce((sum, { blocks }) => sum + blocks, 0);
    cells.push(`${(100 - (100 * lost.length) / all).toFixed(1)}% (+${extra.length})`);
    if (!values.verbose) continue;
    for (const [sign, blocks] of [
      ["-", lost],
      ["+", extra],
    ]) {
      for (const { path, type, content } of blocks)
        console.error(`${name} ${extractor} ${sign} ${path}${type} ${JSON.stringify(content)}`);
    }
  }
  console.log(`| ${name} | ${all} | ${cells.join(" | ")} |`);
}

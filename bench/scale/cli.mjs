// The command line, through a running server: from a command's start to its first output, and to its exit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "../sitewalk.mjs";
import { exportsOf } from "./formats.mjs";
import { CANCELLED } from "./table.mjs";
import { trafficCsv } from "./traffic.mjs";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** With `cancels`, stdout is closed at its first bytes, as `head` would. */
const command =
  ({ url, token }, args, { cancels = false } = {}) =>
  async (answered) => {
    const cwd = scratch();
    const env = { HOME: cwd, SITEWALK_SERVER: url, SITEWALK_TOKEN: token };
    const child = spawn(process.execPath, [CLI, ...args], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    let said = "";
    child.stdout.on("data", () => {
      answered();
      if (cancels) child.stdout.destroy();
    });
    child.stderr.on("data", (text) => {
      if (!cancels) answered();
      said += text;
    });
    const [code] = await once(child, "close");
    if (code !== 0) throw new Error(`Exit code ${code}: ${said.slice(-250)}`);
    if (cancels) return CANCELLED;
  };

export async function timeCli(time, server, { id, later, scan, project, startUrl, rule, query }) {
  const run = (feature, ...args) => time(feature, command(server, args));
  await run("Status", "status", id);
  await run("Why", "why", id, startUrl);
  await run("List of crawls", "list");
  await run("List of projects", "project", "list");
  await run("A project's history or health", "project", "history", project);
  if (scan) await run("Word counts", "words", "--crawl", scan);
  await run("Search, building the index", "search", id, "index");
  await run("Search", "search", id, query);
  await run("Compare", "compare", id, later);
  await run("Search for a phrase, building its index", "search", id, `"${query}"`);
  await run("Table of pages, filtered and sorted", "table", id, "pages", "depth>1", "--sort", "inlinks", "--desc");
  await run("Table of links", "table", id, "links");
  await run("Table of links, the broken ones", "table", id, "links", "broken");
  await run("Table of cases, one rule's", "table", id, "cases", `rule=${rule}`);
  for (const format of ["jsonl", "chunks"])
    await run(`Export \`${format}\` since an earlier crawl`, "export", later, "--format", format, "--since", id);
  for (const { feature, format, fileName, crawl } of exportsOf({ id, scan })) {
    // A split sitemap cannot go to stdout.
    if (format === "sitemap") await run(feature, "export", crawl, "--output", fileName);
    else await time(feature, command(server, ["export", crawl, "--format", format], { cancels: true }));
  }
  const file = join(scratch(), "traffic.csv");
  writeFileSync(file, await trafficCsv(server, id));
  await run("Attach a CSV file", "attach", id, file);
  await run("Table of traffic", "table", id, "traffic", "--sort", "clicks", "--desc");
  await run("Audit again", "audit", id);
  await run("Delete", "delete", id);
}

// Crawls a site of any size inside the 128 MB limit, then times every feature through each interface that offers it.
// Usage: npm run bench:scale -- [PAGES or FOLDER] [--words] [--data DIR] [--only HTTP,CLI,...]
// With --data the crawls are kept, and a later run on that folder times the features without crawling again.
import { spawnSync } from "node:child_process";
import { constants, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { largeSite } from "./large-site.mjs";
import { timeCli } from "./scale/cli.mjs";
import { timeCrawller } from "./scale/crawller.mjs";
import { crawlSite } from "./scale/crawls.mjs";
import { timeFirecrawl } from "./scale/firecrawl.mjs";
import { timeHttp } from "./scale/http.mjs";
import { timeMcp } from "./scale/mcp.mjs";
import { fail, printTable, timerFor } from "./scale/table.mjs";
import { timeUi } from "./scale/ui.mjs";
import { folderSite, serve } from "./sites.mjs";
import { scratch, startServer } from "./sitewalk.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { words: { type: "boolean" }, data: { type: "string" }, only: { type: "string" } },
});
const [subject = "100000"] = positionals;
const isGenerated = /^\d+$/.test(subject);
const data = values.data ?? scratch();
const record = join(data, "bench-crawls.json");
const earlier = existsSync(record) ? JSON.parse(readFileSync(record, "utf8")) : null;
const port = earlier ? Number(new URL(earlier.startUrl).port) : 0;
const site = await serve(isGenerated ? largeSite(Number(subject)) : folderSite(subject), port);

async function withServer(folder, work) {
  const server = await startServer(folder);
  try {
    return await work(server);
  } finally {
    server.child.kill();
    await server.ended;
  }
}

/** Searches, audits and deletions leave their mark, which must not spare the next interface any work. */
async function withCopy(folder, work) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true, mode: constants.COPYFILE_FICLONE });
  // Otherwise the first commit would wait for the whole copy to reach the disk.
  spawnSync("sync");
  await withServer(copy, work).finally(() => rmSync(copy, { recursive: true }));
}

const crawls = earlier ?? (await withServer(data, (server) => crawlSite(server, site.origin, values.words)));
writeFileSync(record, JSON.stringify(crawls));
const query = isGenerated ? "cebaba dibaba" : "iterator trait";

for (const [name, timeAll, open] of [
  ["HTTP", timeHttp, withCopy],
  ["CLI", timeCli, withCopy],
  ["MCP", timeMcp, withCopy],
  ["UI", timeUi, withCopy],
  ["Firecrawl", timeFirecrawl, withServer],
  ["crawller.dev", timeCrawller, withServer],
]) {
  if (values.only && !values.only.split(",").includes(name)) continue;
  console.error(`Timing ${name}`);
  await open(data, async (server) => {
    // The first read loads the URL table. HTTP times that, and the others start after it.
    if (name !== "HTTP") await server.api(`/api/crawls/${crawls.id}/pages`);
    await timeAll(timerFor(name), server, { ...crawls, query });
  }).catch((error) => fail(`${name} stopped early`, error));
}

site.close();
printTable();

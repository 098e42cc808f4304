// Attaches generated nginx logs of rising size, and prints the command's peak memory for each.
// Usage: node bench/tables/log.mjs [MEGABYTES...]
import { createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { largeSite } from "../large-site.mjs";
import { finished } from "../scale/crawls.mjs";
import { send } from "../scale/request.mjs";
import { serve } from "../sites.mjs";
import { run, scratch, startServer } from "../sitewalk.mjs";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("Peak",process.resourceUsage().maxRSS))';
const AGENTS = [
  "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
  "Googlebot/2.1",
  "GPTBot/1.2",
];
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 300, 1000];

const site = await serve(largeSite(200));
const server = await startServer(scratch());
const { id } = await server.api("/api/crawls", { url: site.origin, maxPages: 0, delayMs: 0 });
await finished(server, id);
const urls = (await (await send(server, `/api/crawls/${id}/export?format=txt`)).text()).trim().split("\n");
const paths = urls.map((url) => new URL(url).pathname);

/** One request in four is for a URL that never comes again, which is the hard case for memory. */
function line(n) {
  const path = n % 4 ? paths[n % paths.length] : `/search?q=${n}`;
  return `10.${n % 251}.${n % 241}.7 - - [01/Mar/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" 200 512 "-" "${AGENTS[n % 3]}"\n`;
}

console.log("| Log (MB) | Lines | Hits stored | Peak memory (MB) | Time (s) |\n|--:|--:|--:|--:|--:|");
for (const megabytes of sizes) {
  const log = join(scratch(), "access.log");
  let lines = 0;
  await pipeline(function* () {
    for (let bytes = 0; bytes < megabytes * 1e6; ) {
      const piece = Array.from({ length: 1000 }, () => line(lines++)).join("");
      bytes += piece.length;
      yield piece;
    }
  }, createWriteStream(log));
  const args = [CLI, "attach", id, log, "--server", server.url];
  const { stderr, seconds } = await run("env", [
    `SITEWALK_TOKEN=${server.token}`,
    process.execPath,
    "--import",
    PRINT_PEAK,
    ...args,
  ]);
  rmSync(log);
  const table = await (await send(server, `/api/crawls/${id}/export?format=jsonl&table=traffic&columns=hits`)).text();
  const hits = table
    .trim()
    .split("\n")
    .reduce((sum, row) => sum + JSON.parse(row).hits, 0);
  const peak = Math.round(/Peak (\d+)/.exec(stderr)[1] / 1024);
  console.log(`| ${[megabytes, lines, hits, peak, seconds.toFixed(1)].join(" | ")} |`);
  if (hits !== lines) process.exitCode = 1;
}
site.close();
server.child.kill();

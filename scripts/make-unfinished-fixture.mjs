// Makes test/fixtures/unfinished-N.zip: a data folder with one crawl that its page limit cut off, and one that was
// paused midway. Run it with the CLI of the release that wrote format N.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ORIGIN, serveUnfinishedSite } from "../test/support/unfinished-site.mjs";
import { zipDataFolder } from "./zip-data-folder.mjs";

const [cli, target] = process.argv.slice(2);
if (!target) throw new Error("Usage: node scripts/make-unfinished-fixture.mjs CLI test/fixtures/unfinished-N.zip");

const site = await serveUnfinishedSite();
const folder = mkdtempSync(join(tmpdir(), "sitewalk-fixture-"));

function startCrawl(...args) {
  const child = spawn(process.execPath, [cli, ORIGIN, "--delay", "0", "--format", "txt", ...args], {
    env: { PATH: process.env.PATH, SITEWALK_DATA: folder, SITEWALK_OUTBOUND: "loopback" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  return { child, id: once(child, "close").then(() => /^Crawl (\S+)$/m.exec(messages)[1]) };
}

try {
  const cutOff = await startCrawl("--max-pages", "12").id;
  const running = startCrawl();
  await new Promise((resolve) => {
    site.isHeld = (path) => {
      if (path === "/tree-20/fruit") resolve();
      return path === "/tree-20/fruit";
    };
  });
  // Long enough for the pages before the held one to be stored.
  await setTimeout(4000);
  running.child.kill("SIGINT");
  zipDataFolder(folder, { cutOff, paused: await running.id }, target);
} finally {
  site.close();
  rmSync(folder, { recursive: true });
}

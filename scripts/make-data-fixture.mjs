// Makes test/fixtures/data-N.zip: a data folder as the built CLI writes it, and what it held.
// Add one for each release that changes the stored format, and never replace one that was released.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { zipDataFolder } from "./zip-data-folder.mjs";

const target = process.argv[2];
if (!target) throw new Error("Usage: node scripts/make-data-fixture.mjs test/fixtures/data-N.zip");

const page = (title, body, head = "") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>${head}<main><h1>${title}</h1>${body}</main>`;
// Only long values are stored compressed, so one page has a long text and many links.
const harvests = Array.from({ length: 30 }, (_, at) => `<p><a href="/">The harvest of ${1990 + at}</a> was good.</p>`);
const pages = {
  "/": page(
    "Orchard",
    `<p>We grow fruit on a hill.</p>${["apples", "pears", "old", "gone"].map((it) => `<a href="/${it}">${it}</a> `).join("")}`,
  ),
  "/apples": page(
    "Äpfel und りんご",
    `<p>Apples keep until <b>March</b> in a cold cellar.</p><ul><li>Boskoop</ul>${harvests.join("")}`,
  ),
  "/pears": page("Pears", "<p>Pears are picked hard, and ripen indoors.</p>"),
};
const site = createServer((request, response) => {
  const body = pages[request.url];
  const etag = `"size-${body?.length}"`;
  if (request.url === "/old") response.writeHead(301, { location: "/apples" }).end();
  else if (!body) response.writeHead(404).end();
  else if (request.headers["if-none-match"] === etag) response.writeHead(304).end();
  else response.writeHead(200, { "content-type": "text/html", etag }).end(body);
});
await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));

const folder = mkdtempSync(join(tmpdir(), "sitewalk-fixture-"));
const env = { PATH: process.env.PATH, SITEWALK_DATA: folder, SITEWALK_OUTBOUND: "loopback" };
const sitewalk = async (...args) =>
  (await promisify(execFile)(process.execPath, ["dist/cli.js", ...args], { env })).stdout;
const json = async (...args) => JSON.parse(await sitewalk(...args, "--json"));
const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));

try {
  const token = (await sitewalk("user", "add", "guest", "--page-cap", "7")).trim();
  const settings = ["--name", "orchard", "--every", "week", "--time-zone", "Europe/Berlin", "--keep-runs", "2"];
  await sitewalk(
    "project",
    "add",
    `http://127.0.0.1:${site.address().port}/`,
    ...settings,
    "--delay",
    "0",
    "--header",
    "x-key: k",
  );
  // The first run is cleaned up, and the others live on its texts.
  for (const _ of [1, 2]) await sitewalk("project", "run", "orchard");
  pages["/pears"] = pages["/pears"].replace("<main>", '<meta name="robots" content="noindex"><main>');
  await sitewalk("project", "run", "orchard");
  await sitewalk("project", "set", "orchard", "--keep-runs", "10");
  const scan = JSON.parse(await sitewalk("project", "run", "orchard", "--words", "scan", "--format", "json")).summary
    .id;

  const runs = await json("project", "history", "orchard");
  const exported = JSON.parse(await sitewalk("export", runs[0].id, "--all"));
  const facts = ["url", "status", "title", "depth", "noindex", "wordCount", "priority", "inlinks", "content"];
  const expected = {
    token,
    scan,
    runs,
    project: await json("project", "show", "orchard"),
    alerts: await json("project", "alerts"),
    pages: exported.pages.map((it) => pick(it, facts)),
    otherUrls: exported.otherUrls.map((it) => pick(it, ["url", "status", "reason"])),
    findings: exported.findings.map((it) => pick(it, ["rule", "count", "evidence"])),
  };
  zipDataFolder(folder, expected, target);
} finally {
  site.close().closeAllConnections();
  rmSync(folder, { recursive: true });
}

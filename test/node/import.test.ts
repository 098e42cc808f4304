import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGzip, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { scratch, sitewalk, startServer } from "../support/local";

const HEADER = { format: "sitewalk-bundle", version: 1, startUrl: "https://shop.test/", crawledAt: "2026", pages: 1 };
const START = `${JSON.stringify(HEADER)}\n{"url":"https://shop.test/","text":"`;

/** Makes a command print its peak memory, in MB, as it ends. */
const MEASURED = {
  NODE_OPTIONS:
    "--import=data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS>>10))",
};
const peakOf = ({ stderr }) => Number(/peak (\d+)/.exec(stderr)[1]);

let server: Awaited<ReturnType<typeof startServer>>;
/** A bundle of under 1 MB whose one page is a line of 400 MB. */
let bomb: Buffer;
beforeAll(async () => {
  server = await startServer();
  const pieces = [START, ...Array(400).fill(Buffer.alloc(1_000_000, "a"))];
  bomb = await buffer(Readable.from(pieces).pipe(createGzip()));
});

async function send(body) {
  const headers = { authorization: `Bearer ${server.token}` };
  return (await fetch(`${server.url}/api/imports`, { method: "POST", headers, body })).status;
}

/** The peak memory of the server's runtime, in MB. The Worker's own limit does not see what a stream has buffered. */
function runtimePeak() {
  const { pid } = server.child;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
  return Math.max(...children.map((id) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] >> 10));
}

test("the server refuses a huge line in a small gzip, eight at once", async () => {
  expect(await Promise.all(Array(8).fill(bomb).map(send))).toEqual(Array(8).fill(413));
  if (process.platform === "linux") expect(runtimePeak()).toBeLessThan(350);
});

test("the server takes eight bundles of the longest pages at once", async () => {
  const pages = [1, 2, 3].map((n) => ({ url: `https://shop.test/${n}`, text: `€ ${"word ".repeat(700_000)}` }));
  const bundle = gzipSync([{ ...HEADER, pages: 3 }, ...pages].map((line) => JSON.stringify(line)).join("\n"));
  expect(await Promise.all(Array(8).fill(bundle).map(send))).toEqual(Array(8).fill(201));
});

test("the command refuses that gzip in bounded memory", async () => {
  const result = await sitewalk(["import", "-"], { cwd: server.cwd, env: MEASURED, input: bomb });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("has a line of more than") });
  expect(peakOf(result)).toBeLessThan(200);
});

test("a saved export that is too large is refused in bounded memory", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "crawl.json"), '{"summary":"');
  // A sparse file takes no room on the disk.
  truncateSync(join(cwd, "crawl.json"), 800_000_000);
  const result = await sitewalk(["render", "crawl.json", "-o", "pages.csv"], { cwd, env: MEASURED });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("too large") });
  expect(peakOf(result)).toBeLessThan(250);
});

test("a bundle that a browser has unpacked is imported by the command and by the route", async () => {
  const text = `${START}Teapots"}\n`;
  expect(await sitewalk(["import", "-"], { cwd: server.cwd, input: text })).toMatchObject({ code: 0 });
  expect(await send(text)).toBe(201);
});

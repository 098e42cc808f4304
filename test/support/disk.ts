import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { constants, inflateSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { html, serveSite } from "./server";

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

const ZLIB_HEADER = Buffer.from([0x78, 0x01]);

/** Long text is stored compressed. This inflates the start of each such value, wherever in the bytes it has been left. */
function hasCompressed(bytes, text) {
  for (let at = bytes.indexOf(ZLIB_HEADER); at >= 0; at = bytes.indexOf(ZLIB_HEADER, at + 1)) {
    try {
      if (inflateSync(bytes.subarray(at, at + 300), { finishFlush: constants.Z_SYNC_FLUSH }).includes(text))
        return true;
    } catch {
      // These two bytes were not the start of a value.
    }
  }
  return false;
}

/** The files under a folder whose bytes hold a text, plain or compressed. */
export const filesWith = (folder, text) =>
  filesIn(folder).filter((path) => {
    try {
      const bytes = readFileSync(path);
      return bytes.includes(text) || hasCompressed(bytes, text);
    } catch {
      // A server may have removed it just now.
      return false;
    }
  });

export const bytesIn = (folder) =>
  filesIn(folder).reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);

/** Runs a statement on a data folder's database, in a process of its own so that the file is closed afterwards. */
export function runSql(folder, sql) {
  const file = filesIn(join(folder, "state", "D1Database")).find((path) => /[0-9a-f]{64}\.sqlite$/.test(path));
  const program = `new (require("libsql"))(process.argv[1]).prepare(process.argv[2]).raw().all().join()`;
  return spawnSync(process.execPath, ["-p", program, file, sql], { encoding: "utf8" }).stdout.trim();
}

export const integrityOf = (folder) => runSql(folder, "PRAGMA integrity_check");

/** Text that does not compress below 150 bytes, so that a test can fill a disk. */
const noise = (seed) => createHash("shake256", { outputLength: 150 }).update(seed).digest("base64url");

/** A site whose every title and paragraph holds `word`. Requests past `hold` wait for `open()`. */
export async function wordySite(word, { pages = 30, paragraphs = 20, hold = Number.POSITIVE_INFINITY } = {}) {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  const menu = Array.from({ length: pages - 1 }, (_, at) => `<a href="/p${at}">Page ${at}</a>`).join(" ");
  const server = await serveSite(async ({ url }) => {
    if (server.requests.length > hold) await opened;
    const { pathname } = new URL(url);
    if (!/^\/(p\d+)?$/.test(pathname)) return new Response("", { status: 404 });
    const text = Array.from(
      { length: paragraphs },
      (_, at) => `<p>Paragraph ${at} of ${pathname} is about ${word}, and then ${noise(word + pathname + at)}.</p>`,
    );
    return html(`<title>${word} ${pathname}</title><main>${text.join("")}${pathname === "/" ? menu : ""}</main>`);
  });
  onTestFinished(server.close);
  return { ...server, open, isHeld: () => server.requests.length > hold };
}

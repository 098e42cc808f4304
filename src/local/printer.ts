import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Problem } from "../model/problem";

/** The headless shells come first, since they start sooner. */
const NAMES = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "chrome.exe",
];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];
const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-pdf-header-footer",
];
// Chromium prints nothing if a flag turns scripts off, so a Content-Security-Policy before the document does that.
const PROLOGUE = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">`;

export function findChromium(): string | undefined {
  const { SITEWALK_CHROMIUM, PATH = "" } = process.env;
  const onPath = (name: string): string[] => PATH.split(delimiter).map((folder) => join(folder, name));
  const candidates = SITEWALK_CHROMIUM
    ? [SITEWALK_CHROMIUM, ...onPath(SITEWALK_CHROMIUM)]
    : [...NAMES.flatMap(onPath), ...INSTALLED];
  return candidates.find(existsSync);
}

/** Prints a self-contained page, with scripts and the network off. */
export async function printPdf(html: AsyncIterable<Uint8Array | string>): Promise<Buffer> {
  const chromium = findChromium();
  if (!chromium) {
    throw new Problem(
      "unsupported",
      "A PDF needs Chromium, which was not found. Install it or set SITEWALK_CHROMIUM, or export the same report as html.",
    );
  }
  const folder = await mkdtemp(join(tmpdir(), "sitewalk-pdf-"));
  const [page, pdf] = [join(folder, "report.html"), join(folder, "report.pdf")];
  try {
    await writeFile(page, PROLOGUE);
    await writeFile(page, html, { flag: "a" });
    const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const paths = [`--user-data-dir=${join(folder, "profile")}`, `--print-to-pdf=${pdf}`, pathToFileURL(page).href];
    return await promisify(execFile)(chromium, [...FLAGS, ...sandbox, ...paths], { timeout: 120_000 })
      .then(() => readFile(pdf))
      .catch((error) => {
        const cause = error.killed ? "it took over two minutes" : error.stderr?.trim().split("\n").at(-1) || error.code;
        throw new Problem("unavailable", `${chromium} printed no PDF (${cause}). Export the same report as html.`);
      });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

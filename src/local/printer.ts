import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Problem } from "../model/problem";
import { findChromium, offlineFlags } from "./chromium";

// Chromium prints nothing if a flag turns scripts off, so a Content-Security-Policy before the document does that.
const PROLOGUE = `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">`;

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
    const printing = ["--no-pdf-header-footer", `--print-to-pdf=${pdf}`, pathToFileURL(page).href];
    return await promisify(execFile)(chromium, [...offlineFlags(join(folder, "profile")), ...printing], {
      timeout: 120_000,
    })
      .then(() => readFile(pdf))
      .catch((error) => {
        const cause = error.killed ? "it took over two minutes" : error.stderr?.trim().split("\n").at(-1) || error.code;
        throw new Problem("unavailable", `${chromium} printed no PDF (${cause}). Export the same report as html.`);
      });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Imports modules of a checkout's src/page into Node, as one. */
export async function importSourceOf(checkout, ...modules) {
  const folder = mkdtempSync(join(tmpdir(), "sitewalk-"));
  const outfile = join(folder, "page.mjs");
  const contents = modules.map((name) => `export * from "./${name}";`).join("\n");
  const resolveDir = resolve(checkout, "src/page");
  await build({ stdin: { contents, resolveDir }, bundle: true, format: "esm", outfile });
  try {
    return await import(pathToFileURL(outfile));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const importSource = (...modules) =>
  importSourceOf(fileURLToPath(new URL("../..", import.meta.url)), ...modules);

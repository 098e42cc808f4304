// Builds dist/ui, the web UI's static assets.
import { copyFileSync, cpSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OUT = join(ROOT, "dist/ui");

/** The tags that load the entry, with the code that the views share asked for at once. */
function tagsOf(outputs) {
  const href = (path) => `/assets/${basename(path)}`;
  const [path] = Object.entries(outputs).find(([, output]) => output.entryPoint === "src/ui/main.tsx");
  const [style] = Object.entries(outputs).find(([, output]) => output.entryPoint === "src/ui/styles/index.css");
  const font = Object.keys(outputs).find((name) => /latin-wght.*\.woff2$/.test(name));
  const chunks = outputs[path].imports.filter(({ kind }) => kind === "import-statement").map((chunk) => chunk.path);
  return [
    `<link rel="stylesheet" href="${href(style)}">`,
    `<link rel="preload" as="font" crossorigin href="${href(font)}">`,
    `<script type="module" src="${href(path)}"></script>`,
    ...chunks.map((chunk) => `<link rel="modulepreload" href="${href(chunk)}">`),
  ].join("\n    ");
}

export async function buildUi() {
  rmSync(OUT, { recursive: true, force: true });
  cpSync(join(ROOT, "src/ui/static"), OUT, { recursive: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { main: "src/ui/main.tsx", style: "src/ui/styles/index.css" },
    outdir: join(OUT, "assets"),
    entryNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2023",
    tsconfig: "src/ui/tsconfig.json",
    // The plain builds need Node's Buffer.
    alias: { "csv-parse/sync": "csv-parse/browser/esm/sync", "csv-stringify/sync": "csv-stringify/browser/esm/sync" },
    loader: { ".woff2": "file" },
    metafile: true,
    logLevel: "warning",
  });
  const page = join(OUT, "index.html");
  writeFileSync(page, readFileSync(page, "utf8").replace("<!-- assets -->", tagsOf(metafile.outputs)));
  const licence = new URL(import.meta.resolve("@fontsource-variable/instrument-sans/LICENSE"));
  copyFileSync(licence, join(OUT, "assets/font-licence.txt"));
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) await buildUi();

// Builds dist/: the Worker's modules with a manifest of its bindings, the web UI, the CLI and the library.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildTypes } from "./build-types.mjs";
import { buildUi } from "./build-ui.mjs";
import { importSource } from "./import-source.mjs";
import { readWranglerConfig } from "./wrangler-config.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const wrangler = readWranglerConfig("wrangler.toml");
const shared = { bundle: true, format: "esm", splitting: true, minify: true, target: "es2023", logLevel: "warning" };

/** What a local run takes from wrangler.toml. The rest, such as `routes` or `[env.*]`, matters only on Cloudflare. */
function manifestOf(modules) {
  const { compatibility_date, compatibility_flags, d1_databases, durable_objects, assets, vars = {} } = wrangler;
  const { directory, binding, ...routing } = assets ?? {};
  return {
    modules,
    compatibilityDate: compatibility_date,
    compatibilityFlags: compatibility_flags,
    databases: d1_databases.map((database) => ({ binding: database.binding, name: database.database_name })),
    objects: durable_objects.bindings.map((object) => ({ binding: object.name, className: object.class_name })),
    assets: assets ? { directory: basename(directory), binding, routing } : null,
    // As text, so that `false` and `0` reach the Worker through the environment.
    variables: Object.fromEntries(Object.entries(vars).map(([name, value]) => [name, String(value)])),
  };
}

async function buildWorker() {
  const { metafile } = await build({
    ...shared,
    entryPoints: { index: wrangler.main },
    outdir: "dist/worker",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    alias: wrangler.alias,
    loader: { ".sql": "text", ".page.js": "text" },
    metafile: true,
  });
  // workerd takes the first module as the main one.
  const modules = new Set(["index.js", ...Object.keys(metafile.outputs).map((path) => basename(path))]);
  writeFileSync("dist/worker/manifest.json", JSON.stringify(manifestOf([...modules])));
}

/** The options as JSON Schema, so that the CLI has its flags without loading zod. */
async function optionsJsonSchema() {
  const contents = `import { toJSONSchema } from "zod";
    import { optionsSchema } from "./src/model/options";
    export default toJSONSchema(optionsSchema, { io: "input" }).properties;`;
  return (await importSource(contents)).default;
}

/** The local runtime's wrapper around workerd's built-in D1, which it imports as d1.js. */
function buildLocalD1() {
  return build({ ...shared, entryPoints: ["src/store/local-d1.ts"], outdir: "dist/local", external: ["d1.js"] });
}

async function buildCli() {
  await build({
    ...shared,
    entryPoints: {
      cli: "src/cli/main.ts",
      "sqlite-process": "src/local/sqlite/process.ts",
      library: "src/library/index.ts",
      "runtime-process": "src/library/runtime-process.ts",
    },
    outdir: "dist",
    chunkNames: "cli-[name]-[hash]",
    platform: "node",
    // Bundled CommonJS packages call require.
    banner: { js: 'import{createRequire as _require}from"node:module";const require=_require(import.meta.url);' },
    define: {
      VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
      OPTION_SCHEMAS: JSON.stringify(await optionsJsonSchema()),
    },
  });
}

rmSync("dist", { recursive: true, force: true });
await Promise.all([buildWorker(), buildUi(), buildCli(), buildLocalD1()]);
await buildTypes();

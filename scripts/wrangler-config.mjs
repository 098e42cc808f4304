// Reads wrangler.toml for the build and the deploy. wrangler only warns of what it does not know, and a misplaced
// SITEWALK_ANONYMOUS would leave the server open, so here that is an error.
import { readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { importSource } from "./import-source.mjs";

export const { checkSettings, setting } = await importSource('export * from "./src/model/settings";');

const schema = new URL("config-schema.json", import.meta.resolve("wrangler/package.json"));
const WRANGLER_KEYS = Object.keys(JSON.parse(readFileSync(schema, "utf8")).definitions.RawConfig.properties);

/** A line that is added to the end of a TOML file joins whatever table came last, so this looks in all of them. */
function checkVariables(table) {
  for (const [key, value] of Object.entries(table)) {
    if (/^SITEWALK_/i.test(key)) throw new Error(`${key} belongs under a line that says [vars].`);
    if (key === "vars") checkSettings(value, "wrangler.toml");
    else if (typeof value === "object") checkVariables(value);
  }
}

export function readWranglerConfig(path) {
  try {
    const config = parse(readFileSync(path, "utf8"));
    checkVariables(config);
    const unknown = Object.keys(config).find((key) => !WRANGLER_KEYS.includes(key));
    if (unknown) throw new Error(`wrangler has no key "${unknown}".`);
    return config;
  } catch (error) {
    console.error(`${path}: ${error.message}`);
    process.exit(1);
  }
}

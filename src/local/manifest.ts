import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** What the build read from wrangler.toml. */
export interface Manifest {
  modules: string[];
  compatibilityDate: string;
  compatibilityFlags: string[];
  databases: { binding: string; name: string }[];
  objects: { binding: string; className: string }[];
  assets: { directory: string; binding?: string; routing: object } | null;
  variables: Record<string, string>;
}

// This module is bundled into a file directly under dist/.
export const DIST = fileURLToPath(new URL(".", import.meta.url));

export const readManifest = (): Manifest => JSON.parse(readFileSync(join(DIST, "worker/manifest.json"), "utf8"));

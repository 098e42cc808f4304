import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";

/** Writes a test fixture: the state in a data folder, and `expected` as expected.json. */
export function zipDataFolder(folder, expected, target) {
  const files = readdirSync(join(folder, "state"), { recursive: true })
    .map((name) => `state/${name}`)
    .filter((name) => statSync(join(folder, name)).isFile() && !name.endsWith("-shm"))
    .map((name) => [name, readFileSync(join(folder, name))]);
  const entries = { ...Object.fromEntries(files), "expected.json": strToU8(JSON.stringify(expected, null, 2)) };
  writeFileSync(target, zipSync(entries, { level: 9 }));
}

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { scratch } from "./local";

/** Unpacks a zip of test/fixtures as the data folder of a new working directory. */
export function unpackFixture(name) {
  const cwd = scratch();
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(`test/fixtures/${name}`)))) {
    mkdirSync(dirname(join(cwd, "data", path)), { recursive: true });
    writeFileSync(join(cwd, "data", path), bytes);
  }
  return { cwd, expected: JSON.parse(readFileSync(join(cwd, "data/expected.json"), "utf8")) };
}

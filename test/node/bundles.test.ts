import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI } from "../support/local";

const dist = dirname(CLI);
const ZOD = "$ZodError";
/** A description that only the schemas of the answers hold. */
const RESPONSE_SCHEMAS = "How many findings this fix clears";

/** The code of a module and of all that it imports statically, which is what runs at its start. */
function codeAtStart(entry) {
  const files = new Set([entry]);
  for (const file of files)
    for (const [, name] of readFileSync(file, "utf8").matchAll(/(?:from|import)"(\.\/[^"]+)"/g))
      files.add(join(dirname(file), name));
  expect(files.size).toBeGreaterThan(1);
  return [...files].map((file) => readFileSync(file, "utf8")).join("\n");
}

const codeIn = (folder) =>
  readdirSync(join(dist, folder), { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(dist, folder, name), "utf8"))
    .join("\n");

test("the CLI starts without zod, and the UI never loads it", () => {
  expect(codeIn("worker").includes(ZOD)).toBe(true);
  expect(codeAtStart(CLI).includes(ZOD)).toBe(false);
  expect(codeIn("ui").includes("GET /api/crawls/:id")).toBe(true);
  expect(codeIn("ui").includes(ZOD)).toBe(false);
});

test("the Worker starts without the schemas of its answers", () => {
  expect(codeIn("worker").includes(RESPONSE_SCHEMAS)).toBe(true);
  expect(codeAtStart(join(dist, "worker/index.js")).includes(RESPONSE_SCHEMAS)).toBe(false);
});

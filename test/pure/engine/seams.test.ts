import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the engine names no D1 type, statement or binding", () => {
  const files = readdirSync("src/engine", { recursive: true }).filter((name) => name.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(30);
  const namesD1 = (name) =>
    /\bD1[A-Z]|\benv[.:,]|\.prepare\(|d1-crawl-store|DurableObject/.test(readFileSync(`src/engine/${name}`, "utf8"));
  expect(files.filter(namesD1)).toEqual([]);
});

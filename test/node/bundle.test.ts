import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const source = (name) => readFileSync(`dist/worker/${name}`, "utf8");

test("the Worker loads the readers of documents only when it meets one", () => {
  const loaded = new Set(["index.js"]);
  for (const name of loaded)
    for (const [, next] of source(name).matchAll(/(?:from|import)"\.\/([^"]+)"/g)) loaded.add(next);
  const modules = readdirSync("dist/worker").filter((name) => name.endsWith(".js"));
  expect(loaded.size).toBeGreaterThan(1);
  for (const sign of ["pdfjsLib", "footnoteReference", "html_block"]) {
    const readers = modules.filter((name) => source(name).includes(sign));
    expect(readers.length, sign).toBeGreaterThan(0);
    expect(
      readers.filter((name) => loaded.has(name)),
      sign,
    ).toEqual([]);
  }
});

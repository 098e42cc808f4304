import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedStrings } from "../../../src/store/packed-strings";
import { StringPool } from "../../../src/store/string-pool";

test("any lines come back from being packed", () => {
  const line = fc.oneof(fc.webUrl({ withQueryParameters: true }), fc.string({ unit: "binary" }));
  const property = fc.property(fc.array(line, { minLength: 1 }), (some) => {
    const lines = [...some, "\0\ud800", "é".repeat(30_000), ...some].map((it) => it.replaceAll("\n", ""));
    const packed = new PackedStrings();
    for (const it of lines) packed.add(it);
    expect(lines.map((_, at) => packed.get(at))).toEqual(lines);
  });
  fc.assert(property, { seed: 16, numRuns: 40 });
});

test("a large pool gives back every string, holds less than their length, and goes on when its parts run out", () => {
  const word = (number) => number.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  const urlOf = (at) => `https://shop.example/${"products/".repeat(20)}new${word(at)}`;
  const pool = new StringPool();
  const references = [];
  for (let at = 0; at < 80_500; at++) {
    references.push(pool.add(urlOf(at)));
    if (at % 1000 === 0) pool.seal(100_000);
  }
  expect(references.findIndex((reference, at) => pool.get(reference) !== urlOf(at))).toBe(-1);
  const characters = references.reduce((sum, _, at) => sum + urlOf(at).length, 0);
  expect(pool.heldBytes).toBeLessThan(characters * 0.75);
});

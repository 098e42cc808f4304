import fc from "fast-check";
import { expect, test } from "vitest";
import { equalSets } from "../../../src/analysis/equal-sets";
import { narrowed } from "../../../src/model/columns";
import { hash53 } from "../../../src/model/hash";

test("a narrowed column has the same values", () => {
  const value = fc.constantFrom(
    -32_769,
    -32_768,
    -129,
    -128,
    -1,
    0,
    127,
    128,
    255,
    256,
    32_767,
    32_768,
    65_535,
    65_536,
  );
  const property = fc.property(fc.array(value, { maxLength: 3 }), (values) => {
    expect([...narrowed(Int32Array.from(values))]).toEqual(values);
  });
  fc.assert(property, { seed: 21, numRuns: 500 });
  expect(narrowed(Int32Array.of(-1, 127)).byteLength).toBe(2);
  expect([...narrowed(Uint32Array.of(2 ** 32 - 1))]).toEqual([2 ** 32 - 1]);
});

test.each([50, 250_000])("the equal sets of %i hashes are those that grouping them all at once gives", (length) => {
  const hashes = Float64Array.from({ length }, (_, at) => (at % 5 ? hash53(String(at % (length - 23))) : 0));
  [hashes[30], hashes[35]] = [2 ** 53 - 1, 2 ** 53 - 1];
  const groups = new Map();
  for (const [at, hash] of hashes.entries()) groups.set(hash, hash ? [...(groups.get(hash) ?? []), at] : []);
  const expected = [...groups].filter(([, set]) => set.length > 1).sort(([a], [b]) => a - b);
  expect(expected.length).toBeGreaterThan(10);
  expect(Array.from(equalSets(hashes), (set) => [...set])).toEqual(expected.map(([, set]) => set));
});

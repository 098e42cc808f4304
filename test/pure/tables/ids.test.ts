import fc from "fast-check";
import { expect, test } from "vitest";
import { sortIds } from "../../../src/tables/ids";

test("an id past 2^20 comes back as it went in", () => {
  expect(sortIds([1_100_000, 7], (id) => (id === 7 ? 2 : 1), false)).toEqual([1_100_000, 7]);
});

test("ids of any size sort by keys of any size, with ties in the order of the ids", () => {
  const whole = fc.oneof(fc.nat(3), fc.integer({ min: 0, max: 2 ** 32 - 1 }));
  const entries = fc.uniqueArray(fc.tuple(whole, whole), { selector: ([id]) => id });
  fc.assert(
    fc.property(entries, fc.boolean(), (pairs, isDescending) => {
      const keys = new Map(pairs);
      const expected = pairs.toSorted(([a, x], [b, y]) => (isDescending ? y - x : x - y) || a - b).map(([id]) => id);
      expect(sortIds([...keys.keys()], (id) => keys.get(id)!, isDescending)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

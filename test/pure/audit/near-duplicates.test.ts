import { expect, test } from "vitest";
import { NearDuplicates } from "../../../src/audit/near-duplicates";

test("pairs similar pages that come after the first 2^20", () => {
  const others = 2 ** 20;
  const texts = new NearDuplicates(others + 2);
  // Each of these differs from all the others in the first band, which is the only one that the test runs.
  for (let id = 0; id < others; id++) texts.add(id, id.toString(16).padStart(8, "0"), 100);
  for (const id of [others, others + 1]) texts.add(id, "f".repeat(128), 100);
  texts.match(90, () => true).next();
  expect([...texts.like.subarray(others)]).toEqual([-1, others]);
  expect(texts.like.findIndex((like) => like >= 0)).toBe(others + 1);
});

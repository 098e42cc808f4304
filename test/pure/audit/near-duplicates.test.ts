import fc from "fast-check";
import { expect, test } from "vitest";
import { Spill } from "../../../src/analysis/spill";
import { NearDuplicates } from "../../../src/audit/near-duplicates";
import { runJob } from "../../../src/model/stored";
import { memoryChunks } from "../../support/graph-crawl";

async function matched(sketches, { memoryBytes = Infinity, pagesAtOnce = undefined, firstId = 0 } = {}) {
  const chunks = memoryChunks();
  const spill = new Spill(chunks, memoryBytes);
  const texts = new NearDuplicates(spill, firstId + sketches.length, pagesAtOnce);
  for (const [at, sketch] of sketches.entries()) texts.add(firstId + at, sketch, 100);
  await spill.drain();
  return { ...(await runJob(texts.match(90, (a, b) => (a + b) % 7 > 0))), chunks };
}

/** A family's sketch with some bins changed. */
function sketchOf([family, changes]) {
  const bins = Array.from({ length: 128 }, (_, bin) => 1 + ((family * 7 + bin * (family + 1)) % 15));
  for (const bin of changes) bins[bin] = (bins[bin] % 15) + 1;
  return bins.map((value) => value.toString(16)).join("");
}

test("comparing a few pages at a time finds the same pairs as comparing all at once", async () => {
  const page = fc.tuple(fc.nat(4), fc.array(fc.nat(127), { maxLength: 12 })).map(sketchOf);
  let pairs = 0;
  const property = fc.asyncProperty(fc.array(page, { minLength: 20, maxLength: 80 }), fc.nat(9), async (all, most) => {
    const [whole, parted] = [await matched(all), await matched(all, { pagesAtOnce: most })];
    expect([parted.like, parted.percent]).toEqual([whole.like, whole.percent]);
    pairs += whole.like.filter((like) => like >= 0).length;
  });
  await fc.assert(property, { seed: 21, numRuns: 40 });
  expect(pairs).toBeGreaterThan(100);
});

test("sketches that went to the store are compared too, and ids may pass 2^20", async () => {
  const sketches = Array.from({ length: 15_000 }, (_, at) => (at + 1).toString(16).padStart(8, "0").repeat(16));
  sketches[4] = sketches[14_000] = "f".repeat(128);
  const { like, chunks } = await matched(sketches, { memoryBytes: 0, firstId: 2 ** 20 });
  expect(chunks.stored.size).toBe(2);
  expect(like[2 ** 20 + 14_000]).toBe(2 ** 20 + 4);
  expect(like.filter((other) => other >= 0)).toHaveLength(1);
});

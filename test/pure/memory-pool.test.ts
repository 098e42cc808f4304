import { expect, test } from "vitest";
import { MemoryPool } from "../../src/memory/pool";

/** Whether a need is let in at once. */
const admits = (budget, need) =>
  budget
    .take(need, 60_000, () => Promise.reject(new Error("It would wait.")))
    .then(
      () => true,
      () => false,
    );

async function inOrder(budget, ...needs) {
  const answers = [];
  for (const need of needs) answers.push(await admits(budget, typeof need === "number" ? { bytes: need } : need));
  return answers;
}

test("a reservation past the capacity leaves room for slight ones, whichever comes first", async () => {
  expect(await inOrder(new MemoryPool(64, 8), 70, 20, 6, 6)).toEqual([true, false, true, false]);
  expect(await inOrder(new MemoryPool(64, 8), 6, 70, 70)).toEqual([true, true, false]);
});

test("what leases share is counted once", async () => {
  const reading = (crawl) => ({ bytes: 5, shared: { [crawl]: 40 } });
  expect(await inOrder(new MemoryPool(64), reading("a"), reading("a"), reading("b"))).toEqual([true, true, false]);
});

import { beforeEach, expect, test, vi } from "vitest";
import { AdmissionQueue } from "../../src/memory/admission";

const MB = 1_000_000;
let [room, queue, a, b, c] = [];
beforeEach(() => {
  vi.useFakeTimers();
  room = 30 * MB;
  queue = new AdmissionQueue(() => room);
  [a, b, c] = [queue.ticket(), queue.ticket(), queue.ticket()];
  return () => vi.useRealTimers();
});

test("crawls are admitted in the order of asking, the first and the small ones always", () => {
  expect([a.request(40 * MB), b.request(20 * MB), c.request(0.4 * MB)]).toEqual([true, false, true]);
  expect(queue.used).toBe(40 * MB);
  a.leave();
  expect([c.request(20 * MB), b.request(20 * MB)]).toEqual([false, true]);
});

test("the last to come loses its seat when an earlier one grows or the room shrinks", () => {
  expect([a.request(10 * MB), b.request(10 * MB), c.request(10 * MB)]).toEqual([true, true, true]);
  expect([a.request(11 * MB), b.request(10 * MB), c.request(10 * MB)]).toEqual([true, true, false]);
  room = 5 * MB;
  expect([a.request(11 * MB), b.request(10 * MB)]).toEqual([true, false]);
});

test("crawls that do not fit together get equal turns, and one that is alone keeps its seat", () => {
  const secondsSeated = (all, seconds) => {
    const counts = all.map(() => 0);
    for (let second = 0; second < seconds; second++) {
      for (const [at, seat] of all.entries()) {
        if (seat.shouldYield()) seat.requeue();
        counts[at] += Number(seat.request(20 * MB));
      }
      vi.advanceTimersByTime(1000);
    }
    return counts;
  };
  expect(secondsSeated([a], 100)).toEqual([100]);
  for (const seconds of secondsSeated([a, b, c], 900)) expect(Math.abs(seconds - 300)).toBeLessThan(31);
});

test("a crawl that vanished frees its seat", () => {
  expect([a.request(20 * MB), b.request(20 * MB)]).toEqual([true, false]);
  vi.advanceTimersByTime(16_000);
  expect(b.request(20 * MB)).toBe(true);
});

test("small crawls are counted, and one that grows joins the line at its back", () => {
  expect([a.request(1000), b.request(1000), queue.count, queue.used]).toEqual([true, true, 2, 0]);
  expect([c.request(20 * MB), a.request(20 * MB), c.request(20 * MB)]).toEqual([true, false, true]);
  b.leave();
  expect(queue.count).toBe(2);
});

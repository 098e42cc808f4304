import { beforeEach, expect, test, vi } from "vitest";
import { Seats } from "../../src/crawl/seats";

const MB = 1_000_000;
let [room, seats, a, b, c] = [];
beforeEach(() => {
  vi.useFakeTimers();
  room = 30 * MB;
  seats = new Seats(() => room);
  [a, b, c] = [seats.seat(), seats.seat(), seats.seat()];
  return () => vi.useRealTimers();
});

test("crawls are seated in the order of asking, the first and the small ones always", () => {
  expect([a.claim(40 * MB), b.claim(20 * MB), c.claim(0.4 * MB)]).toEqual([true, false, true]);
  expect(seats.used).toBe(40 * MB);
  a.leave();
  expect([c.claim(20 * MB), b.claim(20 * MB)]).toEqual([false, true]);
});

test("the last to come loses its seat when an earlier one grows or the room shrinks", () => {
  expect([a.claim(10 * MB), b.claim(10 * MB), c.claim(10 * MB)]).toEqual([true, true, true]);
  expect([a.claim(11 * MB), b.claim(10 * MB), c.claim(10 * MB)]).toEqual([true, true, false]);
  room = 5 * MB;
  expect([a.claim(11 * MB), b.claim(10 * MB)]).toEqual([true, false]);
});

test("crawls that do not fit together get equal turns, and one that is alone keeps its seat", () => {
  const secondsSeated = (all, seconds) => {
    const counts = all.map(() => 0);
    for (let second = 0; second < seconds; second++) {
      for (const [at, seat] of all.entries()) {
        if (seat.isTurnOver()) seat.passOn();
        counts[at] += Number(seat.claim(20 * MB));
      }
      vi.advanceTimersByTime(1000);
    }
    return counts;
  };
  expect(secondsSeated([a], 100)).toEqual([100]);
  for (const seconds of secondsSeated([a, b, c], 900)) expect(Math.abs(seconds - 300)).toBeLessThan(31);
});

test("a crawl that vanished frees its seat", () => {
  expect([a.claim(20 * MB), b.claim(20 * MB)]).toEqual([true, false]);
  vi.advanceTimersByTime(16_000);
  expect(b.claim(20 * MB)).toBe(true);
});

test("small crawls are counted, and one that grows joins the line at its back", () => {
  expect([a.claim(1000), b.claim(1000), seats.count, seats.used]).toEqual([true, true, 2, 0]);
  expect([c.claim(20 * MB), a.claim(20 * MB), c.claim(20 * MB)]).toEqual([true, false, true]);
  b.leave();
  expect(seats.count).toBe(2);
});

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pace, retryAfterMs } from "../../../src/engine/hosts/pace";
import { InvocationBudget } from "../../../src/engine/invocation-budget";

beforeEach(() => vi.useFakeTimers({ now: 1_000_000 }));
afterEach(() => vi.useRealTimers());

async function started(delayMs) {
  const pace = new Pace(delayMs, new InvocationBudget(10));
  await pace.waitToStart(async () => {});
  return [pace, () => pace.nextStart - 1_000_000];
}

test("Retry-After is read as seconds, or as a date on the server's own clock", () => {
  expect(retryAfterMs({ "retry-after": "7" })).toBe(7000);
  expect(retryAfterMs({ "retry-after": "Wed, 21 Oct 2015 07:28:09 GMT", date: "Wed, 21 Oct 2015 07:28:00 GMT" })).toBe(
    9000,
  );
  for (const value of ["", "soon", "-5"]) expect(retryAfterMs({ "retry-after": value })).toBeNull();
});

test("a burst of throttles counts once, and the back-off doubles with each burst", async () => {
  const [pace] = await started(200);
  for (let answer = 0; answer < 4; answer++) pace.throttled(1_000_000, null);
  expect([pace.throttles, pace.pausedUntil - Date.now()]).toEqual([1, 1000]);
  vi.advanceTimersByTime(1000);
  pace.throttled(Date.now(), null);
  expect([pace.throttles, pace.pausedUntil - Date.now()]).toEqual([2, 2000]);
});

test("an answer that was sent before a throttle does not end the back-off", async () => {
  const [pace] = await started(200);
  pace.throttled(1_000_000, null);
  pace.answered(1_000_000, 10);
  expect(pace.throttles).toBe(1);
});

test("the pace slows when latency climbs, and not for a host that is always slow", async () => {
  const [pace, gap] = await started(200);
  for (let answer = 0; answer < 20; answer++) pace.answered(0, 300);
  expect(gap()).toBe(202);
  for (let answer = 0; answer < 8; answer++) pace.answered(0, 2000);
  expect(gap()).toBeGreaterThan(700);
  for (let answer = 0; answer < 20; answer++) pace.answered(0, 300);
  expect(gap()).toBe(202);
});

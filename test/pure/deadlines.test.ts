import { expect, onTestFinished, test, vi } from "vitest";
import { Deadlines } from "../../src/web/deadlines";

test("each request is aborted at its own latest deadline, and no timer outlives them", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const deadlines = new Deadlines();
  const [slow, quick, extended, done] = Array.from({ length: 4 }, () => new AbortController());
  const abortedAfter = (ms) => {
    vi.advanceTimersByTime(ms);
    return [slow, quick, extended, done].map(({ signal }) => Number(signal.aborted)).join("");
  };
  deadlines.set(slow, 500);
  deadlines.set(quick, 200);
  deadlines.set(extended, 100);
  deadlines.set(done, 100);
  deadlines.set(extended, 900);
  deadlines.clear(done);

  expect(abortedAfter(199)).toBe("0000");
  expect(abortedAfter(1)).toBe("0100");
  expect(abortedAfter(300)).toBe("1100");
  deadlines.clear(extended);
  expect(vi.getTimerCount()).toBe(0);
});

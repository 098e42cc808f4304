import { expect, onTestFinished, test, vi } from "vitest";
import { follow, progressLine } from "../../src/cli/follow";
import { setQuiet } from "../../src/cli/terminal";

const progress = { phase: "crawl", percent: 30, crawled: 1200, queued: 2800, errors: 0, maxPages: 100_000 };

test("a long crawl's progress says how much is left", () => {
  const pace = { pagesPerSecond: 4, secondsLeft: 700 };
  expect(progressLine({ ...progress, ...pace })).toBe(
    "Crawling 30%: 1,200 fetched, 2,800 to go, 4.0/s, about 12 min left",
  );
  expect(progressLine({ ...progress, maxPages: 1500 })).toBe("Crawling 30%: 1,200 fetched, 300 to go before the limit");
});

test("a server that answers at once, rather than waiting, is asked again only after a pause", async () => {
  setQuiet(true);
  onTestFinished(() => setQuiet(false));
  const timers = vi.spyOn(globalThis, "setTimeout").mockImplementation((end) => queueMicrotask(end));
  onTestFinished(() => timers.mockRestore());
  const states = ["running", "running", "running", "complete"];
  const client = { call: async () => ({ state: states.shift(), progress }) };
  expect(await follow({ client, own: null }, "id")).toMatchObject({ state: "complete" });
  expect(timers.mock.calls.map(([, ms]) => ms > 0)).toEqual([true, true, true]);
});

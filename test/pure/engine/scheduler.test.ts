import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { noPage } from "../../../src/engine/fetch-result";
import { PRIORITY } from "../../../src/engine/frontier/queues";
import { InvocationBudget } from "../../../src/engine/invocation-budget";
import { Limits } from "../../../src/engine/limits";
import { Scheduler } from "../../../src/engine/scheduler";
import { NO_URL } from "../../../src/model/urls";
import { newFrontier } from "../../support/frontier";

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** Runs a scheduler on a fake clock. `site(path)` gives how long a visit takes, its links, and whether it redirects. */
async function schedule(starts, site, { maxPages = 1000, concurrency = 4, shouldYield = () => false } = {}) {
  const { frontier, urls, add, pathOf } = await newFrontier({ followHosts: true });
  for (const start of starts) add(start);
  const log = { started: [], recorded: [], mostAtOnce: 0 };
  let running = 0;
  const scheduler = new Scheduler(
    {
      frontier,
      limits: new Limits({ maxPages }, { counted: 0, checks: 0, detours: 0 }, null, false),
      budget: new InvocationBudget(0),
      writer: { isFull: false, hasChanges: false, pending: 0 },
      recovery: { carefulVisits: 0 },
      concurrency,
      isSequential: false,
      shouldYield,
      async visit(id) {
        const { ms = 10, isRedirect } = site(pathOf(id));
        log.started.push([pathOf(id), Date.now()]);
        log.mostAtOnce = Math.max(log.mostAtOnce, ++running);
        await new Promise((resolve) => setTimeout(resolve, ms));
        running--;
        return isRedirect ? { kind: "redirect" } : noPage("file", 200);
      },
      record(id) {
        log.recorded.push(pathOf(id));
        frontier.queues.remove(id);
        urls.setState(id, "file", 200);
        for (const link of site(pathOf(id)).links ?? []) add(link);
        return NO_URL;
      },
    },
    PRIORITY.check,
  );
  const ending = scheduler.run();
  await vi.runAllTimersAsync();
  return { ...log, ending: await ending };
}

const paths = (count) => Array.from({ length: count }, (_, n) => `/${n}`);

test("whatever the timing, results are recorded as by a crawl with one request at a time", async () => {
  const page = fc.record({
    ms: fc.nat(500),
    isRedirect: fc.boolean(),
    links: fc.subarray(paths(30), { maxLength: 4 }),
  });
  const property = fc.asyncProperty(
    fc.array(page, { minLength: 30, maxLength: 30 }),
    fc.nat(30),
    async (pages, most) => {
      const crawl = (concurrency) =>
        schedule(paths(3), (path) => pages[path.slice(1)], { concurrency, maxPages: most + 1 });
      const [overlapping, sequential] = [await crawl(5), await crawl(1)];
      expect(overlapping.recorded.length).toBeGreaterThan(0);
      expect(overlapping.recorded).toEqual(sequential.recorded);
      expect(overlapping.started).toHaveLength(overlapping.recorded.length);
      expect([overlapping.mostAtOnce <= 5, sequential.mostAtOnce]).toEqual([true, 1]);
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 60 });
});

test("a slow page holds back only so many visits on its host, and none on another", async () => {
  const other = paths(100).map((path) => `https://other.test${path}`);
  const site = (path) => ({ ms: path === "/0" ? 60_000 : 10 });
  const { started } = await schedule([...paths(100), ...other], site, { concurrency: 2 });
  const early = started.filter(([, at]) => at < 60_000).map(([path]) => path);
  expect(early.filter((path) => path.startsWith("/"))).toEqual(paths(24));
  expect(early.filter((path) => !path.startsWith("/"))).toEqual(other);
});

test("a redirect gives its place under the page limit to a host that was held back", async () => {
  const site = (path) => ({ isRedirect: path === "/moved" });
  const { recorded } = await schedule(["/moved", "https://other.test/"], site, { maxPages: 1 });
  expect(recorded).toEqual(["/moved", "https://other.test/"]);
});

test("asked to yield, it records the visits under way and starts no others", async () => {
  const { recorded, ending } = await schedule(paths(20), () => ({}), { shouldYield: () => Date.now() > 0 });
  expect([recorded, ending]).toEqual([paths(4), "yielded"]);
});

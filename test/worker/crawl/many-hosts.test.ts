import { expect, onTestFinished, test, vi } from "vitest";
import { Queues } from "../../../src/engine/frontier/queues";
import { crawl } from "../../support/api";
import { article, links, serve } from "../../support/sites";

test("the scheduler's work grows with the URLs, and not with pages times hosts", async () => {
  const pages = 100;
  const site = serve((_, path) => {
    const n = path === "/" ? 0 : Number(/^\/p(\d+)$/.exec(path)?.[1]);
    if (!(n < pages)) return;
    const outside = [0, 1, 2].map((k) => `https://out-${n}-${k}.test/`);
    return article(`page ${n}`, links(...(n + 1 < pages ? [`/p${n + 1}`] : []), ...outside));
  });
  const peek = vi.spyOn(Queues.prototype, "peek");
  onTestFinished(() => peek.mockRestore());
  const { summary } = await crawl(site, { checkExternal: true });
  expect([summary.fetchedPages, summary.failures.dns]).toEqual([pages, 3 * pages]);
  expect(peek).toHaveBeenCalled();
  expect(peek.mock.calls.length).toBeLessThan(summary.knownUrls * 25);
});

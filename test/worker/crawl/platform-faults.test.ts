import { expect, test } from "vitest";
import { crawl, settled } from "../../support/api";
import { article, links, serve } from "../../support/sites";

test("Cloudflare's limit on subrequests is not blamed on the site, and the URL waits for a later alarm", async () => {
  // More than a URL's retries.
  let refusals = 5;
  const refused = () => Promise.reject(new Error("Too many subrequests by single Worker invocation."));
  const site = serve({ "/": article("home", links("/a")), "/a": () => (refusals-- > 0 ? refused() : article("a")) });
  const { id, paths, summary } = await crawl(site);
  expect(paths).toEqual(["/", "/a"]);
  expect(summary.failures).toEqual({});
  expect((await settled(id)).summary.usage.alarms).toBeGreaterThan(5);
  expect(summary.completeness.state).toBe("whole");
});

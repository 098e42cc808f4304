import { beforeAll, expect, test } from "vitest";
import { html, serveSite } from "../../support/server";
import { ask, button, crawled, eventually, inBrowser, link, openPage, PHONE, see, tab } from "./browser";

const TOTAL = 100_000;

inBrowser("the web UI's table at 100,000 rows", () => {
  let id: string;
  let sample: { pages: { url: string }[] };
  beforeAll(async () => {
    const site = await serveSite(() => html("<title>One page</title><p>It stands for many."));
    id = await crawled({ url: site.origin });
    sample = await ask(`/crawls/${id}/pages`);
    site.close();
  });

  /** The real crawl, whose list answers as if it had 100,000 pages. */
  async function openLarge(options = {}, total = TOTAL) {
    const page = await openPage(`/crawls/${id}/words`, { refusals: /404|503/, ...options });
    const list = { rowsSent: 0, isDown: false, isSlow: false };
    // The table asks the first of these routes, and the tree the second.
    await page.route(/\/api\/crawls\/[^/]+\/(tables\/)?pages\?/, (route) => {
      if (list.isSlow) return route.fulfill({ status: 202, json: { success: true, progress: 0.4 } });
      if (list.isDown)
        return route.fulfill({ status: 503, json: { success: false, code: "unavailable", error: "D1 is away." } });
      const query = new URL(route.request().url()).searchParams;
      const [offset, limit] = [Number(query.get("offset")), Number(query.get("limit"))];
      const pages = Array.from({ length: Math.max(0, Math.min(limit, total - offset)) }, (_, at) => ({
        ...sample.pages[0],
        url: `${sample.pages[0]!.url}row-${offset + at}`,
      }));
      list.rowsSent += pages.length;
      return route.fulfill({ json: { ...sample, total, pages, rows: pages } });
    });
    await tab(page, "Tables");
    await see(page, "/row-0");
    return { page, list };
  }

  const topOf = (page, row: number) =>
    link(page, new RegExp(`/row-${row}$`)).evaluate((it) => it.getBoundingClientRect().top);

  test.each([
    ["a wide screen", {}, 38],
    ["a phone", PHONE, 86],
  ])("on %s only the rows in view are fetched and built, each in its place", async (_, options, height) => {
    const { page, list } = await openLarge(options);
    await see(page, "100,000 rows");
    const first = await topOf(page, 0);
    await page.evaluate(`scrollTo(0, ${61_234 * height})`);
    expect(await topOf(page, 61_234)).toBeCloseTo(first, -1);
    await page.evaluate("scrollTo(0, 1e9)");
    expect(await topOf(page, TOTAL - 1)).toBeLessThan(page.viewportSize()!.height);
    expect(await page.locator("tr").count()).toBeLessThan(60);
    expect(list.rowsSent).toBeLessThanOrEqual(600);
  });

  test("the arrow keys step through rows, Back returns to the same place, and a failed range can be retried", async () => {
    const { page, list } = await openLarge();
    await page.evaluate(`scrollTo(0, ${50_020 * 38})`);
    await link(page, "/row-50020").focus();
    await page.keyboard.press("ArrowDown");
    const top = await topOf(page, 50_021);
    await page.keyboard.press("Enter");
    await page.waitForURL(/row-50021$/);
    await see(page, "Why it is not here");
    list.isSlow = true;
    await page.goBack();
    await page.locator("progress[value='0.4']").waitFor();
    // The rows come ten seconds later, by the page's clock.
    await page.evaluate("{ const now = performance.now.bind(performance); performance.now = () => now() + 10_000 }; 0");
    await page.evaluate("new Promise(requestAnimationFrame)");
    list.isSlow = false;
    await eventually(() => topOf(page, 50_021)).toBe(top);

    list.isDown = true;
    await page.evaluate(`scrollTo(0, ${20_020 * 38})`);
    await see(page, "D1 is away.");
    list.isDown = false;
    await button(page, "Try again").click();
    await see(page, "/row-20020");
  });

  test("a slow query shows its progress, and millions of rows come in parts", async () => {
    const { page, list } = await openLarge({}, 10_000_000);
    list.isSlow = true;
    await button(page.locator("thead"), "Title").click();
    await page.locator("progress[value='0.4']").waitFor();
    list.isSlow = false;
    await see(page, "10,000,000 rows");
    await link(page, /^Next$/).click();
    await see(page, "/row-200000");
  });

  test("the tree reads only the pages nearest the start, and says so", async () => {
    const { page } = await openLarge();
    await tab(page, "Structure");
    await see(page, "5,000 of 100,000 pages");
    await page.locator("a", { hasText: "more pages folded" }).click();
    await see(page, "100,000 rows");
  });

  test("a tree of many cards is drawn to its last", async () => {
    const { page } = await openLarge({}, 450);
    await tab(page, "Structure");
    await eventually(() => page.locator("g[data-id^='/row-']").count()).toBe(450);
    await button(page, "Fit the tree").click();
    expect((await page.locator(".canvas section svg").boundingBox())!.width).toBeGreaterThan(1000);
  });
});

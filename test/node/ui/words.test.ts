import { expect, onTestFinished, test } from "vitest";
import { html, serveSite } from "../../support/server";
import { button, crawled, downloaded, eventually, expectUsable, inBrowser, openPage, see, stat } from "./browser";

const PAGES = {
  "/": '<html lang=en><p>Add to cart<p>Add to my cart<a href="/de/"></a><a href="/more"></a>',
  "/de/": "<html lang=de><p>Frischer Tee",
};

inBrowser("the Words view", () => {
  test("shows each language with its fuzzy bands, and says that a count is partial", async () => {
    const site = await serveSite((request) => {
      const page = PAGES[new URL(request.url).pathname];
      return page ? html(page) : new Response(null, { status: 404 });
    });
    onTestFinished(() => site.close());
    const page = await openPage(`/crawls/${await crawled({ url: site.origin, words: "scan", maxPages: 2 })}/words`);
    await see(page, "This result is partial.");
    expect(await stat(page, "Words in all")).toBe("7");
    expect(await page.locator("tr.part", { hasText: "75–84%" }).locator("td").first().textContent()).toBe("4");
    await expectUsable(page);

    await button(page, "de 2").click();
    await eventually(() => stat(page, "Words in all")).toBe("2");
    expect((await downloaded(page, button(page, /^entries-2\.0\.xlf/))).text).toContain('srcLang="de"');
  });
});

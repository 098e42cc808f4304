import { expect, onTestFinished, test } from "vitest";
import { html, serveSite } from "../../support/server";
import { ask, button, crawled, eventually, expectUsable, inBrowser, openPage, see } from "./browser";

const PATHS = ["/", "/1", "/2", "/3", "/4"];

inBrowser("Crawl further", () => {
  test("asks again for the crawl's credentials, and continues it under the same id", async () => {
    const site = await serveSite(({ url }) => {
      const { pathname } = new URL(url);
      if (!PATHS.includes(pathname)) return new Response("", { status: 404 });
      return html(`<title>${pathname}</title><h1>${pathname}</h1>${PATHS.map((to) => `<a href="${to}">${to}</a>`)}`);
    });
    onTestFinished(() => site.close());
    const id = await crawled({ url: site.origin, maxPages: 2, headers: { "X-Key": "secret" } });
    const page = await openPage(`/crawls/${id}`, { refusals: /400/ });

    await button(page, "Crawl further").click();
    const dialog = page.getByRole("dialog");
    await see(dialog, "type the header X-Key again");
    await expectUsable(page);
    await button(dialog, "Continue the crawl").click();
    await see(dialog.getByRole("alert"), "give the header X-Key again");
    await dialog.getByLabel("Headers").fill("X-Key: secret");
    await button(dialog, "Continue the crawl").click();

    await eventually(async () => (await ask(`/crawls/${id}`)).summary?.fetchedPages).toBe(PATHS.length);
    await button(page, "Export").waitFor();
    await eventually(() => page.getByText("This result is partial").count()).toBe(0);
    const fetched = site.requests.filter(({ path }) => /^\/\d$/.test(path));
    expect(fetched.map(({ path, headers }) => `${path} ${headers.get("x-key")}`).sort()).toEqual(
      PATHS.slice(1).map((path) => `${path} secret`),
    );
  });
});

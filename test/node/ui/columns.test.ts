import { expect, test } from "vitest";
import { html, serveSite } from "../../support/server";
import { button, crawled, eventually, inBrowser, openPage } from "./browser";

inBrowser("the page list's columns", () => {
  test("any column of the pages table can be shown, and the choice outlasts a reload", async () => {
    const site = await serveSite(() =>
      html('<title>Tea</title><meta name="description" content="<b>Green</b> tea"><p>Hi'),
    );
    const id = await crawled({ url: site.origin });
    site.close();
    const page = await openPage(`/crawls/${id}/pages`);
    const headings = () => page.getByRole("columnheader").allInnerTexts();
    const usual = ["URL", "Title", "Indexing", "Status", "Depth", "Links in", "Words", "PageRank", "Priority"];
    await eventually(headings).toEqual(usual);

    await button(page, "Columns").click();
    await page.getByLabel("Description").check();
    await page.getByLabel("Priority", { exact: true }).uncheck();
    await page.reload();
    await eventually(headings).toEqual([...usual.slice(0, -1), "Description"]);
    expect(await page.locator("td.col-description").first().innerText()).toBe("<b>Green</b> tea");

    await button(page, "Columns").click();
    await button(page, "Reset").click();
    await page.keyboard.press("Escape");
    await eventually(headings).toEqual(usual);
  });
});

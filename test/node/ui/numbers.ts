import type { Page } from "playwright-core";
import { expect } from "vitest";

interface ShownNumber {
  href: string;
  text: string;
}

const numberIn = (text: string) => Number(/(\d[\d,]*)\D*$/.exec(text)![1].replaceAll(",", ""));

export const cellsOf = (page: Page, label: string) => page.locator(`td[data-label="${label}"]`).allTextContents();

/** The view's links that have a number and open a list. */
export const numbersOn = (page: Page): Promise<ShownNumber[]> =>
  page
    .locator("main a:is([href*='/tables?'], [href*='severity='], [href*='show='], [href$='/findings'])")
    .evaluateAll((links) =>
      links.map((it) => ({
        href: it.getAttribute("href"),
        text: [...it.childNodes]
          .map((node) => node.textContent)
          .join(" ")
          .replace(/\s+/g, " ")
          .trim(),
      })),
    );

/** Each link opens a list of as many rows as its number says. */
export async function followNumbers(page: Page, numbers: ShownNumber[]) {
  for (const { href, text } of numbers) {
    // A copy of the link is clicked, so that the first view need not be drawn again for each one.
    await page.evaluate(
      (href) => document.body.appendChild(Object.assign(document.createElement("a"), { href })).click(),
      href,
    );
    await page.evaluate("new Promise(requestAnimationFrame)");
    const rows = async () => {
      if (href.includes("show=")) return page.locator("#passed li").count();
      if (href.includes("/findings")) return page.locator("details[id^=rule-]").count();
      return page.evaluate(() => {
        const list = document.querySelector("table[aria-busy=false], .empty");
        return list && Math.max(0, Number(list.getAttribute("aria-rowcount")) - 1);
      });
    };
    await expect.poll(rows, { message: `${text} at ${href}`, interval: 20 }).toBe(numberIn(text));
  }
}

import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { strToU8, zipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveSite } from "../../support/server";
import {
  button,
  crawled,
  downloaded,
  eventually,
  expectUsable,
  inBrowser,
  link,
  openPage,
  PHONE,
  see,
  tab,
} from "./browser";
import { cellsOf, followNumbers, numbersOn } from "./numbers";
import { faultyShop } from "./shop";

const VISITOR = "203.0.113.77";

const file = (name: string, content: string | Uint8Array) => ({ name, mimeType: "", buffer: Buffer.from(content) });
const hit = (path: string, status: number, agent: string) =>
  `${VISITOR} - - [01/Mar/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 512 "-" "${agent}"\n`;

inBrowser("the web UI's views of the user's own data", () => {
  let shop: Awaited<ReturnType<typeof serveSite>>;
  let id: string;
  beforeAll(async () => {
    shop = await serveSite(faultyShop);
    id = await crawled({ url: shop.origin });
  });
  afterAll(() => shop?.close());

  test("dropped files give lists and rank the fixes, and a log's addresses stay in the browser", async () => {
    const page = await openPage(`/crawls/${id}`, { refusals: /40[04]/ });
    const sent: string[] = [];
    page.on("request", (request) => sent.push(request.postData() ?? ""));
    await tab(page, "Your data");
    const chooser = page.getByLabel("Drop files here");
    await chooser.setInputFiles(file("audit.pdf", "%PDF-1.7"));
    await see(page.getByRole("alert"), "audit.pdf is a PDF");

    const rows = { "/shipping": 900, "/products/assam": 40, "/forgotten": 7 };
    const pages = Object.entries(rows).map(([path, n]) => `https://www.live.test${path},${n},${n * 10},10%,"3,5"`);
    const table = ["Die häufigsten Seiten,Klicks,Impressionen,CTR,Position", ...pages].join("\n");
    const zip = file("search.zip", zipSync({ "Seiten.csv": strToU8(table) }));
    await chooser.setInputFiles(zip);
    await see(page.getByRole("alert"), "give www.live.test as “Live host”");
    await page.getByLabel("Live host").fill("www.live.test");
    await chooser.setInputFiles(zip);
    await see(page, "Attached search.zip.");

    const log = hit("/about", 200, "Googlebot/2.1") + hit("/offers", 301, "GPTBot/1.0") + hit("/.env", 404, "curl");
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "access.log.gz"));
        return transfer;
      },
      [...gzipSync(log)],
    );
    await page.locator(".drop-zone").dispatchEvent("drop", { dataTransfer });
    await link(page, "URLs that bots fetch in vain 1").waitFor();
    await expectUsable(page);
    expect(sent.join()).toContain("/.env");
    expect(sent.join()).not.toContain(VISITOR);
    const numbers = await numbersOn(page);
    expect(numbers.map(({ text }) => text)).toEqual(
      expect.arrayContaining(["URLs that fail and still have traffic 1", "3 URLs", "1 not in the crawl"]),
    );
    await followNumbers(page, numbers);

    await page.goto(`/crawls/${id}/tables?table=traffic&where=unmatched`);
    await link(page, "/forgotten").click();
    await see(page.locator(".card", { hasText: "Your data" }), "3.5");

    // The ranking changes the order of the fixes, and each must still open its own cases.
    await tab(page, "Overview");
    await see(page.locator("summary:has(.rank)").first(), "900 clicks at stake");
    // Every page links to /offers, which has no clicks of its own.
    expect(await page.locator("summary", { hasText: "940 clicks" }).filter({ hasText: "/offers" }).count()).toBe(0);
    await page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true");
    await eventually(() => page.locator("details:not(:has(.fold-body))").count()).toBe(0);
    const fixes = (await numbersOn(page)).filter(({ href }) => href.includes("fix"));
    expect(fixes.length).toBeGreaterThan(3);
    await followNumbers(page, fixes);

    await tab(page, "Your data");
    await button(page, "Remove access.log.gz").click();
    await button(page, "Remove the data").click();
    await see(page, "Needs a log");
  });

  test("a migration's verdicts open their rows, on a phone too", async () => {
    const page = await openPage(`/crawls/${id}/data`, { ...PHONE, refusals: /404/ });
    await button(page, "Migration").click();
    await button(page, "Check the old URLs").click();
    await see(page.getByRole("alert"), "Either choose a file");
    await page.getByLabel("Or paste them").fill("/offers /about\n/shop/assam.html\n/about\n/about");
    await button(page, "Check the old URLs").click();
    await link(page, "Goes to the wrong page 1").waitFor();
    await expectUsable(page);
    const numbers = await numbersOn(page);
    expect(numbers.map(({ text }) => text)).toContain("Still live 2");
    await link(page, "Dead 1").click();
    await eventually(() => cellsOf(page, "Closest live page")).toEqual(["/products/assam"]);
    await followNumbers(page, numbers);
  });

  test("a page leads to its link opportunities, which a phrase narrows and a file holds", async () => {
    const page = await openPage(`/crawls/${id}/page?url=/about`, { refusals: /404/ });
    await link(page, "Find pages that could link here").click();
    await page.getByLabel("Phrase").fill("tea");
    await page.keyboard.press("Enter");
    await page.getByLabel("Include pages that link only from a menu").check();
    await see(page.locator(".hits mark"), /^teas?$/i);
    await expectUsable(page);
    const total = Number.parseInt(await page.locator(".list-head b").innerText(), 10);
    const rows = parse((await downloaded(page, button(page, "Export as CSV"))).text, { bom: true, columns: true });
    expect(rows).toHaveLength(total);
    expect(rows[0]).toMatchObject({
      target: `${shop.origin}/about`,
      sentence: await page.locator(".hits p").first().innerText(),
    });

    await page.getByLabel("Page to link to").fill("/nowhere");
    await page.keyboard.press("Enter");
    await see(page.getByRole("alert"), "/nowhere");
  });
});

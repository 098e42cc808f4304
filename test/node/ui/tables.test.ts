import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { html, serveSite } from "../../support/server";
import {
  ask,
  button,
  downloaded,
  eventually,
  expectUsable,
  finished,
  inBrowser,
  link,
  openPage,
  PHONE,
  see,
} from "./browser";
import { cellsOf, followNumbers, numbersOn } from "./numbers";
import { faultyShop } from "./shop";

const MANY = 130;
const filler = (topic: string) =>
  `<main><h1>${topic}</h1><p>${`All about ${topic}, at some length. `.repeat(12)}</p></main>`;

/** Pages that give the overview each kind of number. */
const ODD_PAGES = {
  "/odd/": () =>
    html(`<title>Odds</title><main>${["403", "500", "dropped", "copy", "twin", "canonical", "noindex", "one", "two", "three", "secret", "deep/1", "Äpfel"].map((to) => `<a href="${to}">${to}</a>`).join(" ")}
      ${Array.from({ length: MANY }, (_, at) => `<a href="gone-${at}">Gone ${at}</a>`).join(" ")}</main>`),
  "/odd/403": () => new Response("", { status: 403 }),
  "/odd/500": () => new Response("", { status: 500 }),
  "/odd/dropped": () =>
    new Response("not gzip", { headers: { "content-type": "text/html", "content-encoding": "gzip" } }),
  "/odd/copy": () => html(filler("twins")),
  "/odd/twin": () => html(filler("twins")),
  "/odd/Äpfel": () => html(filler("apples")),
  "/odd/canonical": () => html(`<link rel="canonical" href="/about">${filler("canonicals")}`),
  "/odd/noindex": () => html(`<meta name="robots" content="noindex">${filler("hiding")}`),
  "/odd/orphan": () => html(filler("orphans")),
};

async function oddShop(request: Request) {
  const { origin, pathname } = new URL(request.url);
  const path = decodeURI(pathname);
  if (path in ODD_PAGES) return ODD_PAGES[path]();
  if (/^\/odd\/(one|two|three)$/.test(path)) return Response.redirect(`${origin}/about`, 301);
  const depth = Number(/^\/odd\/deep\/([1-6])$/.exec(path)?.[1]);
  if (depth) return html(`${filler(`depth ${depth}`)}<a href="${depth + 1}">Deeper</a>`);
  if (path === "/robots.txt") return new Response(`User-agent: *\nDisallow: /odd/secret\nSitemap: ${origin}/odd.xml`);
  if (path === "/odd.xml") return new Response(`<urlset><url><loc>${origin}/odd/orphan</loc></url></urlset>`);
  const response = await faultyShop(request);
  return path === "/" ? html((await response.text()).replace("</main>", '<a href="/odd/">Odds</a></main>')) : response;
}

const headings = (page) => page.getByRole("columnheader").allInnerTexts();

async function addFilter(page, column: string, comparison: string, value: string) {
  await button(page, "Add a filter").click();
  await page.getByLabel("Column", { exact: true }).selectOption({ label: column });
  await page.getByLabel("Comparison").selectOption({ label: comparison });
  await page.getByLabel("Value", { exact: true }).fill(value);
  await page.keyboard.press("Enter");
}

inBrowser("the web UI's tables", () => {
  let shop: Awaited<ReturnType<typeof serveSite>>;
  let id: string;
  beforeAll(async () => {
    shop = await serveSite(oddShop);
    await ask("/projects", { url: shop.origin, name: "Tea", options: { delayMs: 0, resources: true } });
    id = await finished((await ask("/projects/Tea/crawls", {})).id);
  });
  afterAll(() => shop?.close());

  test("a filter on the pages is saved as a segment, which narrows the other tables too", async () => {
    const page = await openPage(`/crawls/${id}/tables`);
    await addFilter(page, "URL", "starts with", "/collections/");
    await see(page, /^3 rows/);
    await button(page, "Save as a segment").click();
    await page.getByLabel("Name").fill("Ranges");
    await page.keyboard.press("Enter");
    await page.waitForURL(/segment=Ranges/);
    await button(page.locator(".chips"), "Links").click();
    await eventually(async () => [
      ...new Set((await cellsOf(page, "Source")).map((path) => path.split("/")[1])),
    ]).toEqual(["collections"]);
    await expectUsable(page);
  });

  test("every number on the overview opens a list of as many rows", { timeout: 600_000 }, async () => {
    const page = await openPage(`/crawls/${id}`);
    await see(page, "Ranges");
    await see(page, "Canonicalised");
    await button(page.locator(".card", { hasText: "Fix these first" }), /^Show \d+ more/).click();
    await page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true");
    await eventually(() => page.locator("details:not(:has(.fold-body))").count()).toBe(0);
    await expectUsable(page);

    // No count stands outside a link. A fold's head has its list, or a link to it, inside the fold.
    const figures = page.locator(".bars b, .stats dd, .row > small, .counts, .score li, .score small");
    expect(
      await figures.evaluateAll((all) =>
        all
          .filter((it) => /\d/.test(it.textContent) && !it.closest("a") && !it.querySelector("a"))
          .map((it) => it.outerHTML),
      ),
    ).toEqual([]);
    const numbers = await numbersOn(page);
    const texts = numbers.map(({ text }) => text);
    for (const expected of [
      "HTTP 403 1",
      "HTTP 500 1",
      "Bad compression 1",
      "Canonicalised 1",
      "Duplicates 1",
      "Orphans 1",
      "Not linked 1",
      "5 or more 3",
      "1 URL",
      "3 pages",
    ])
      expect.soft(texts).toContain(expected);
    expect(numbers.length).toBeGreaterThan(50);

    await followNumbers(page, numbers);
  });

  test("a table is filtered and sorted by any column, keeps that over a reload, and exports what it shows", async () => {
    const page = await openPage(`/crawls/${id}/tables?table=links`, { refusals: /400/ });
    await button(page, "Broken").click();
    await addFilter(page, "Status", "is", "many");
    await see(page.getByRole("dialog").getByRole("alert"), "holds numbers");
    await page.getByLabel("Value", { exact: true }).fill("403, 5xx");
    await page.keyboard.press("Enter");
    await see(page, "Status is 403 or 5xx");
    await button(page.locator("thead"), "Status").click();
    await button(page, "Columns").click();
    await page.getByLabel("Rel", { exact: true }).uncheck();
    await page.getByLabel("Internal").check();
    await expectUsable(page);
    await page.reload();
    await eventually(() => cellsOf(page, "Target")).toEqual(["/odd/500", "/odd/403"]);
    expect(await headings(page)).toEqual(["Source", "Target", "Anchor", "Element", "Position", "Status", "Internal"]);

    await button(page, "Export this list").click();
    const { name, text } = await downloaded(page, button(page, "links.csv"));
    expect([name, ...parse(text, { bom: true })]).toEqual([
      "links.csv",
      ["source", "target", "anchor", "element", "position", "status", "internal"],
      ...["500", "403"].map((status) => [
        `${shop.origin}/odd/`,
        `${shop.origin}/odd/${status}`,
        status,
        "a",
        "content",
        status,
        "true",
      ]),
    ]);
    await page.keyboard.press("Escape");

    await button(page.locator(".chips"), "Pages").click();
    await page.getByLabel("Filter by URL").waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("äPFEL");
    await eventually(() => cellsOf(page, "URL")).toEqual(["/odd/Äpfel"]);
    await page.keyboard.type("x");
    await button(page, "Clear the filters").click();
    await see(page, "/about");

    await page.goto(`/crawls/${id}/tables?where=colour=red`);
    await see(page, 'has no column "colour"');
    await button(page, "Show the whole table").click();
    await see(page, "/about");
  });

  test("a page's view has all of its links, redirects and cases, on a phone too", async () => {
    const page = await openPage(`/crawls/${id}/page?url=/about`, PHONE);
    await see(page.locator(".facts"), /sitemap lists it|in the sitemap/i);
    await button(page, "Redirects here").click();
    await eventually(() => page.locator(".links a").allTextContents()).toEqual(["/odd/one", "/odd/two", "/odd/three"]);
    await link(page, "/odd/two").click();
    await eventually(() => page.locator(".card:has-text('Redirect chain') li").allTextContents()).toEqual([
      "/odd/two301",
      "/about200",
    ]);
    await page.goBack();
    await see(page.locator(".links"), "/odd/three");

    await page.goto(`/crawls/${id}/page?url=/odd/`);
    await button(page, /^Out$/).click();
    await see(page.locator(".links li", { hasText: "/odd/403" }).locator(".badge"), "403");
    await link(page, `List all ${MANY + 13}`).click();
    await see(page, `${MANY + 13} rows`);
    await page.getByLabel("Sort by").selectOption("status");
    await eventually(async () => (await cellsOf(page, "Target"))[0]).toBe("/odd/500");
    await expectUsable(page);

    await page.goto(`/crawls/${id}/page?url=/odd/`);
    await page
      .locator("summary", { hasText: /broken/i })
      .first()
      .click();
    await link(page, /^List 13\d cases/).waitFor();
  });
});

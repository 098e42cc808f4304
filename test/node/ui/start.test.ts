import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { html, serveSite } from "../../support/server";
import { ask, button, crawled, eventually, expectUsable, inBrowser, link, openPage, see, server, tab } from "./browser";
import { faultyShop } from "./shop";

const MARKUP = `<img src=x onerror=alert(1)><script>alert(2)</script>`;
const ESCAPED = MARKUP.replaceAll("<", "&lt;");

/** Markup wherever a site can put text, and script wherever it can put a URL. */
const markupSite = ({ url }: Request) =>
  new URL(url).pathname.startsWith("/gone") || /\.(txt|xml|ico)$/.test(url)
    ? new Response(null, { status: 404 })
    : html(`<title>${ESCAPED}</title><meta name="description" content="${ESCAPED}">
<link rel="canonical" href="javascript:alert(3)"><link rel="alternate" hreflang="${ESCAPED}" href="javascript:alert(4)">
<meta property="og:image" content="/picture.png"><h1>${ESCAPED}</h1><p>Teapot ${ESCAPED} <img src="/picture.png" alt="${ESCAPED}"></p>
<a href="javascript:alert(5)">Run</a> <a href="/a'&quot;>${ESCAPED}">${ESCAPED}</a> <a href="/gone?${ESCAPED}">${ESCAPED}</a>`);

const crawlOf = async (page) => {
  await page.waitForURL(/\/crawls\/./);
  return ask(new URL(page.url()).pathname);
};

inBrowser("starting and signing in in the web UI", () => {
  let shop: Awaited<ReturnType<typeof serveSite>>;
  beforeAll(async () => {
    shop = await serveSite(faultyShop);
  });
  afterAll(() => shop?.close());

  test("the first load is under 75 KB compressed, with a strict policy on every address", async () => {
    const page = await openPage("/");
    await page.waitForLoadState("networkidle");
    const urls: string[] = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)");
    const files = new Set([server.url, ...urls.filter((url) => !url.includes("/api/"))]);
    let bytes = 0;
    for (const url of files) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    expect([...files].join()).toMatch(/main-.*\.js/);
    expect(bytes).toBeLessThan(75_000);

    const policy = (await fetch(`${server.url}/crawls/any/pages`)).headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';.*require-trusted-types-for/);
    expect((await fetch(`${server.url}/api/none`)).status).toBe(404);
  });

  test("sends the folded options, and names a refused one by its label", async () => {
    const page = await openPage("/", { refusals: /400/ });
    await page.getByLabel("Site to crawl").fill(shop.origin);
    await button(page, "Options").click();
    for (const group of ["Crawl", "Scope", "Requests"])
      await page.locator(`summary:has(b:text-is("${group}"))`).click();
    await expectUsable(page);
    await page.getByLabel("Page limit").fill("3");
    await page.getByLabel("Delay").fill("0");
    await page.getByLabel("Excluded URLs").fill(" /cart \n\n/terms");
    await page.getByLabel("Ignore sitemaps").check();
    await page.getByLabel("Headers").fill("X-Stage: a:b");
    await page.getByLabel("Cookies").fill("no-value");
    await button(page, /^Crawl$/).click();
    await see(page.getByRole("alert"), "“Cookies” is not valid");
    await page.getByLabel("Cookies").fill("");
    await button(page, /^Crawl$/).click();
    expect((await crawlOf(page)).options).toMatchObject({
      maxPages: 3,
      delayMs: 0,
      exclude: ["/cart", "/terms"],
      ignoreSitemaps: true,
    });
    await see(page, "This result is partial.");
    expect(shop.requests.at(-1)!.headers.get("x-stage")).toBe("a:b");

    await link(page, /^Change “Page limit”/).click();
    await eventually(() => page.getByLabel("Page limit").inputValue()).toBe("0");
    expect(await page.getByLabel("Excluded URLs").inputValue()).toBe("/cart\n/terms");
  });

  test("crawls a list from a spreadsheet's file, and reports its unusable lines", async () => {
    const page = await openPage("/");
    await button(page, "Options").click();
    await page.locator("summary", { hasText: "Crawl a list" }).click();
    const buffer = Buffer.from(
      `\uFEFFURL;Clicks\r\n${shop.origin}/about;3\r\nnot a url;1\r\n${shop.origin}/terms;2\r\n`,
    );
    await page.getByLabel("List file").setInputFiles({ name: "pages.csv", mimeType: "text/csv", buffer });
    await button(page, /^Crawl$/).click();
    await see(page, "2 pages in");
    await see(page, "Left out 1 line of pages.csv with no URL: 3.");
  });

  test("offers the probe's advice where following links would not do", async () => {
    const site = await serveSite(({ url }) =>
      url.endsWith("/sitemap.xml")
        ? new Response(`<urlset><url><loc>${new URL("/only", url)}</loc></url></urlset>`)
        : html("<title>No links</title><p>Nothing leads on from here."),
    );
    const page = await openPage("/");
    await page.getByLabel("Site to crawl").fill(site.origin);
    await page.keyboard.press("Enter");
    await eventually(() => page.evaluate("document.activeElement.value")).toBe("sitemap");
    await expectUsable(page);
    await page.keyboard.press("Enter");
    expect((await crawlOf(page)).options.mode).toBe("sitemap");
    await see(page, "Site score");
    site.close();
  });

  test("without a token it remembers its crawls and says what was clamped; a pasted link signs in", async () => {
    const page = await openPage("/", { anonymous: true, refusals: /40[13]/ });
    await see(page, "12 crawls left this hour");
    await page.getByLabel("Site to crawl").fill(shop.origin);
    await button(page, "Options").click();
    await page.locator("summary:has(b:text-is('Crawl'))").click();
    await page.getByLabel("Find pages by").selectOption("links");
    await page.getByLabel("Depth limit").fill("0");
    await page.getByLabel("Page limit").fill("9000");
    await page.keyboard.press("Enter");
    await see(page, "Reaching it needs a token");

    // No site on loopback is open to a caller without a token, so one of the owner's crawls stands in.
    const id = await crawled({ url: shop.origin, maxDepth: 0 });
    const clamped = ["maxPages is 500, the most that this caller may crawl."];
    await page.route("/api/crawls", (route) => route.fulfill({ json: { success: true, id, clamped, notices: [] } }));
    await page.route(`/api/crawls/${id}{,/**}`, (route) =>
      route.continue({ headers: { authorization: `Bearer ${server.token}` } }),
    );
    await page.keyboard.press("Enter");
    await see(page, "“Page limit” is 500");
    const crawl = new URL(page.url()).pathname;
    await page.goto("/crawls");
    await page.locator(`a[href="${crawl}"]`).waitFor();
    await expectUsable(page);

    await link(page, "Sign in").click();
    await page.getByLabel("Token").fill("wrong");
    await page.keyboard.press("Enter");
    await see(page, "The token is not valid.");
    await expectUsable(page);
    await page.getByLabel("Token").fill(` ${server.url}/#token=${server.token} `);
    await page.keyboard.press("Enter");
    await page.waitForURL("/crawls");

    await page.goto("/account#token=wrong");
    await see(page, "The link's token is not valid");
    await see(page, "Signed in as the owner");
    await button(page, "Sign out").click();
    await link(page, "Sign in").waitFor();
    expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain(server.token);
  });

  test("a server that is closed to anonymous use opens on signing in", async () => {
    const page = await openPage("/crawls", { anonymous: true });
    await page.route("/api/webcrawl/health", (route) => route.fulfill({ json: { success: true, anonymous: false } }));
    await link(page, "New crawl").click();
    await see(page, "This server needs a token.");
    await page.getByLabel("Token").fill(server.token);
    await page.keyboard.press("Enter");
    await page.getByLabel("Site to crawl").waitFor();
  });

  test("says so when a crawl is missing or the server is out of reach, and recovers", async () => {
    const page = await openPage("/crawls/none", { refusals: /404|ERR_FAILED/ });
    await see(page, "There is no crawl none.");
    await expectUsable(page);
    await page.route("/api/projects", (route) => route.abort());
    await link(page, "Projects").click();
    await see(page, "does not answer");
    await page.unroute("/api/projects");
    await see(page, "No projects yet");
  });

  test("a site's markup stays text in every view, and its script URLs are no links", async () => {
    const site = await serveSite(markupSite);
    const id = await crawled({ url: site.origin });
    site.close();
    const page = await openPage(`/crawls/${id}`, { refusals: /40[04]/ });
    async function expectInert(text: string) {
      await page.locator("main", { hasText: text }).waitFor();
      await page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true");
      await eventually(() => page.locator("details:not(:has(.fold-body)), [aria-busy=true]").count()).toBe(0);
      expect(await page.locator("main :is(img, script, [onerror])").count()).toBe(0);
      const foreign = "a:not([href^='/'], [href^='http'][rel=noreferrer])";
      expect(await page.locator(foreign).count()).toBe(0);
    }
    await expectInert("Fix these first");
    await tab(page, "Findings");
    await expectInert("All areas");
    await see(page, MARKUP);
    await tab(page, "Tables");
    for (const table of ["Links", "Images", "Cases", "Pages"]) {
      await button(page.locator(".chips"), table).click();
      await page.locator(`table[aria-label=${table}]`).waitFor();
      await expectInert(table === "Cases" ? "Finding" : MARKUP);
    }
    await page.locator("tbody a").nth(1).click();
    await expectInert("In search results");
    expect(await page.locator(".result b").textContent()).toBe(MARKUP);
    await tab(page, "Structure");
    await expectInert("Download SVG");
    await page.goto(`/crawls/${id}/search?q=teapot`);
    await expectInert("Teapot <img");
    await page.goto(`/crawls/${id}/page?url=javascript:alert(6)`);
    await expectInert("javascript:");
  });
});

import { afterAll, beforeAll, expect, test } from "vitest";
import { html, serveSite } from "../../support/server";
import {
  ask,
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
  server,
  tab,
} from "./browser";
import { faultyShop } from "./shop";

inBrowser("a crawl in the web UI", () => {
  let shop: Awaited<ReturnType<typeof serveSite>>;
  let id: string;
  beforeAll(async () => {
    shop = await serveSite(faultyShop);
    id = await crawled({ url: shop.origin, words: "scan" });
  });
  afterAll(() => shop?.close());

  test("goes from a typed URL to what to fix, and to a downloaded sitemap", async () => {
    const page = await openPage("/");
    expect(page.url()).not.toContain("token");
    await expectUsable(page);
    await page.getByLabel("Site to crawl").fill(shop.origin);
    await page.keyboard.press("Enter");
    await see(page, "Fix these first");
    await page
      .locator("summary", { hasText: /description/i })
      .first()
      .click();
    await see(page, "How to fix it");
    await expectUsable(page);

    await button(page, "Export").click();
    await expectUsable(page);
    const sitemap = await downloaded(page, button(page, "sitemap.xml"));
    expect(sitemap.name).toBe("sitemap.xml");
    expect(sitemap.text).toContain(`<loc>${shop.origin}/products/sencha</loc>`);
    await page.keyboard.press("Escape");
    await eventually(() => page.evaluate("document.activeElement.textContent")).toBe("Export");
  });

  test.each([
    ["wide and light", {}],
    ["on a dark phone", { ...PHONE, colorScheme: "dark" as const }],
  ])("shows each view %s", async (_, options) => {
    const page = await openPage(`/crawls/${id}`, options);
    const steps = [
      [async () => {}, "Site score"],
      [() => tab(page, "Findings").then(() => page.locator("#rule-title-missing summary").click()), "/products/assam"],
      [() => tab(page, "Tables"), "/collections/teaware"],
      [() => link(page, "/products/sencha").click(), "# Spring Sencha"],
      [() => tab(page, "Structure"), "H1: Journal"],
      [() => tab(page, "Search").then(() => page.getByLabel("Search this site").fill("Shizuoka")), "/products/sencha"],
      [() => tab(page, "Words"), "Unique words"],
    ] as const;
    for (const [go, text] of steps) {
      await go();
      await (text.startsWith("H1") ? page.locator("svg text", { hasText: text }).waitFor() : see(page, text));
      await expectUsable(page);
    }
  });

  test("folds and zooms the tree, and saves what is drawn", async () => {
    const page = await openPage(`/crawls/${id}/structure`);
    const sencha = page.locator("g[data-id='/products/sencha']");
    const { width } = (await sencha.boundingBox())!;
    await button(page, "Zoom out").click();
    expect((await sencha.boundingBox())!.width).toBeLessThan(width);
    await button(page, "Pages under /products").click();
    await sencha.waitFor({ state: "detached" });
    const { text } = await downloaded(page, button(page, "Download SVG"));
    expect(text).toContain("/collections/teaware");
    expect(text).not.toContain("/products/sencha");
    await page.setViewportSize({ width: 800, height: 720 });
    const about = page.locator("g[data-id='/about'] a");
    await about.hover();
    const { x, y } = (await about.boundingBox())!;
    await page.mouse.down();
    await page.mouse.move(x + 20, y + 20, { steps: 4 });
    await page.mouse.up();
    expect((await about.boundingBox())!.x).toBeLessThan(x);
    expect(page.url()).toMatch(/structure$/);
    await about.click();
    await see(page, "In search results");
  });

  test("mutes a finding, says why a pattern is refused, and undoes it", async () => {
    const page = await openPage(`/crawls/${id}/findings?rule=title-missing`, { refusals: /400/ });
    await button(page, "Mute").click();
    await page.getByLabel("Only on URLs").fill("(");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").getByRole("alert").waitFor();
    await page.getByLabel("Only on URLs").fill("");
    await page.keyboard.press("Enter");
    await page.locator("#rule-title-missing").waitFor({ state: "detached" });
    expect((await ask(`/crawls/${id}`)).options.mute).toEqual(["title-missing"]);
    await button(page, "Unmute").click();
    await page.locator("#rule-title-missing").waitFor();
  });

  test("an imported bundle opens on its search, and shows no fact that it lacks", async () => {
    const body = await (await server.api(`/api/crawls/${id}/export?format=bundle`)).arrayBuffer();
    const headers = { authorization: `Bearer ${server.token}` };
    const imported = await (await fetch(`${server.url}/api/imports`, { method: "POST", headers, body })).json();
    const page = await openPage(`/crawls/${imported.id}`);
    await page.getByLabel("Search this site").fill("Shizuoka");
    await link(page, "Spring Sencha").click();
    await see(page.locator("pre"), "Shizuoka");
    expect(await page.locator(".facts, .stats").count()).toBe(0);
  });

  test("waits for a cancelled crawl's results", async () => {
    const page = await openPage("/crawls");
    const done = { ...(await ask(`/crawls/${id}`)), state: "cancelled" };
    let status = { ...done, summary: null, audit: null, progress: { ...done.progress, phase: "aggregation" } };
    await page.route(`/api/crawls/${id}`, (route) => route.fulfill({ json: status }));
    await page.locator(`a[href="/crawls/${id}"]`).click();
    await page.getByRole("heading", { name: "Ranking and auditing" }).waitFor();
    status = done;
    await see(page, "Fix these first");
  });

  test("saves each part of a split sitemap, and says why an export was refused", async () => {
    const page = await openPage(`/crawls/${id}`, { refusals: /422/ });
    const json = { success: false, code: "unsupported", error: "There is no browser." };
    await page.route("/api/crawls/*/report", (route) => route.fulfill({ status: 422, json }));
    await page.route("/api/crawls/*/export?*", (route) => {
      const query = new URL(route.request().url()).searchParams;
      const part = query.get("part");
      const headers = { "content-disposition": `attachment; filename="sitemap${part ? `-${part}` : ""}.xml"` };
      return route.fulfill({ body: "<urlset/>", headers: part ? headers : { ...headers, "sitewalk-parts": "2" } });
    });
    const names = [];
    page.on("download", (download) => names.push(download.suggestedFilename()));
    await button(page, "Export").click();
    await button(page, "sitemap.xml").click();
    await eventually(() => names.toSorted()).toEqual(["sitemap-1.xml", "sitemap-2.xml", "sitemap.xml"]);
    await button(page, "report.pdf").click();
    await see(page.getByRole("dialog"), "There is no browser.");
  });

  test("joins the pieces of an export, and saves nothing when a piece or a part fails", async () => {
    const page = await openPage(`/crawls/${id}`, { refusals: /404/ });
    const gone = { status: 404, json: { success: false, code: "not-found", error: "The crawl has been deleted." } };
    await page.route("/api/crawls/*/export?*", (route) => {
      const query = new URL(route.request().url()).searchParams;
      const format = query.get("format");
      if (query.get("part") === "2") return route.fulfill(gone);
      const headers = format === "sitemap" ? { "sitewalk-parts": "2" } : { "sitewalk-next-piece": format };
      return route.fulfill({ body: "first,", headers });
    });
    await page.route("/api/crawls/*/export/*", (route) =>
      route.fulfill(route.request().url().endsWith("/txt") ? { body: "last" } : gone),
    );
    const saved = [];
    page.on("download", (download) => saved.push(download));
    await button(page, "Export").click();
    await button(page, "pages.csv").click();
    await see(page, "The download broke off, so nothing was saved. The crawl has been deleted.");
    await button(page, "sitemap.xml").click();
    await see(page, /^The crawl has been deleted/);
    expect((await downloaded(page, button(page, "urls.txt"))).text).toBe("first,last");
    expect(saved).toHaveLength(1);
  });

  test("follows a running crawl, pauses, resumes and cancels it, and says what was cut off", async () => {
    const endless = await serveSite(({ url }) => {
      const at = Number(new URL(url).pathname.slice(2));
      return Number.isNaN(at)
        ? new Response(null, { status: 404 })
        : html(`<title>Step ${at}</title><a href="/p${at + 1}">Next</a>`);
    });
    const started = await ask("/crawls", { url: endless.origin, maxPages: 0 });
    const page = await openPage(`/crawls/${started.id}`);
    await page.locator(".arrivals a").nth(1).waitFor();
    await button(page, "Pause").click();
    await button(page, "Resume").waitFor();
    expect((await ask(`/crawls/${started.id}`)).state).toBe("paused");
    await page.reload();
    await page.locator(".arrivals a").first().waitFor();
    await expectUsable(page);
    await button(page, "Resume").click();
    await button(page, "Pause").waitFor();
    await button(page, "Cancel").click();
    await button(page, "End the crawl").click();
    await see(page, "this result is partial. The crawl was cancelled");

    await button(page, "More actions").click();
    await button(page, "Delete").click();
    await button(page, "Delete the crawl").click();
    await page.waitForURL("/crawls");
    expect((await ask(`/crawls/${started.id}`)).code).toBe("not-found");
    endless.close();
  });
});

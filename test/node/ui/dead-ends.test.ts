import { afterAll, beforeAll, expect, test } from "vitest";
import { html, serveSite } from "../../support/server";
import {
  ask,
  button,
  crawled,
  downloaded,
  eventually,
  expectUsable,
  finished,
  inBrowser,
  link,
  openPage,
  PHONE,
  see,
  server,
  tab,
} from "./browser";

const PATHS = ["/", "/über-uns/", "/blog/", "/blog/tea", "/blog/cups", "/hidden"];

inBrowser("no path in the web UI is a dead end", () => {
  let site: Awaited<ReturnType<typeof serveSite>>;
  let id: string;
  let isTeaGone = false;
  beforeAll(async () => {
    site = await serveSite(({ url }) => {
      const path = decodeURI(new URL(url).pathname);
      if (!PATHS.includes(path) || (isTeaGone && path === "/blog/tea")) return new Response("", { status: 404 });
      const robots = path === "/hidden" ? '<meta name="robots" content="noindex">' : "";
      const links = PATHS.map((to) => `<a href="${to}">Go</a>`).join(" ");
      return html(`${robots}<main><h1>${path}</h1><p>A teapot stands on ${path} today.</p></main><nav>${links}</nav>`);
    });
    id = await crawled({ url: site.origin });
  });
  afterAll(() => site?.close());

  test("a crawl's words are counted, and its search says how many pages it covers", async () => {
    const page = await openPage(`/crawls/${id}/search`);
    await see(page, "Search 5 pages");
    await page.getByLabel("Include noindex pages").check();
    await see(page, "Search 6 pages");
    await page.getByLabel("Search this site").fill("teapot");
    await eventually(() => page.locator(".hits li").count()).toBe(6);

    await tab(page, "Words");
    await link(page, "Count this site's words").click();
    await see(page, "The earlier crawl's options are filled in");
    await page.getByLabel("Count words").waitFor();
    await button(page, /^Crawl$/).click();
    await see(page, "Words in all");
    await see(page, "6 pages in");
    await tab(page, "Tables");
    await see(page, "/blog/tea");
  });

  test("a mute takes a path as it is shown, and one that matches nothing says so", async () => {
    const page = await openPage(`/crawls/${id}/findings?rule=title-missing`, PHONE);
    await button(page, "All findings as CSV").waitFor();
    await button(page, "Mute").click();
    await page.getByLabel("Only on URLs").fill("/shop/");
    await page.keyboard.press("Enter");
    await see(page.getByRole("alert"), "matches none of this finding's URLs");
    await page.getByLabel("Only on URLs").fill("^/über-uns/");
    await page.keyboard.press("Enter");
    await button(page, "Unmute").waitFor();
    expect((await ask(`/crawls/${id}`)).options.mute).toEqual(["title-missing:^/über-uns/"]);
  });

  test("Back finds the tree as it was left, and All levels opens what was folded by hand", async () => {
    const page = await openPage(`/crawls/${id}/structure`);
    const [tea, about] = [page.locator("g[data-id='/blog/tea']"), page.locator("g[data-id='/hidden']")];
    await button(page, "Pages under /blog").click();
    await button(page, "Zoom out").click();
    const { width } = (await about.boundingBox())!;
    await about.locator("a").click();
    await see(page, "In search results");
    await page.goBack();
    expect([(await about.boundingBox())!.width, await tea.count()]).toEqual([expect.closeTo(width, -1), 0]);
    await button(page, "All levels").click();
    await tea.waitFor();
  });

  test("a start in a directory, a site beside a list and a failed start each say what happened", async () => {
    const page = await openPage(`/crawls/${await crawled({ url: `${site.origin}/blog/` })}`);
    await see(page, "This is only part of the site.");
    await see(page, "Score of 3 pages");
    await link(page, "Crawl the whole site").click();
    await eventually(() => page.getByLabel("Whole site").isChecked()).toBe(true);

    await link(page, "New crawl").click();
    await page.getByLabel("Site to crawl").fill(site.origin);
    await button(page, "Options").click();
    await page.locator("summary", { hasText: "Crawl a list" }).click();
    await page.getByLabel("List of URLs").fill(`${site.origin}/blog/tea`);
    expect(await page.getByLabel("Basic authentication").getAttribute("type")).toBe("password");
    await button(page, /^Crawl$/).click();
    await see(page, "2 pages in");

    const failed = await crawled({ url: `${site.origin}/gone` });
    await link(page, "Crawls").click();
    await see(page.locator(`a[href$='${failed}']`), "answered HTTP 404");
    expect((await ask("/crawls", { url: site.origin, concurrency: 999 })).error).toMatch(/must be at most \d+\.$/);
  });

  test("signed out, options that need a token are not offered, and advice that names one says to sign in", async () => {
    const page = await openPage("/", { anonymous: true, refusals: /502/ });
    await button(page, "Options").click();
    await page.locator("summary:has(b:text-is('Scope'))").click();
    await see(page, "Sign in to set “Ignore robots.txt”.");
    expect(await page.getByLabel(/Ignore robots|Basic authentication/).count()).toBe(0);
    await expectUsable(page);

    // No site on loopback is open to a caller without a token, so the owner's answers stand in.
    const locked = await serveSite(({ url }) => new Response("", { status: url.endsWith(".txt") ? 404 : 401 }));
    const json = await ask("/probe", { url: locked.origin });
    locked.close();
    await page.route("/api/probe", (route) => route.fulfill({ status: 502, json }));
    await page.getByLabel("Site to crawl").fill(locked.origin);
    await page.keyboard.press("Enter");
    await see(page.getByRole("alert"), "Sign in to set “Basic authentication” and “Cookies”.");

    const cut = await crawled({ url: site.origin, maxPages: 2 });
    const status = await ask(`/crawls/${cut}`);
    await page.route(`/api/crawls/${cut}/**`, (route) =>
      route.continue({ headers: { authorization: `Bearer ${server.token}` } }),
    );
    await page.route(`/api/crawls/${cut}`, (route) =>
      route.fulfill({ json: { ...status, options: { ...status.options, maxPages: 500 } } }),
    );
    await page.goto(`/crawls/${cut}`);
    await see(page, "Without a token, a crawl goes no further. Sign in");
    expect(await page.getByText("Crawl further").count()).toBe(0);
  });

  test("a project links to no deleted run, names itself in Compare, and keeps unsaved settings", async () => {
    const { project } = await ask("/projects", { url: site.origin, name: "Tea", keepRuns: 1, options: { delayMs: 0 } });
    for (isTeaGone of [false, true, true]) {
      const run = await finished((await ask("/projects/Tea/crawls", {})).id);
      await eventually(async () => (await ask(`/projects/Tea/runs/${run}`)).run.judged).toBe(true);
    }
    isTeaGone = false;
    await eventually(async () => (await ask("/projects/Tea/runs")).runs).toHaveLength(1);
    const answers = [false, false, true];
    const page = await openPage(`/projects/${project.id}`, {
      onDialog: (dialog) => (answers.shift() ? dialog.accept() : dialog.dismiss()),
    });
    await see(page, "no change");
    expect(await page.getByLabel("Compare with the run before").count()).toBe(0);
    await tab(page, "Alerts");
    await see(page, "/blog/tea");
    await eventually(() => page.locator("main a[href^='/crawls/']").count()).toBe(0);

    await tab(page, "Settings");
    await page.getByLabel("Runs to keep").fill("7");
    await tab(page, "History");
    await page.evaluate("history.back()");
    await eventually(() => [answers.length, page.url().split("/").pop()]).toEqual([1, "settings"]);
    expect(await page.getByLabel("Runs to keep").inputValue()).toBe("7");
    await link(page, "Crawls").click();
    await page.waitForURL("/crawls");
    await page.getByLabel("Runs to keep").waitFor({ state: "detached" });

    await page.goto(`/crawls/${id}/compare`);
    await page.locator("optgroup[label='Project Tea'] option").waitFor({ state: "attached" });
  });

  test("the report takes a logo, a name and a note, and word that the server is away goes once it is back", async () => {
    const page = await openPage(`/crawls/${id}`, { refusals: /ERR_FAILED/ });
    await button(page, "Export").click();
    await page.getByText("Put your logo").click();
    await page
      .getByLabel("Your logo")
      .setInputFiles({ name: "logo.png", mimeType: "image/png", buffer: Buffer.from("text") });
    await see(page, "logo.png is not a PNG");
    const buffer = Buffer.from(await (await fetch(`${server.url}/favicon.svg`)).arrayBuffer());
    await page.getByLabel("Your logo").setInputFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer });
    await page.getByLabel("Prepared by").fill("Leaf & Co");
    await page.getByLabel("Note").fill("Titles first.");
    await expectUsable(page);

    await page.route("/api/**", (route) => route.abort());
    await button(page, "report.html").click();
    await see(page, "does not answer");
    await page.unroute("/api/**");
    await page.getByText("does not answer").waitFor({ state: "detached" });
    const { text } = await downloaded(page, button(page, "report.html"));
    expect(text).toMatch(/<img src="data:image\/svg\+xml;base64,.*Leaf &amp; Co.*Titles first\./s);
  });
});

import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../../src/local/listen";
import { serveSite } from "../../support/server";
import { ask, button, crawled, eventually, expectUsable, finished, inBrowser, link, openPage, see } from "./browser";

const html = (title, body = "") =>
  new Response(`<!doctype html><html lang="en"><title>${title}</title><h1>${title}</h1>${body}`, {
    headers: { "content-type": "text/html" },
  });

/** Three pages that link to each other. With `password`, it lets nobody else in. */
async function smallSite(password?: string) {
  const site = await serveSite(({ url, headers }) => {
    if (password && headers.get("authorization") !== `Basic ${btoa(password)}`)
      return new Response("", { status: 401 });
    const { pathname } = new URL(url);
    if (!/^\/[abc]?$/.test(pathname)) return new Response("", { status: 404 });
    return html(`Page ${pathname}`, '<a href="/a">A</a> <a href="/b">B</a>');
  });
  onTestFinished(() => void site.close());
  return site.origin;
}

/** A proxy for plain http, which records the login of each request. */
async function smallProxy() {
  const logins = [];
  const proxy = await listen((incoming, response) => {
    logins.push(incoming.headers["proxy-authorization"]);
    get(incoming.url, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
  });
  onTestFinished(() => void proxy.close());
  return { url: `http://ann:open-sesame@127.0.0.1:${proxy.port}`, logins };
}

async function newProject(url, fields = {}, options = {}) {
  const body = { url, name: crypto.randomUUID(), ...fields, options: { delayMs: 0, ...options } };
  const { id } = (await ask("/projects", body)).project;
  return {
    show: async () => (await ask(`/projects/${id}`)).project,
    settings: () => openPage(`/projects/${id}/settings`, { refusals: /409/ }),
    runs: async () => (await ask(`/projects/${id}/runs`)).runs,
    async run() {
      const run = await finished((await ask(`/projects/${id}/crawls`, {})).id);
      await eventually(async () => (await ask(`/projects/${id}/runs/${run}`)).run.judged).toBe(true);
    },
  };
}

const unfold = (page, group) => page.locator(`summary:has(b:text-is('${group}'))`).click();

async function save(page) {
  await button(page, "Save the changes").click();
  await page.waitForURL(/projects\/[^/]+$/);
}

/** The paths of the pages of the crawl that the browser goes to. */
async function pathsCrawled(page) {
  await page.waitForURL(/crawls\/[^/]+$/);
  const id = await finished(page.url().split("/").pop());
  return (await ask(`/crawls/${id}/pages`)).pages.map(({ url }) => new URL(url).pathname);
}

inBrowser("a project's settings", () => {
  test("a header and a cookie are added to the saved ones, and each can be removed", async () => {
    const saved = { headers: { "X-One": "1", "X-Two": "2" }, cookies: ["a=1", "b=2"] };
    const project = await newProject(await smallSite(), {}, saved);
    const page = await project.settings();
    await unfold(page, "Requests");
    await page.getByLabel("Headers", { exact: true }).fill("X-Three: 3");
    await page.getByLabel("Cookies", { exact: true }).fill("c=3");
    await save(page);
    expect((await project.show()).credentials).toMatchObject({
      headers: ["X-One", "X-Two", "X-Three"],
      cookies: ["a", "b", "c"],
    });
    await link(page, "Settings").click();
    await page.getByLabel("Remove the header X-Two").check();
    await page.getByLabel("Remove the cookie a").check();
    await expectUsable(page);
    await save(page);
    expect((await project.show()).credentials).toMatchObject({ headers: ["X-One", "X-Three"], cookies: ["b", "c"] });
  });

  test("a second tab saves only what was changed in it", async () => {
    const project = await newProject(await smallSite(), { keepRuns: 2 }, { exclude: ["old", "older"] });
    const [first, second] = [await project.settings(), await project.settings()];
    await unfold(first, "Scope");
    await second.getByLabel("Run", { exact: true }).selectOption("day");
    await second.getByLabel("Runs to keep").fill("30");
    await unfold(second, "Scope");
    await second.getByLabel("Excluded URLs").fill("old\nolder\ntheirs");
    await save(second);
    await unfold(first, "Requests");
    await first.getByLabel("Timeout").fill("5000");
    await first.getByLabel("Excluded URLs").fill("old\nmine");
    await save(first);
    expect(await project.show()).toMatchObject({
      keepRuns: 30,
      schedule: { every: "day" },
      options: { timeoutMs: 5000, exclude: ["old", "theirs", "mine"] },
    });
  });

  test("it asks before it deletes runs or drops credentials", async () => {
    const project = await newProject(await smallSite(), {}, { auth: "me:pw" });
    await project.run();
    await project.run();
    const page = await project.settings();
    await page.getByLabel("Runs to keep").fill("1");
    await page.getByLabel("Address").fill(await smallSite());
    await button(page, "Save the changes").click();
    await see(page.getByRole("dialog"), /deletes 1 older run for good\. Moving to .* drops the password/);
    await expectUsable(page);
    await page.keyboard.press("Escape");
    expect(await project.show()).toMatchObject({ keepRuns: 10, credentials: { auth: true } });
    await button(page, "Save the changes").click();
    await button(page, "Save anyway").click();
    await eventually(project.runs).toHaveLength(1);
    expect((await project.show()).credentials.auth).toBe(false);
  });

  test("revoking a user's only token names the user, and says what goes on", async () => {
    await ask("/users", { name: "agency" });
    const page = await openPage("/account");
    await button(page, "Revoke").click();
    await see(page.getByRole("dialog"), "Revoke agency's token “first”?");
    await see(page.getByRole("dialog"), "their schedules and webhooks go on");
  });

  test("a list is crawled again as it was, or with a longer list in its place", async () => {
    const site = await smallSite();
    const id = await crawled({ urls: [`${site}/b`, `${site}/a`] });
    const same = await openPage(`/?from=${id}`);
    await see(same, "Use its list of 2 URLs");
    await expectUsable(same);
    await button(same, /^Crawl$/).click();
    expect(await pathsCrawled(same)).toEqual(["/b", "/a"]);

    const other = await openPage(`/?from=${id}`);
    await see(other, "Use its list of 2 URLs");
    await unfold(other, "List");
    const buffer = Buffer.from(
      `shop.test;\r\nName;URL;Old\r\n#1;${site}/a;${site}/x\r\n#N/A;${site}/c;\r\n"A\tB";${site}/;`,
    );
    await other.getByLabel("List file").setInputFiles({ name: "urls.csv", mimeType: "text/csv", buffer });
    await button(other, /^Crawl$/).click();
    expect(await pathsCrawled(other)).toEqual(["/a", "/c", "/"]);
    await see(other, '1 more URL in column "Old"');
  });

  test("a list that is watched as a project is the same list", async () => {
    const site = await smallSite();
    const page = await openPage(`/projects/new?from=${await crawled({ urls: [`${site}/b`, `${site}/a`] })}`);
    await button(page, "Create the project").click();
    await button(page, "Run now").click();
    expect(await pathsCrawled(page)).toEqual(["/b", "/a"]);
  });

  test.each([
    ["/", /^Crawl$/],
    ["/projects/new", "Create the project"],
  ])("%s asks for the password of the crawl that it repeats", async (path, submit) => {
    const id = await crawled({ url: await smallSite("me:pw"), auth: "me:pw" });
    const page = await openPage(`${path}?from=${id}`);
    await page.getByLabel("Basic authentication").waitFor();
    await button(page, submit).click();
    await see(page.getByRole("alert"), "Type the password under “Requests”");
    await expectUsable(page);
    await page.getByLabel("Basic authentication").fill("me:pw");
    await button(page, submit).click();
    if (path !== "/") await button(page, "Run now").click();
    expect(await pathsCrawled(page)).toEqual(["/", "/a", "/b"]);
  });

  test("a crawl is repeated with its browser and document options, and only once its proxy is typed again", async () => {
    const { url: proxy, logins } = await smallProxy();
    const options = { proxy, javascript: "never", documents: true, pageTypes: ["cart:/a$"] };
    const page = await openPage(`/?from=${await crawled({ url: await smallSite(), ...options })}`);
    await page.getByLabel("Proxy").waitFor();
    expect(await page.content()).not.toContain("open-sesame");
    await button(page, /^Crawl$/).click();
    await see(page.getByRole("alert"), "Type the proxy under “Requests”");
    expect(await page.getByLabel("Proxy").getAttribute("type")).toBe("password");
    await page.getByLabel("Proxy").fill(proxy);
    logins.length = 0;
    await button(page, /^Crawl$/).click();
    expect(await pathsCrawled(page)).toEqual(["/", "/a", "/b"]);
    expect(new Set(logins)).toEqual(new Set([`Basic ${btoa("ann:open-sesame")}`]));
    const repeated = await ask(`/crawls/${page.url().split("/").pop()}`);
    expect(repeated.options).toMatchObject({ javascript: "never", documents: true, pageTypes: options.pageTypes });
    expect(JSON.stringify(repeated)).not.toContain("open-sesame");
  });

  test("a partial result says so in each view, in the export dialog and in the list of crawls", async () => {
    const id = await crawled({ url: await smallSite(), maxPages: 2 });
    const page = await openPage(`/crawls/${id}`);
    await see(page, "Score of 2 pages");
    for (const view of ["Findings", "Tables", "Structure", "Search", "Overview"]) {
      await link(page.locator(".tabs"), view).click();
      await see(page, /This result is partial\. The page limit left out .* The result covers 2 pages/);
    }
    await expectUsable(page);
    await button(page, "Export").click();
    await see(page.getByRole("dialog"), "This result is partial.");
    await page.goto("/crawls");
    await see(page.locator(`a[href$='${id}']`), "Partial");
  });

  test("a crawl that read no page has no score, and does not say that all is well", async () => {
    const page = await openPage(`/crawls/${await crawled({ urls: [`${await smallSite()}/gone`] })}`);
    await page.getByRole("heading", { name: "No score" }).waitFor();
    expect(await page.getByText("Nothing to fix").count()).toBe(0);
  });
});

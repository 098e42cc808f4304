import { env } from "cloudflare:test";
import fc from "fast-check";
import { expect, test } from "vitest";
import { api, crawl, results, settled, start } from "../../support/api";
import { newProject, newUser } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";
import { gate, SIZE, substance, treeSite } from "../../support/tree-site";
import { serveWordPress } from "../../support/wordpress";

const resume = (id, body, init = {}) => api(`/api/crawls/${id}/resume`, { ...init, body });
const rowsOf = (site) => env.DB.prepare("SELECT count(*) AS n FROM crawls WHERE url = ?").bind(site.url).first("n");
const repeatedRequests = ({ requests }) =>
  requests
    .map(({ method, path }) => `${method} ${path}`)
    .filter((request, at, all) => !request.endsWith("/robots.txt") && all.indexOf(request) < at);

/** A site with all that a crawl meets after its links: a sitemap, files, second spellings, a trap and a landing page. */
function variedSite() {
  const site = serve((_, path) => {
    const n = Number(/^\/p(\d+)\/?$/.exec(path)?.[1]);
    const month = /^\/calendar\/(\d+)\/01$/.exec(path)?.[1];
    if (path === "/") return article("home", links("/p1", "/p2", "/moved", "/calendar/2001/01", "/notes.txt"));
    if (n < 16) {
      const next = [n * 2 + 1, n * 2 + 2].filter((child) => child < 16).map((child) => `/p${child}`);
      return article(`page ${n}`, `${links(...next, `/p${n}/`, "/gone")}<img src="/i${n % 3}.png" alt="">`);
    }
    if (month) return article("calendar", links(`/calendar/${Number(month) + 1}/01`));
    if (path === "/moved") return redirect("/p9");
    if (path === "/orphan" || path === "/landing") return article(path, links("/from-orphan"));
    if (path === "/from-orphan") return article(path);
    if (path.endsWith(".png")) return { headers: { "content-type": "image/png" }, body: "png" };
    if (path === "/notes.txt") return { headers: { "content-type": "text/plain" }, body: "notes" };
    if (path !== "/sitemap.xml") return;
    const entries = ["/p14", "/orphan", "/p3"].map((it) => `<url><loc>${site.origin}${it}</loc></url>`);
    return { headers: { "content-type": "application/xml" }, body: `<urlset>${entries.join("")}</urlset>` };
  });
  return site;
}

test("wherever it was cut off, a continued crawl equals a whole one and fetches nothing twice", async () => {
  const options = { resources: true, landingPages: ["/landing"], fresh: true };
  const site = variedSite();
  const whole = await crawl(site, options, "&all=true");
  expect(whole.summary).toMatchObject({ completeness: { state: "whole" }, traps: [{ kind: "calendar" }] });
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(cuts, async (limits) => {
    const [first, ...later] = limits.sort((a, b) => a - b);
    site.requests.length = 0;
    const { id, summary } = await crawl(site, { ...options, maxPages: first });
    expect(summary.completeness.state).toBe("partial");
    for (const maxPages of [...later, 0]) {
      expect((await resume(id, { maxPages })).error).toBeUndefined();
      await settled(id);
    }
    const continued = await results(id, "&all=true");
    expect(substance(continued)).toEqual(substance(whole));
    expect([continued.scores, continued.summary.traps]).toEqual([whole.scores, whole.summary.traps]);
    expect(repeatedRequests(site)).toEqual([]);
  });
  await fc.assert(property, { seed: 16, numRuns: 5 });
});

test("it keeps its id, its search follows, and nothing of the earlier crawl is left", async () => {
  const site = treeSite();
  const { id } = await crawl(site, { maxPages: 5 });
  const hits = async () => (await api(`/api/crawls/${id}/search?q=story&wait=20000`)).total;
  const before = await hits();
  await resume(id, { maxPages: 0 });
  expect((await results(id)).pages).toHaveLength(SIZE);
  expect([before < 6, await hits()]).toEqual([true, SIZE]);
  expect((await api("/api/crawls")).crawls.filter(({ url }) => url === site.url)).toMatchObject([{ id }]);
  await expect.poll(() => rowsOf(site)).toBe(1);
  expect((await results(id)).page("/p1").content).toContain("story of page 1");
});

test("it asks again for credentials, and tries again what failed when the crawl broke off", async () => {
  let [password, served] = ["old", 0];
  const paths = Array.from({ length: 10 }, (_, n) => `/p${n}`);
  const site = serve(({ headers }, path) => {
    if (path !== "/" && !paths.includes(path)) return;
    if (++served === 4) password = "new";
    return headers.get("authorization") === `Basic ${btoa(`me:${password}`)}`
      ? article(path, links(...paths))
      : { status: 401 };
  });
  const { id, summary } = await crawl(site, { auth: "me:old", concurrency: 1 });
  expect([summary.completeness.state, summary.fetchedPages]).toEqual(["broken", 3]);
  expect(await resume(id, { maxPages: 0 })).toMatchObject({
    code: "invalid",
    error: expect.stringContaining("the password"),
  });
  await resume(id, { maxPages: 0, auth: "me:new" });
  expect((await results(id)).summary).toMatchObject({ completeness: { state: "whole" }, fetchedPages: 11 });
  expect(site.hits("/p0")).toEqual(["GET"]);
});

test.each(["cancelled", "closed by robots.txt"])(
  "a continued crawl that is %s keeps its earlier results",
  async (how) => {
    const held = gate();
    const site = treeSite();
    const before = await crawl(site, { maxPages: 20 });
    const pages = site.routes;
    site.routes = async (request, path) => {
      if (path !== "/robots.txt") return pages(request, path);
      if (how === "cancelled") await held.wait();
      return "User-agent: *\nDisallow: /";
    };
    await resume(before.id, { maxPages: 0 });
    if (how === "cancelled") await held.reached().then(() => api(`/api/crawls/${before.id}/cancel`, { body: {} }));
    held.isOpen = true;
    await expect.poll(async () => (await settled(before.id)).state).toBe("complete");
    expect((await settled(before.id)).reason.message).toContain("keeps its earlier results");
    expect(substance(await api(`/api/crawls/${before.id}/export`))).toEqual(substance(before));
    await expect.poll(() => rowsOf(site)).toBe(1);
  },
);

test("deleting a crawl while it is being continued deletes the earlier one too", async () => {
  const held = gate();
  const site = treeSite((n) => n === 40 && held.wait());
  const { id } = await crawl(site, { maxPages: 5 });
  await resume(id, { maxPages: 0 });
  await held.reached();
  await api(`/api/crawls/${id}`, { method: "DELETE" });
  held.isOpen = true;
  await expect.poll(() => rowsOf(site)).toBe(0);
});

test("a site that needs the cookie from its start page can be continued", async () => {
  const paths = ["/a", "/b", "/c", "/d"];
  const site = serve(({ headers }, path) => {
    if (path === "/") return { headers: { "set-cookie": "visit=1" }, body: article("home", links(...paths)) };
    if (paths.includes(path)) return headers.get("cookie") === "visit=1" ? article(path) : redirect("/", 302);
  });
  const { id } = await crawl(site, { maxPages: 2 });
  const before = site.hits("/a");
  await resume(id, { maxPages: 0 });
  expect([(await results(id)).paths, site.hits("/a")]).toEqual([["/", ...paths], before]);
});

test("a continued Firecrawl job keeps to its section", async () => {
  const site = serve((_, path) =>
    /^\/(blog|shop)/.test(path) ? article(path, links("/blog/a", "/blog/b", "/shop")) : undefined,
  );
  const { id } = await api("/v2/crawl", { body: { url: `${site.origin}/blog`, limit: 2, delay: 0 } });
  await settled(id);
  await resume(id, { maxPages: 50 });
  expect((await results(id)).paths).toEqual(["/blog", "/blog/a", "/blog/b"]);
});

test("a cancel that gained no page leaves the result as it was", async () => {
  const held = gate();
  const { id } = await crawl(
    treeSite((n) => n === 4 && held.wait()),
    { maxPages: 4, concurrency: 1 },
  );
  await resume(id, { maxPages: 0 });
  await held.reached();
  await api(`/api/crawls/${id}/cancel`, { body: {} });
  held.isOpen = true;
  await expect.poll(async () => (await settled(id)).state).toBe("complete");
  expect((await settled(id)).summary).toMatchObject({ fetchedPages: 4, completeness: { state: "partial" } });
});

test("a paused crawl whose listing stopped at its limit takes no new one, and is continued once it has ended", async () => {
  const held = gate();
  const site = serveWordPress();
  const { routes } = site;
  site.routes = async (request, path) => {
    if (/^\/(post|page)-/.test(path) && request.method === "GET") await held.wait();
    return routes(request, path);
  };
  const id = await start({ url: site.url, mode: "wordpress", maxPages: 1 });
  await held.reached();
  await api(`/api/crawls/${id}/pause`, { body: {} });
  held.isOpen = true;
  expect((await resume(id, { maxPages: 0 })).error).toContain("has already been cut to its page limit");
  await resume(id, {});
  await settled(id);
  await resume(id, { maxPages: 0 });
  expect((await results(id)).paths).toHaveLength(5);
});

test("a paused crawl takes a new limit", async () => {
  const held = gate();
  const id = await start({ url: treeSite((n) => n === 3 && held.wait()).url, maxPages: 10, concurrency: 1 });
  await held.reached();
  await api(`/api/crawls/${id}/pause`, { body: {} });
  held.isOpen = true;
  expect((await resume(id, { maxPages: 1 })).error).toContain("cannot be lower");
  await resume(id, { maxPages: 30 });
  expect(await settled(id)).toMatchObject({ options: { maxPages: 30 }, progress: { crawled: 30, maxPages: 30 } });
});

test("what cannot be continued is refused with the reason", async () => {
  const site = treeSite();
  const why = async (id, maxPages = 0, init = {}) => (await resume(id, { maxPages }, init)).error;
  expect(await why((await crawl(serve({ "/": article("home") }))).id)).toContain("it has the whole site");
  expect(await why((await crawl(site, { maxDepth: 1 })).id)).toContain("its page limit is not what cut it off");
  expect(await why((await crawl(site, { maxPages: 5 })).id, 5)).toContain("has 5 pages already");
  expect(await why((await settled(await start({ url: site.url, maxPages: 2, words: "discovery" }))).id)).toContain(
    "counted words",
  );
  const { run } = await (await newProject(site, { options: { maxPages: 2 } })).run();
  expect(await why(run.id)).toContain("a project's run");

  const { token } = await newUser({ pageCap: 3 });
  const capped = await settled(await start({ url: site.url }, { token }), { token });
  expect(await why(capped.id, 100, { token })).toContain("within your cap");
  expect(await why(capped.id, 100)).toContain("There is no crawl");
});

import { env } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import app from "../../../src/index";
import { api, request, settled, start } from "../../support/api";
import { article, links, redirect, serve } from "../../support/sites";

const from = (n) => ({ token: null, headers: { "cf-connecting-ip": `203.0.113.${n}` } });
const used = (name) => env.DB.prepare("SELECT used FROM quotas WHERE name = ?").bind(name).first("used");

/** Leaves this many pages of the day's 10,000. */
async function leavePages(pages) {
  await request("/api/webcrawl/health");
  await env.DB.prepare("REPLACE INTO quotas VALUES ('daily-pages', ?, ?)")
    .bind(10_000 - pages, Date.now() + 3_600_000)
    .run();
  onTestFinished(() => env.DB.prepare("DELETE FROM quotas").run());
}

const pagesFetched = (sites) => sites.flatMap((site) => site.requests.filter(({ path }) => path.startsWith("/p")));

test.each([
  [{ SITEWALK_ANONYMOUS: "closed" }, "It takes on or off"],
  [{ SITEWALK_ANONYMUS: "off" }, "Did you mean SITEWALK_ANONYMOUS?"],
])("a Worker with %j refuses every request, and says why", async (settings, cause) => {
  for (const path of ["/api/webcrawl/health", "/api/crawls/abc", "/mcp"]) {
    const response = await app.fetch(new Request(`https://sitewalk.test${path}`), { ...env, ...settings });
    expect([response.status, (await response.json()).error]).toEqual([503, expect.stringContaining(cause)]);
  }
});

test("lookups at once share what is left of the daily budget", async () => {
  await leavePages(3);
  const sites = Array.from({ length: 12 }, () => serve({ "/p": article("page") }));
  const answers = await Promise.all(
    sites.map((site, n) => request("/api/page", { ...from(n), body: { url: `${site.url}p` } })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(3).fill(200), ...Array(9).fill(429)]);
  expect(pagesFetched(sites)).toHaveLength(3);
});

test("crawls at once stop together at the daily budget, and go on when there is more", async () => {
  await leavePages(20);
  const chain = (_, path) => (path.startsWith("/p") ? article(path, links(`${path}a`)) : undefined);
  const sites = Array.from({ length: 4 }, () => serve(chain));
  const ids = await Promise.all(sites.map((site, n) => start({ url: `${site.url}p`, maxPages: 12 }, from(n))));
  const statuses = await Promise.all(ids.map((id) => settled(id)));
  expect(statuses.reduce((sum, { progress }) => sum + progress.crawled, 0)).toBeLessThanOrEqual(20);
  const paused = statuses.filter(({ state }) => state === "paused");
  expect(paused[0].reason).toMatchObject({ code: "rate-limited" });

  await leavePages(100);
  await api(`/api/crawls/${paused[0].id}/resume`, { method: "POST" });
  expect(await settled(paused[0].id)).toMatchObject({ state: "complete", summary: { totalPages: 12 } });
});

test("a small site is charged only for its pages", async () => {
  await leavePages(100);
  const site = serve({ "/": article("home", links("/a")), "/a": article("a") });
  await settled(await start({ url: site.url }, from(50)));
  expect(await used("daily-pages")).toBe(9902);
});

test("a public site cannot lead a caller without a token into an allowed range", async () => {
  const inner = serve(() => article("payroll"), "http://10.1.2.3");
  const named = serve(() => article("wiki"), "http://wiki.internal");
  const site = serve({
    "/robots.txt": `Sitemap: ${inner.url}sitemap.xml\nSitemap: ${named.url}sitemap.xml`,
    "/sitemap.xml": redirect(`${inner.url}sitemap.xml`),
    "/": article("home", `${links("/away", "/named", inner.url)}<img src="${inner.url}a.png">`),
    "/away": redirect(inner.url),
    "/named": redirect(named.url),
  });
  // The objects share this isolate's bindings.
  const ALLOWED_RANGES = { fetch: vi.fn((url, init) => fetch(url, init)) };
  Object.assign(env, { SITEWALK_ALLOW_PRIVATE: "10.0.0.0/8", ALLOWED_RANGES });
  onTestFinished(() => void Object.assign(env, { SITEWALK_ALLOW_PRIVATE: undefined, ALLOWED_RANGES: undefined }));
  const options = { url: site.url, checkExternal: true, resources: true, followHosts: true };

  await settled(await start(options, from(60)));
  await request("/api/page", { ...from(60), body: { url: `${site.url}away` } });
  await request("/api/probe", { ...from(60), body: { url: site.url } });
  await request(`/api/fetch-sitemap?url=${site.url}sitemap.xml`, from(60));
  expect(site.hits("/named")).not.toEqual([]);
  expect([inner.requests, named.requests, ALLOWED_RANGES.fetch.mock.calls]).toEqual([[], [], []]);

  await settled(await start(options));
  expect(ALLOWED_RANGES.fetch.mock.calls.map(([url]) => url)).toEqual(expect.arrayContaining([inner.url, named.url]));
});

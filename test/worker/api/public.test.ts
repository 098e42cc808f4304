import { env, runDurableObjectAlarm } from "cloudflare:test";
import { expect, test } from "vitest";
import app from "../../../src/index";
import { findCrawl } from "../../../src/store/crawls";
import { api, crawl, request, settled, start } from "../../support/api";
import { article, links, serve, strayRequests } from "../../support/sites";

const from = (address) => ({ token: null, headers: { "cf-connecting-ip": address } });
const withSettings = (settings, url, init) => app.fetch(new Request(url, init), { ...env, ...settings });
const post = (body, headers) => ({ method: "POST", body: JSON.stringify(body), headers });

test("an address gets twelve crawls an hour, and IPv6 counts by /64", async () => {
  serve({});
  const ask = (address) =>
    request("/api/crawls", { ...from(address), body: { url: `https://${crypto.randomUUID()}.test` } });
  const answers = [];
  for (let n = 1; n <= 12; n++) answers.push(await (await ask(`2001:db8:1:1::${n}`)).json());
  expect(answers.map((answer) => answer.crawlsRemaining)).toEqual([11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  const refused = await ask("2001:db8:1:1:ffff::1");
  expect([refused.status, await refused.json()]).toMatchObject([
    429,
    { success: false, code: "rate-limited", crawlsRemaining: 0 },
  ]);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(3000);
  await env.DB.prepare("UPDATE quotas SET expires_at = 1 WHERE name LIKE 'crawls:%'").run();
  answers.push(await (await ask("2001:db8:1:1::1")).json());
  expect(answers.at(-1).crawlsRemaining).toBe(11);
  for (const { id } of answers) await settled(id);
});

test("an anonymous caller's values are clamped, and the answer says which", async () => {
  const site = serve({ "/robots.txt": "User-agent: *\nDisallow: /x", "/": article("home", links("/x")) });
  const body = {
    url: site.url,
    maxPages: 9000,
    delayMs: 0,
    ignoreRobots: true,
    headers: { "x-secret": "1" },
    userAgent: "Googlebot",
  };
  const started = await api("/api/crawls", { ...from("203.0.113.1"), body });
  expect(started.clamped.map((sentence) => sentence.split(" ")[0]).toSorted()).toEqual([
    "delayMs",
    "headers",
    "ignoreRobots",
    "maxPages",
    "userAgent",
  ]);
  const status = await settled(started.id, from("203.0.113.1"));
  expect(status).toMatchObject({
    state: "complete",
    crawlsRemaining: 11,
    options: { maxPages: 500, delayMs: 200, ignoreRobots: false },
  });
  expect(site.hits("/x")).toEqual([]);
  expect(site.requests.some((it) => it.headers.has("x-secret"))).toBe(false);
});

test("anonymous crawls of one host share one pace", async () => {
  const site = serve({ "/": article("home") });
  const ids = await Promise.all([1, 2, 3].map((n) => start({ urls: [site.url] }, from(`203.0.113.1${n}`))));
  for (const id of ids) await settled(id);
  expect(site.requests).toHaveLength(6);
  expect(site.requests.at(-1).at - site.requests[0].at).toBeGreaterThanOrEqual(900);
});

test("an anonymous crawl is reached only by its id, and expires after a day", async () => {
  const id = await start({ urls: [serve({ "/": article("home") }).url] }, from("203.0.113.2"));
  const { createdAt, expiresAt } = await settled(id, from("203.0.113.99"));
  expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(86_400_000);
  expect((await request("/api/crawls", { token: null })).status).toBe(401);
  expect(JSON.stringify(await api("/api/crawls"))).not.toContain(id);

  await env.DB.prepare("UPDATE crawls SET expires_at = 1 WHERE id = ?").bind(id).run();
  expect((await request(`/api/crawls/${id}`)).status).toBe(404);
  await expect.poll(() => runDurableObjectAlarm(env.CRAWL.getByName(id)).then(() => findCrawl(env.DB, id))).toBeNull();
});

test("the owner's crawl is not there for a caller without the token", async () => {
  const { id } = await crawl(serve({ "/": article("home") }));
  expect((await request(`/api/crawls/${id}/export`, { token: null })).status).toBe(404);
  expect((await request(`/api/crawls/${id}`, { token: "wrong" })).status).toBe(401);
});

test("the daily budget pauses anonymous crawls and refuses new ones, but not the owner's", async () => {
  const site = serve((_, path) => (path.startsWith("/robots") ? undefined : article(path, links(`${path}a`))));
  const id = await start({ url: site.url }, from("203.0.113.3"));
  await expect.poll(() => site.hits("/a")).toHaveLength(1);
  await api(`/api/crawls/${id}/pause`, { method: "POST" });
  const charged = await env.DB.prepare(
    "UPDATE quotas SET used = used + 10000 WHERE name = 'daily-pages' AND used > 0",
  ).run();
  expect(charged.meta.changes).toBe(1);
  await api(`/api/crawls/${id}/resume`, { method: "POST" });
  expect(await settled(id)).toMatchObject({
    state: "paused",
    reason: { message: expect.stringContaining("daily budget") },
  });
  expect((await request("/api/crawls", { ...from("203.0.113.4"), body: { url: site.url } })).status).toBe(429);
  expect((await crawl(site, { maxPages: 2 })).pages).toHaveLength(2);
  await env.DB.prepare("DELETE FROM quotas").run();
});

test("one setting turns anonymous use off", async () => {
  const off = { SITEWALK_ANONYMOUS: "off" };
  expect((await withSettings(off, "https://sitewalk.test/api/crawls", post({ url: "site.test" }))).status).toBe(401);
  expect((await withSettings(off, "https://sitewalk.test/api/webcrawl/health")).status).toBe(200);
});

test.each([
  "http://127.0.0.1:1/",
  "http://2130706433:1/",
  "http://0x7f.1:1/",
  "http://[::1]:1/",
  "localhost:1",
  "http://a.localhost.:1/",
])("%s is refused as a start", async (url) => {
  serve({});
  for (const path of ["/api/crawls", "/api/page", "/api/probe"])
    expect((await api(path, { body: { url } })).code).toBe("private-address");
  expect(strayRequests).toEqual([]);
});

test("a web page may call only from an allowed origin", async () => {
  const settings = { SITEWALK_ALLOW_ORIGINS: "https://app.test/, https://two.test" };
  const ask = (headers, method) =>
    withSettings(settings, "https://sitewalk.test/api/webcrawl/health", { headers, method });
  expect((await ask({ origin: "https://app.test" })).headers.get("access-control-allow-origin")).toBe(
    "https://app.test",
  );
  expect((await ask({ origin: "https://two.test" }, "OPTIONS")).status).toBe(204);
  expect((await ask({ origin: "https://sitewalk.test" })).status).toBe(200);
  for (const headers of [
    { origin: "https://evil.test" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "image" },
  ]) {
    const refused = await ask(headers);
    expect([refused.status, refused.headers.get("access-control-allow-origin")]).toEqual([403, null]);
  }
});

test("a local server answers only to its own names, and believes no address header unless told to", async () => {
  const local = { SITEWALK_LOCAL: "serve" };
  const health = (settings, host) =>
    withSettings(settings, `http://${host}/api/webcrawl/health`).then((answer) => answer.status);
  expect([
    await health(local, "127.0.0.1:5000"),
    await health(local, "pi.local"),
    await health(local, "rebound.test"),
  ]).toEqual([200, 200, 403]);
  expect(await health({ ...local, SITEWALK_HOST_NAMES: "crawl.test" }, "crawl.test")).toBe(200);

  serve({});
  const remaining = async (settings, n) => {
    const headers = { "x-forwarded-for": `203.0.113.${n}`, "cf-connecting-ip": `203.0.113.${n}` };
    const started = await (
      await withSettings(settings, "http://localhost/api/crawls", post({ url: "https://nowhere.test" }, headers))
    ).json();
    await settled(started.id);
    return started.crawlsRemaining;
  };
  expect([
    await remaining(local, 50),
    await remaining(local, 51),
    await remaining({ ...local, SITEWALK_TRUST_PROXY: "on" }, 52),
  ]).toEqual([11, 10, 11]);
});

test("an export cannot run as script on our origin", async () => {
  const { id } = await crawl(serve({ "/": article("home") }));
  const { headers } = await request(`/api/crawls/${id}/export?format=svg&inline=1`);
  expect(headers.get("content-security-policy")).toMatch(
    /^sandbox(?!.*allow-(scripts|same-origin)).*default-src 'none'/,
  );
  expect(headers.get("x-content-type-options")).toBe("nosniff");
});

import { env, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { describe, expect, it } from "vitest";
import { api, OWNER_TOKEN, request, settled } from "../../support/api";
import { article, html, links, serve } from "../../support/sites";
import { until } from "../../support/until";

const start = (url, options, init) => api("/v2/crawl", { ...init, body: { url, delay: 0, ...options } });
const pathOf = ({ url }) => new URL(url).pathname;
const storedIn = (id) => runInDurableObject(env.FOLLOWER.getByName(id), (_, { storage }) => storage.kv.get("delivery"));

/** A site whose second page answers only after `release()`. */
function heldSite() {
  let isReleased = false;
  const held = async () => {
    while (!isReleased) await scheduler.wait(20);
    return article("Held");
  };
  return {
    ...serve({ "/": article("Home", links("/held", "/gone")), "/held": held }),
    release: () => (isReleased = true),
  };
}

function receiver(statusOf = () => 200) {
  const events = [];
  const { url } = serve(async (request) => {
    const event = { ...(await request.json()), key: request.headers.get("x-key") };
    events.push(event);
    return { status: statusOf(event, events) };
  });
  return { url, events };
}

describe("a Firecrawl job's WebSocket", () => {
  async function watch(id, token = OWNER_TOKEN) {
    const headers = { upgrade: "websocket", "sec-websocket-protocol": token };
    const response = await request(`/v2/crawl/${id}`, { token: null, headers });
    const messages = [];
    response.webSocket?.addEventListener("message", ({ data }) => messages.push(JSON.parse(data)));
    response.webSocket?.accept();
    const paths = () => messages.filter(({ type }) => type === "document").map(({ data }) => pathOf(data));
    return { response, messages, paths };
  }

  it("gets each page as it comes, and a late one gets them all", async () => {
    const site = heldSite();
    const { id } = await start(site.url, { timeout: 60_000 });
    const early = await watch(id);
    await until(() => early.paths().length > 0);
    expect([early.paths(), (await api(`/v2/crawl/${id}`)).status]).toEqual([["/"], "scraping"]);
    site.release();
    await settled(id);
    for (const { messages, paths } of [early, await watch(id)]) {
      await until(() => messages.at(-1)?.type === "done");
      expect([messages[0].type, paths(), messages.at(-1).data.completed]).toEqual([
        "catchup",
        ["/", "/held", "/gone"],
        3,
      ]);
    }
    expect((await watch(id, "wrong")).response.status).toBe(401);
  });

  it("is not told `done` of a job that failed", async () => {
    const { messages } = await watch((await start(serve({}).url, { sitemap: "only" })).id);
    await until(() => messages.at(-1)?.data.status === "failed");
    expect(messages.at(-1)).toMatchObject({ type: "catchup", data: { error: expect.stringContaining("No sitemap") } });
  });
});

describe("a Firecrawl job's webhook", () => {
  it("gets each event in order while the job runs, and its headers are then deleted", async () => {
    const [site, hook] = [heldSite(), receiver()];
    const webhook = { url: hook.url, headers: { "X-Key": "secret" }, metadata: { run: 7 } };
    const { id } = await start(site.url, { webhook, timeout: 60_000 });
    await until(() => hook.events.length === 2);
    site.release();
    await until(async () => !(await storedIn(id)));
    expect(hook.events.map(({ type, data }) => [type, ...data.map(pathOf)].join(" "))).toEqual([
      "crawl.started",
      "crawl.page /",
      "crawl.page /held",
      "crawl.page /gone",
      "crawl.completed",
    ]);
    expect(hook.events[1]).toMatchObject({ success: true, id, key: "secret", metadata: { run: 7 } });
    expect(hook.events[1].data[0].markdown).toContain("Home");
  });

  it("gets only the events that it chose, and a refused one again under the same id", async () => {
    const hook = receiver((_, events) => (events.length === 1 ? 500 : 200));
    const webhook = { url: hook.url, events: ["completed"] };
    const { id } = await api("/v2/batch/scrape", { body: { urls: [serve({ "/": article("Home") }).url], webhook } });
    await until(async () => !(await storedIn(id)));
    expect(hook.events.map(({ type, webhookId }) => [type, webhookId])).toEqual(
      Array(2).fill(["batch_scrape.completed", `${id}-2`]),
    );
  });

  it("is told of a failure, and of a deleted job", async () => {
    const hook = receiver();
    await start(serve({}).url, { sitemap: "only", webhook: hook.url });
    await until(() => hook.events.length === 2);
    expect(hook.events[1]).toMatchObject({
      success: false,
      type: "crawl.failed",
      error: expect.stringContaining("No sitemap"),
    });
    const site = heldSite();
    const { id } = await start(site.url, { webhook: hook.url });
    await request(`/api/crawls/${id}`, { method: "DELETE" });
    site.release();
    await runDurableObjectAlarm(env.FOLLOWER.getByName(id));
    await until(async () => !(await storedIn(id)));
    expect(hook.events.at(-1)).toMatchObject({ id, type: "crawl.failed", error: "The job was deleted." });
  });

  it("is refused without a token and at a private address, before anything is fetched", async () => {
    const site = serve({ "/": article("Home") });
    expect((await start(site.url, { webhook: receiver().url }, { token: null })).error).toBe(
      "A webhook needs a token.",
    );
    expect((await start(site.url, { webhook: "http://127.0.0.1:9/" })).code).toBe("private-address");
    expect(site.requests).toEqual([]);
  });
});

describe("Firecrawl's change tracking", () => {
  const formatsWith = (settings) => ["markdown", { type: "changeTracking", ...settings }];

  it("compares a scrape with the last one under the same tag", async () => {
    const site = serve({ "/": article("Price", "<p>Two pounds</p>") });
    const change = async (settings, init) =>
      (await api("/v2/scrape", { ...init, body: { url: site.url, formats: formatsWith(settings) } })).data
        .changeTracking;
    expect(await change()).toEqual({ changeStatus: "new", previousScrapeAt: null, visibility: "visible" });
    expect(await change()).toMatchObject({ changeStatus: "same", previousScrapeAt: expect.any(String) });
    site.routes["/"] = { status: 500 };
    expect(await change()).toBeUndefined();
    site.routes["/"] = html('<div id="root"></div><script src="/app.js"></script>');
    expect(await change()).toBeUndefined();
    site.routes["/"] = article("Price", "<p>Three pounds</p>");
    const { changeStatus, diff } = await change({ modes: ["git-diff"] });
    expect([changeStatus, diff.text]).toEqual(["changed", expect.stringContaining("\n-Two pounds\n+Three pounds\n")]);
    expect(diff.json.files[0].chunks[0].changes.at(-1)).toMatchObject({ type: "add", content: "+Three pounds" });
    expect((await change({ tag: "weekly" })).changeStatus).toBe("new");
    const { secret, user } = await api("/api/users", { body: { name: "tracker" } });
    expect((await change({}, { token: secret })).changeStatus).toBe("new");
    await request(`/api/users/${user.id}`, { method: "DELETE" });
    expect(await env.DB.prepare("SELECT 1 FROM tracked_pages WHERE user = ?").bind(user.id).first()).toBeNull();
    site.routes["/"] = { status: 404 };
    expect((await change()).changeStatus).toBe("removed");
  });

  it("compares a job with one that nobody read, and gives the same changes on every read", async () => {
    const site = serve({ "/": article("Home", links("/a", "/b", "/c")), "/a": article("A"), "/b": article("B") });
    async function run() {
      const { id } = await start(site.url, { scrapeOptions: { formats: formatsWith() } });
      await until(async () => !(await storedIn(id.split(".")[0])));
      return async () =>
        (await api(`/v2/crawl/${id}`)).data.map((it) => `${pathOf(it)} ${it.changeTracking.changeStatus}`);
    }
    await run();
    Object.assign(site.routes, { "/a": article("A", "<p>More</p>"), "/b": { status: 410 }, "/c": article("C") });
    const second = await run();
    const third = await run();
    expect(await second()).toEqual(["/ same", "/a changed", "/c new", "/b removed"]);
    expect(await third()).toEqual(["/ same", "/a same", "/c same", "/b removed"]);
  });

  it("names what it needs", async () => {
    const error = async (formats, init) =>
      (await api("/v2/scrape", { ...init, body: { url: serve({}).url, formats } })).error;
    expect(await error(["changeTracking"])).toMatch(/ask for the markdown format too/);
    expect(await error(formatsWith({ modes: ["json"] }))).toMatch(/only mode is git-diff/);
    expect(await error(formatsWith(), { token: null })).toMatch(/needs a token/);
  });
});

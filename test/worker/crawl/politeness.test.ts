import { expect, onTestFinished, test, vi } from "vitest";
import { Client } from "../../../src/engine/hosts/client";
import { Pace } from "../../../src/engine/hosts/pace";
import { api, crawl, failure } from "../../support/api";
import { article, html, links, redirect, serve } from "../../support/sites";

const pathsOf = (count) => Array.from({ length: count }, (_, n) => `/p${n}`);
const gaps = (requests) => requests.slice(1).map((request, at) => request.at - requests[at].at);

/**
 * A stall just before one request is sent would bring it closer to the next. So this notes when each request was
 * allowed to start, and gives a function for a site's least gap from such a start to its next request.
 */
function watchPace() {
  const starts = [];
  const { send } = Client.prototype;
  const spy = vi.spyOn(Client.prototype, "send").mockImplementation(function (url, ...rest) {
    const { pace } = this.hosts.of(url);
    pace.waitToStart = async (...steps) => {
      await Pace.prototype.waitToStart.apply(pace, steps);
      starts.push({ url, at: pace.lastStart });
    };
    return send.call(this, url, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  return ({ origin, requests }) => {
    const own = starts.filter(({ url }) => url.startsWith(origin));
    expect([own.length, requests.length > 1]).toEqual([requests.length, true]);
    return Math.min(...requests.slice(1).map(({ at }, n) => at - own[n].at));
  };
}

/** Answers slowly, and not before `count` requests have been in flight together. */
async function together(site, count, answer) {
  while (site.mostInFlight < count) await scheduler.wait(5);
  await scheduler.wait(30);
  return answer;
}
const slowly = (ms, answer) => () => scheduler.wait(ms).then(() => answer);
const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];
const robots = (text) => ({ headers: { "content-type": "text/plain" }, body: text });

function flatSite(count, answer = article) {
  const paths = pathsOf(count);
  return serve({
    "/": article("home", links(...paths)),
    ...Object.fromEntries(paths.map((path) => [path, answer(path)])),
  });
}

test("request starts keep the delay, or a longer Crawl-delay", async () => {
  const leastGap = watchPace();
  const site = flatSite(3);
  await crawl(site, { delayMs: 60 });
  expect(leastGap(site)).toBeGreaterThanOrEqual(55);

  const slow = flatSite(1);
  slow.routes["/robots.txt"] = robots("User-agent: *\nCrawl-delay: 0.15");
  await crawl(slow, { delayMs: 10 });
  expect(leastGap(slow)).toBeGreaterThanOrEqual(145);
});

test("a Crawl-delay of hours is not waited for", async () => {
  const site = serve({ "/robots.txt": robots("User-agent: *\nCrawl-delay: 86400"), "/": article("home") });
  expect(await failure(site)).toEqual({ code: "robots", message: expect.stringContaining("86400 seconds") });
});

test.each([1, 4])("at most %i requests are in flight", async (concurrency) => {
  const site = flatSite(10, (path) => () => together(site, concurrency, article(path)));
  await crawl(site, { concurrency });
  expect(site.mostInFlight).toBe(concurrency);
});

test("on Cloudflare at most six requests wait for their headers", async () => {
  const site = flatSite(20, (path) => () => together(site, 6, article(path)));
  await crawl(site, { concurrency: 12 });
  expect(site.mostInFlight).toBe(6);
});

test("the result does not depend on which answer comes first", async () => {
  const routes = (delay) => (_, path) => {
    const n = path === "/" ? 0 : Number(/^\/p(\d+)$/.exec(path)?.[1]);
    return Number.isNaN(n)
      ? undefined
      : slowly(delay(n), article(path, links(...[1, 2, 3].map((k) => `/p${n * 3 + k}`))))();
  };
  const [rising, falling] = [serve(routes((n) => n)), serve(routes((n) => (97 * n) % 40))];
  expect((await crawl(falling, { maxPages: 25 })).paths).toEqual((await crawl(rising, { maxPages: 25 })).paths);
});

test.each([
  ["404", { status: 404 }, ["/", "/x"]],
  ["410", { status: 410 }, ["/", "/x"]],
  ["a redirect", redirect("/rules.txt"), ["/"]],
  ["a group that names us", robots("User-agent: *\nDisallow: /\n\nUser-agent: Sitewalk\nAllow: /"), ["/", "/x"]],
])("robots.txt answers %s", async (_, answer, paths) => {
  const site = serve({
    "/robots.txt": answer,
    "/rules.txt": robots("User-agent: *\nDisallow: /x"),
    "/": article("home", links("/x")),
    "/x": article("x"),
  });
  expect((await crawl(site)).paths).toEqual(paths);
});

test("a failing robots.txt stops the crawl and says why, unless its owner ignores it", async () => {
  const site = serve({ "/robots.txt": { status: 500 }, "/": article("home") });
  expect(await failure(site)).toEqual({
    code: "unreachable",
    message: expect.stringContaining("robots.txt answered 500"),
  });
  expect(site.hits("/")).toEqual([]);
  expect((await crawl(site, { ignoreRobots: true })).paths).toEqual(["/"]);
});

test("why names the link and the robots.txt line", async () => {
  const site = serve({
    "/robots.txt": robots("User-agent: *\n\nDisallow: /draft*"),
    "/": article("home", links("/a")),
    "/a": article("a", links("/draft1")),
  });
  const { id } = await crawl(site);
  const why = (url) => api(`/api/crawls/${id}/why?url=${encodeURIComponent(url)}`);
  expect(await why(`${site.url}draft1`)).toMatchObject({
    state: "robots",
    path: [site.url, `${site.url}a`, `${site.url}draft1`],
    explanation: expect.arrayContaining([
      `It was found in a link on ${site.url}a`,
      "robots.txt line 3: Disallow: /draft*",
    ]),
  });
  expect((await why("/a")).explanation).toContain("It was fetched and answered 200.");
  expect(await why("/draft2")).toMatchObject({
    known: false,
    explanation: expect.arrayContaining([expect.stringContaining("line 3")]),
  });
});

test("429 pauses the whole host, and a page that stays throttled is not called broken", async () => {
  const site = serve({
    "/": article("home", links("/a", "/b", "/c", "/d")),
    "/a": inTurn({ status: 429, headers: { "retry-after": "1" } }, article("a")),
    "/b": inTurn({ status: 429 }, { status: 429 }, article("b")),
    "/c": { status: 429, headers: { "retry-after": "0" } },
    "/d": article("d"),
  });
  const result = await crawl(site, { delayMs: 30 });
  const first = site.requests.findIndex((request) => request.path === "/a");
  expect(gaps(site.requests)[first]).toBeGreaterThanOrEqual(990);
  expect(result.paths.toSorted()).toEqual(["/", "/a", "/b", "/d"]);
  expect(result.other("/c")).toMatchObject({ reason: "throttled", status: 429 });
  expect(result.summary.failures).toEqual({ throttled: 1 });
  expect(result.findings.map((finding) => finding.rule)).not.toContain("link-broken-internal");
});

test("a site that asks for an hour's pause is left alone, and the crawl ends", async () => {
  const site = flatSite(5, () => ({
    status: 503,
    headers: { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() },
  }));
  const result = await crawl(site, { concurrency: 1 });
  expect(result.otherUrls.map((other) => other.reason)).toEqual(["throttled", ...Array(4).fill("host-down")]);
  expect(result.summary).toMatchObject({
    truncated: true,
    notices: expect.arrayContaining([expect.stringContaining("pause of 60 minutes")]),
  });
  expect(site.requests.at(-1).path).toBe("/p0");
});

test("passing faults are retried, and lasting ones are counted by cause", async () => {
  const lost = () => Promise.reject(new Error("Network connection lost."));
  let drops = 1;
  const site = serve({
    "/": article("home", links("/flaky", "/dropped", "/500", "/lost", "/522", "/526", "/slow", "/404")),
    "/flaky": inTurn({ status: 502 }, article("flaky", links("/behind"))),
    "/behind": article("behind"),
    "/dropped": () => (drops-- > 0 ? lost() : article("dropped")),
    "/500": { status: 500 },
    "/lost": lost,
    "/522": { status: 522 },
    "/526": { status: 526 },
    "/slow": () => new Promise(() => {}),
  });
  const result = await crawl(site, { timeoutMs: 800 });
  expect(result.paths.toSorted()).toEqual(["/", "/behind", "/dropped", "/flaky"]);
  expect(result.summary.failures).toEqual({ "http-500": 1, "http-404": 1, connection: 1, timeout: 2, tls: 1 });
  expect([site.hits("/500").length, site.hits("/404").length, site.hits("/526").length]).toEqual([3, 1, 1]);
});

test("a bot wall and an empty shell are states of their own", async () => {
  const wall = {
    status: 403,
    headers: { "cf-mitigated": "challenge" },
    body: html("", "<title>Just a moment...</title>"),
  };
  const shell = html('<div id="root"></div><script src="/app.js"></script>', "<title>App</title>");
  const result = await crawl(serve({ "/": article("home", links("/walled", "/app")), "/walled": wall, "/app": shell }));
  expect(result.other("/walled").reason).toBe("challenged");
  expect(result.page("/app").state).toBe("needs-javascript");
  expect(result.summary.notices.join()).toContain("your own machine");
  expect((await failure(serve({ "/": wall }))).message).toContain("bot challenge");
});

test("several hosts each keep their own pace and robots.txt, within the caps", async () => {
  const leastGap = watchPace();
  const [b, c, d] = [flatSite(6), flatSite(6), flatSite(6)];
  const barred = serve({ "/": article("barred") }, "https://barred.example");
  b.routes["/robots.txt"] = robots("User-agent: *\nDisallow: /p0");
  const a = serve({ "/": article("home", links(barred.url, b.url, c.url, d.url)) });
  const options = { followHosts: true, maxHosts: 3, maxHostPages: 4, excludeDomains: [".example"], delayMs: 40 };
  const result = await crawl(a, options, "&all=true");
  const pagesOf = (site) =>
    result.pages.filter((page) => page.url.startsWith(site.url)).map((page) => page.url.slice(site.origin.length));
  expect([pagesOf(b), pagesOf(c)]).toEqual([
    ["/", "/p1", "/p2", "/p3"],
    ["/", "/p0", "/p1", "/p2"],
  ]);
  expect([result.other(d.url).reason, result.other(barred.url).reason, result.other(`${c.url}p5`).reason]).toEqual([
    "max-hosts",
    "external",
    "max-host-pages",
  ]);
  expect(leastGap(c)).toBeGreaterThanOrEqual(35);
  expect([...d.requests, ...barred.requests]).toEqual([]);
});

test("a slow host holds up no other", async () => {
  const quick = flatSite(60);
  let release = null;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  // The slow host answers only once the quick one has been crawled to its end, over more than one alarm.
  quick.routes["/p59"] = () => release() ?? article("last");
  const slow = serve({ "/": () => held.then(() => article("slow")) });
  const result = await crawl(slow, { urls: [quick.url], timeoutMs: 50_000 });
  expect(result.pages).toHaveLength(62);
});

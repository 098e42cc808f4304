import { expect, test } from "vitest";
import { api, crawl, exported, results, start } from "../../support/api";
import { article, links, redirect, serve, strayRequests } from "../../support/sites";
import { storedText } from "../../support/stored-text";

const file = (type, body = "12345") => ({ headers: { "content-type": type }, body });
const refusingHead = (status, answer) => (request) => (request.method === "HEAD" ? { status } : answer);

function siteWithFiles() {
  return serve({
    "/": article(
      "home",
      `<img src="/a.png" alt=""><img src="/gone.png" alt=""><script src="/a.js"></script>${links("/guide.pdf", "/wiki/Node.js", "/notes.txt")}`,
      '<link rel="stylesheet" href="/a.css"><link rel="preconnect" href="https://fonts.test">',
    ),
    "/a.png": file("image/png"),
    "/a.js": refusingHead(405, file("text/javascript")),
    "/a.css": refusingHead(404, file("text/css")),
    "/guide.pdf": file("application/pdf"),
    "/notes.txt": file("text/plain"),
    "/wiki/Node.js": article("Node"),
  });
}

test("by default files are not downloaded, and a page that is named like one is still found", async () => {
  const site = siteWithFiles();
  const result = await crawl(site);
  expect(result.paths).toEqual(["/", "/wiki/Node.js"]);
  expect(result.other("/guide.pdf")).toMatchObject({ reason: "file", kind: "resource" });
  expect([site.hits("/guide.pdf"), site.hits("/a.png"), site.hits("/notes.txt")]).toEqual([["HEAD"], [], ["HEAD"]]);
});

test("resources are checked by HEAD, and by GET where HEAD fails", async () => {
  const site = siteWithFiles();
  const result = await crawl(site, { resources: true });
  expect(["/a.png", "/guide.pdf", "/a.js", "/a.css"].map(site.hits)).toEqual([
    ["HEAD"],
    ["HEAD"],
    ["HEAD", "GET"],
    ["HEAD", "GET"],
  ]);
  expect(result.other("/a.png")).toMatchObject({ status: 200, kind: "resource", contentType: "image/png", bytes: 5 });
  expect([result.other("/a.css").status, result.other("/gone.png").status]).toEqual([200, 404]);
  expect(strayRequests).toEqual([]);
});

test("discover picks what is listed", async () => {
  const site = siteWithFiles();
  const listed = await exported((await crawl(site, { discover: "resources" })).id, "txt");
  expect(listed).toContain(`${site.url}a.png`);
  expect(listed).not.toContain("Node.js");
});

test("each outside link is checked once, under its host's robots.txt", async () => {
  const other = serve({
    "/robots.txt": "User-agent: *\nDisallow: /secret",
    "/ok": article("ok", links("/further")),
    "/moved": redirect("/ok2"),
    "/ok2": article("ok2"),
  });
  const outside = links(...["ok", "gone", "moved", "secret"].map((path) => other.url + path), "https://nowhere.test/");
  const result = await crawl(serve({ "/": article("home", outside + links("/a")), "/a": article("a", outside) }), {
    checkExternal: true,
  });
  expect(result.paths).toEqual(["/", "/a"]);
  expect(["/ok", "/ok2", "/secret", "/further"].map(other.hits)).toEqual([["HEAD"], ["HEAD"], [], []]);
  expect(result.other(`${other.url}gone`)).toMatchObject({ status: 404, kind: "external" });
  expect(result.other("https://nowhere.test/")).toMatchObject({ reason: "failed", cause: "dns" });
  expect(result.summary.complete).toBe(true);
});

test("a list ignores the default page limit, and follows no links unless asked", async () => {
  const site = serve((_, path) =>
    path === "/robots.txt" || path === "/p3" ? undefined : article(path, links("/linked")),
  );
  const urls = Array.from({ length: 260 }, (_, n) => `${site.url}p${n}`);
  const result = await results(await start({ urls }));
  expect(result.summary).toMatchObject({ mode: "list", totalPages: 259, truncated: false });
  expect([result.other("/p3").status, result.other("/linked").reason]).toEqual([404, "not-followed"]);
  expect((await results(await start({ urls: urls.slice(0, 2), follow: true }))).paths).toEqual([
    "/p0",
    "/p1",
    "/linked",
  ]);
});

test("headOnly verifies a list without downloading it", async () => {
  const site = serve({ "/a": article("a"), "/old": redirect("/new"), "/new": article("new") });
  const result = await results(
    await start({ urls: ["a", "old", "gone"].map((path) => site.url + path), headOnly: true }),
  );
  expect(result.pages.map((page) => [page.url, page.state])).toEqual([
    [`${site.url}a`, "checked"],
    [`${site.url}new`, "checked"],
  ]);
  expect([site.hits("/a"), site.hits("/new")]).toEqual([["HEAD"], ["HEAD"]]);
  expect(await exported(result.id, "csv")).toMatch(/gone.*404/);
});

test("landing pages and old URLs are checked whatever the page limit", async () => {
  const site = serve({
    "/": article("home", links("/a", "/landing")),
    "/landing": article("landing"),
    "/old": redirect("/new"),
    "/new": article("new"),
  });
  const result = await crawl(site, { maxPages: 1, landingPages: ["/landing"], redirectMap: { "/old": "/new" } });
  expect(result.paths).toEqual(["/", "/landing", "/new"]);
});

const SECRETS = {
  auth: "admin:pässword-secret",
  headers: { "X-Staging": "header-secret" },
  cookies: ["gate=cookie-secret"],
};
const sent = (request) => ["authorization", "x-staging", "cookie"].map((name) => request.headers.get(name));

test("credentials go to the start origin and its upgrade to https, and nowhere else", async () => {
  const other = serve({ "/": article("other"), "/map.xml": "<urlset></urlset>" });
  const sub = serve({ "/": article("sub") }, "https://sub.staging.test");
  const secure = serve(
    {
      "/robots.txt": `Sitemap: ${other.url}map.xml`,
      "/": {
        headers: { "set-cookie": "session=session-secret; HttpOnly" },
        body: article("home", links("/a", "/out", other.url, sub.url)),
      },
      "/a": article("a"),
      "/out": redirect(other.url),
    },
    "https://staging.test",
  );
  const plain = serve({ "/": redirect(secure.url) }, "http://staging.test");
  const { id } = await crawl(plain, { ...SECRETS, checkExternal: true, subdomains: true });

  const basic = `Basic ${new TextEncoder().encode(SECRETS.auth).toBase64()}`;
  expect(sent(secure.requests.find((request) => request.path === "/a"))).toEqual([
    basic,
    "header-secret",
    "gate=cookie-secret; session=session-secret",
  ]);
  expect(other.requests.length + sub.requests.length).toBeGreaterThan(3);
  for (const request of [...other.requests, ...sub.requests]) expect(sent(request)).toEqual([null, null, null]);

  const everything = JSON.stringify([await storedText(), await api(`/api/crawls/${id}`), await exported(id, "json")]);
  expect(everything).not.toMatch(new RegExp(`(word|header|cookie|session)-secret|${basic.slice(6, 22)}`));
});

test("a start URL that redirects to another host takes no credentials there", async () => {
  const login = serve({ "/": article("login") });
  const site = serve({ "/": redirect(login.url) });
  const { summary } = await crawl(site.url.replace("//", "//admin:p%40ss@"), { headers: SECRETS.headers });
  expect(site.requests[0].headers.get("authorization")).toBe(`Basic ${btoa("admin:p@ss")}`);
  expect(summary.requestedUrl).toBe(site.url);
  expect(login.hits("/")).toContain("GET");
  for (const request of login.requests) expect(sent(request)).toEqual([null, null, null]);
});

test("a private address is refused as a link, as a redirect and as a sitemap", async () => {
  const site = serve({
    "/robots.txt": "Sitemap: http://127.0.0.1:1/map.xml",
    "/": article("home", links("http://0x7f.1:1/", "http://[::ffff:127.0.0.1]:1/", "/hop")),
    "/hop": redirect("http://localhost:1/"),
  });
  const result = await crawl(site, { checkExternal: true });
  expect(result.otherUrls.filter((other) => other.kind === "external").map((other) => other.reason)).toEqual([
    "private",
    "private",
    "private",
  ]);
  expect(strayRequests).toEqual([]);
});

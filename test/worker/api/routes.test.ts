import { expect, onTestFinished, test, vi } from "vitest";
import { Downloads } from "../../../src/objects/downloads";
import { api, crawl, exported, request, settled } from "../../support/api";
import { article, links, redirect, serve } from "../../support/sites";

function shop() {
  const site = serve({
    "/": article("Home", links("/shoes", "/café", "/copy", "/old", "/gone", "/print")),
    "/shoes": article("Shoes", `<p>${"Good walking shoes. ".repeat(30)}</p>${links("/caf%C3%A9")}`),
    "/caf%C3%A9": article("Bar"),
    "/copy": article("Bar"),
    "/print": article("Print", "", '<link rel="canonical" href="/shoes">'),
    "/old": redirect("/shoes"),
    "/lonely": article("Lonely"),
  });
  site.routes["/sitemap.xml"] = `${site.url}lonely`;
  return site;
}

test("the waiting route answers with success and the JSON export", async () => {
  const site = shop();
  const answer = await api("/api/webcrawl/start", { body: { url: site.url, delayMs: 0 } });
  expect(answer).toMatchObject({
    success: true,
    summary: { startUrl: site.url, totalPages: 5 },
    findings: expect.any(Array),
  });
  const failed = await request("/api/webcrawl/start", { body: { url: `${site.url}gone`, delayMs: 0 } });
  expect([failed.status, await failed.json()]).toEqual([
    502,
    {
      success: false,
      code: "unreachable",
      error: expect.stringContaining(`${site.url}gone answered HTTP 404. There is no page`),
    },
  ]);
});

test("the page list is filtered, sorted and paged, and its statistics and export follow the filter", async () => {
  const site = shop();
  const { id } = await crawl(site);
  const list = (query) => api(`/api/crawls/${id}/pages?${query}`);
  const paths = async (query) => (await list(query)).pages.map((page) => page.url.slice(site.origin.length));
  expect(await list("limit=2")).toMatchObject({
    total: 6,
    pages: [{ title: "Home" }, { title: "Shoes" }],
    stats: { duplicates: 1, orphans: 1 },
  });
  expect(await paths("sort=title&order=desc&offset=1&limit=2")).toEqual(["/print", "/lonely"]);
  expect(await paths("sort=wordCount&order=desc&limit=1")).toEqual(["/shoes"]);
  expect(await paths("sort=depth&order=desc&limit=1")).toEqual(["/lonely"]);
  expect(await paths("q=CAFé".toLowerCase())).toEqual(["/caf%C3%A9"]);
  expect(await paths("canonicalOnly=true&sort=url")).toEqual(["/", "/caf%C3%A9", "/copy", "/lonely", "/shoes"]);
  expect(await list("filter=errors")).toMatchObject({
    total: 1,
    pages: [{ status: 404 }],
    stats: { errors: 1, indexable: 0 },
  });
  expect(await exported(id, "txt", "&filter=orphans")).toBe(`${site.url}lonely\n`);
  expect(await exported(id, "csv", "&filter=errors")).toContain(`${site.url}gone`);
});

test("one page comes with its links in, its markdown and the steps of its priority", async () => {
  const site = shop();
  const { id } = await crawl(site);
  const { page, inlinks, priority } = await api(`/api/crawls/${id}/page?url=/café`);
  expect(inlinks).toMatchObject({
    total: 2,
    links: [{ url: site.url, anchor: "link to /café" }, { url: `${site.url}shoes` }],
  });
  expect(page.content).toContain("whole story of Bar");
  expect(priority.at(-1).value).toBe(page.priority);
  expect((await request(`/api/crawls/${id}/page?url=/never`)).status).toBe(404);
});

test("a stored crawl is audited again with no fetch", async () => {
  const site = shop();
  const before = await crawl(site);
  const { length } = site.requests;
  const { rule } = before.findings[0];
  expect((await request(`/api/crawls/${before.id}/audit`, { body: { mute: [rule] } })).status).toBe(202);
  expect(await settled(before.id)).toMatchObject({
    state: "complete",
    summary: before.summary,
    progress: { percent: 100 },
  });
  const report = await api(`/api/crawls/${before.id}/findings`);
  expect(report.findings.map((finding) => finding.rule)).not.toContain(rule);
  expect(site.requests).toHaveLength(length);
});

test("an export that fails midway does not pass for a short file", async () => {
  const paths = Array.from({ length: 30 }, (_, n) => `/p${n}`);
  const { id } = await crawl(
    serve((_, path) =>
      path === "/"
        ? article("home", links(...paths))
        : paths.includes(path)
          ? article(path, `<p>${`${path} words. `.repeat(12_000)}</p>`)
          : undefined,
    ),
  );
  expect(JSON.parse(await exported(id, "json")).pages).toHaveLength(31);

  // Each request makes two passes over the export: one to measure it, and one to send it.
  const { next } = Downloads.prototype;
  let [passes, failingPass] = [0, 1];
  const spy = vi.spyOn(Downloads.prototype, "next").mockImplementation(async function (cursor, most) {
    if (cursor.endsWith(".0")) passes++;
    else if (passes === failingPass) throw new Error("The object was reset.");
    return next.call(this, cursor, most);
  });
  onTestFinished(() => spy.mockRestore());
  expect((await request(`/api/crawls/${id}/export?format=json`)).status).toBe(500);
  [passes, failingPass] = [0, 2];
  await expect(exported(id, "json")).rejects.toThrow();
  expect(passes).toBe(2);
});

test.each([
  [{}, 'Give the site to crawl as "url"'],
  [{ url: "ftp://site.test" }, "not an http or https URL"],
  [{ url: "site.test", maxPages: -1 }, '"maxPages" is not valid'],
  [{ url: "site.test", maxpages: 5 }, 'no option "maxpages"'],
  [{ url: "site.test", include: ["*.html"] }, "not a regular expression"],
  [{ url: "site.test", keep: ["a:has(b"] }, "a:has(b"],
  [{ url: "site.test", mute: ["no-such-rule"] }, "no-such-rule"],
  [{ url: "site.test", headers: { a: "secret\r\nb: c" } }, "printable ASCII on one line"],
  ["{not json", "not JSON"],
])("bad options get one clear sentence: %j", async (body, words) => {
  const answer = await request("/api/crawls", { body });
  const { success, code, error } = await answer.json();
  expect([answer.status, success, code]).toEqual([400, false, "invalid"]);
  expect(error).toContain(words);
  expect(error).not.toContain("secret");
});

test("OpenAPI describes the routes and the options", async () => {
  const { paths } = await api("/api/openapi.json");
  expect(paths["/api/crawls"].post.requestBody.content["application/json"].schema.properties.delayMs.default).toBe(200);
  expect(paths["/api/crawls/{id}/export"].get.parameters.map((parameter) => parameter.name)).toEqual(
    expect.arrayContaining(["id", "format", "all"]),
  );
  expect(await api("/api/nothing")).toMatchObject({ success: false, code: "not-found" });
});

test("without a browser, a PDF is refused and the HTML offered", async () => {
  const { id } = await crawl(shop());
  expect((await api(`/api/crawls/${id}/export?format=pdf`)).error).toContain("html");
});

import { env } from "cloudflare:test";
import { describe, expect, it } from "vitest";
import { api } from "../../support/api";
import { plainText } from "../../support/sitemaps";
import { article, links, redirect, serve } from "../../support/sites";

const read = (url, options = {}, init = {}) => api("/api/page", { ...init, body: { url, delayMs: 0, ...options } });

describe("POST /api/page", () => {
  it("gives one page's markdown and links for two requests, and keeps nothing", async () => {
    const site = serve({ "/a": article("Apples", links("/b")), "/b": article("Bananas") });
    const { page } = await read(`${site.url}a`, { landingPages: ["/b"] });
    expect(page).toMatchObject({ title: "Apples", status: 200, links: { internal: [{ url: `${site.url}b` }] } });
    expect(page.content).toContain("whole story of Apples");
    expect(site.requests.map(({ path }) => path)).toEqual(["/robots.txt", "/a"]);
    const kept = env.DB.prepare("SELECT count(*) n FROM crawls WHERE url = ? AND state != 'deleting'");
    expect(await kept.bind(`${site.url}a`).first("n")).toBe(0);
  });

  it("follows redirects to another host, and reads a noindex page", async () => {
    const site = serve({ "/new": article("Moved", "", '<meta name="robots" content="noindex">') });
    const old = serve({ "/": redirect(`${site.url}new`) });
    expect((await read(old.url)).page).toMatchObject({
      url: `${site.url}new`,
      noindex: true,
      redirectChain: [{ url: old.url, status: 301 }],
    });
  });

  it("applies selectors and fields", async () => {
    const site = serve({ "/": article("Shop", '<div id="offer"><p>Buy it now</p><p class="ad">Advert</p></div>') });
    const { page } = await read(site.url, { keep: ["#offer"], drop: [".ad"], fields: { name: "h1" } });
    expect(page).toMatchObject({ content: "Buy it now", fields: { name: ["Shop"] } });
  });

  it("names the cause where there is no page", async () => {
    const site = serve({
      "/robots.txt": plainText("User-agent: *\nDisallow: /closed"),
      "/file": { headers: { "content-type": "application/zip" }, body: "%PDF-1.7" },
      "/loop": redirect("/loop"),
    });
    const causes = { missing: /HTTP 404/, closed: /robots\.txt line 2/, file: /application\/zip/, loop: /loop/ };
    for (const [path, cause] of Object.entries(causes)) expect((await read(site.url + path)).error).toMatch(cause);
  });

  it("sends no headers for an anonymous caller", async () => {
    const site = serve({ "/": article("Home") });
    expect((await read(site.url, { headers: { "x-key": "1" } }, { token: null })).page.title).toBe("Home");
    expect(site.requests.some(({ headers }) => headers.has("x-key"))).toBe(false);
  });
});

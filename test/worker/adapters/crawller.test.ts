import { describe, expect, it } from "vitest";
import { api, request, settled } from "../../support/api";
import { urlset, xml } from "../../support/sitemaps";
import { article, html, links, serve } from "../../support/sites";
import { serveWordPress } from "../../support/wordpress";

async function crawl(body, init = {}) {
  const started = await api("/api/crawl.php", { ...init, body });
  await settled(started.job_id, init);
  return { started, status: await api(`/api/status.php?job_id=${started.job_id}`, init) };
}

const HEAD = `<meta name="description" content="Our home"><link rel="canonical" href="/">
<meta property="og:title" content="Welcome"><script type="application/ld+json">{"@type":"WebSite"}</script>`;

describe("crawller.dev's protocol", () => {
  it("crawls for an anonymous caller, and gives the results and exports in its shape", async () => {
    const site = serve({
      "/": article("Home", links("/empty", "/gone", "https://elsewhere.test/"), HEAD),
      "/empty": html(),
    });
    const init = { token: null, headers: { "cf-connecting-ip": "203.0.113.7" } };
    const { started, status } = await crawl({ url: site.url, crawl_mode: "normal", max_pages: "10" }, init);
    expect(started).toMatchObject({ success: true, mode: "normal", crawls_remaining: 11 });
    expect(status).toMatchObject({ success: true, state: "complete" });
    expect(status.data.summary).toEqual({
      startUrl: site.url,
      baseDomain: new URL(site.url).hostname,
      totalPages: 3,
      successPages: 1,
      errorPages: 1,
      emptyPages: 1,
      discoveredUrls: 3,
      maxDepth: 1,
      crawlMode: "normal",
      workers: 4,
      crawlTime: expect.stringMatching(/^\d+\.\ds$/),
      timestamp: expect.stringMatching(/^\d{4}-/),
      usedSitemap: false,
      truncated: false,
      completeness: { state: "whole", gaps: [] },
    });
    expect(status.data.pages[0]).toEqual({
      url: site.url,
      title: "Home",
      description: "Our home",
      content: expect.stringContaining("whole story of Home"),
      wordCount: expect.any(Number),
      extraction_method: expect.any(String),
      metadata: { canonical: site.url, openGraph: { title: "Welcome" } },
      schema: { jsonLd: [{ "@type": "WebSite" }], microdata: [] },
      links: { internal: [`${site.url}empty`, `${site.url}gone`], external: ["https://elsewhere.test/"] },
      error: null,
    });
    expect(status.data.pages[2]).toMatchObject({ url: `${site.url}gone`, content: "", error: "HTTP 404" });

    const saved = await request(`/api/export.php?file=${status.saved_as}&format=json`, init);
    expect(saved.headers.get("content-disposition")).toMatch(/^attachment/);
    expect(await saved.json()).toEqual(status.data);
    const markdown = await request(`/api/export.php?file=${status.saved_as}&format=md&inline=1`, init);
    expect(markdown.headers.get("content-disposition")).toMatch(/^inline/);
    expect(await markdown.text()).toContain("whole story of Home");
  });

  it("reports progress while the crawl runs", async () => {
    const held = Promise.withResolvers();
    const site = serve({ "/": article("Home", links("/slow")), "/slow": () => held.promise });
    const { job_id } = await api("/api/crawl.php", { body: { url: site.url, max_pages: 7 } });
    await expect.poll(() => site.hits("/slow")).not.toEqual([]);
    expect(await api(`/api/status.php?job_id=${job_id}`)).toEqual({
      success: true,
      state: "running",
      progress: { state: "running", crawled: 1, discovered: 2, max_pages: 7, current: `${site.url}slow` },
    });
    expect((await api(`/api/export.php?file=${job_id}`)).code).toBe("conflict");
    held.resolve(article("Slow"));
    await settled(job_id);
  });

  it("has the sitemap and wordpress modes, and the probe", async () => {
    const site = serve({ "/": article("Home", links("/a")), "/a": article("Apples") });
    site.routes["/sitemap.xml"] = xml(urlset(site, ["/a"]));
    const blog = serveWordPress();
    const [bySitemap, byApi, probed] = await Promise.all([
      crawl({ url: site.url, crawl_mode: "sitemap" }),
      crawl({ url: blog.url, crawl_mode: "wordpress", max_pages: 2 }),
      api("/api/probe.php", { body: { url: site.url } }),
    ]);
    expect(bySitemap.status.data.summary).toMatchObject({ crawlMode: "sitemap", totalPages: 1, usedSitemap: true });
    expect(byApi.status.data.summary).toMatchObject({ crawlMode: "wordpress", totalPages: 2, truncated: true });
    expect(probed).toMatchObject({ success: true, recommended: "normal" });
  });

  it("streams a crawl of several batches whole", async () => {
    const paths = Array.from({ length: 230 }, (_, at) => `/item-${at}`);
    const site = serve((_, path) => article(path, path === "/" ? links(...paths) : ""));
    const { id } = await api("/api/crawls", { body: { url: site.url, delayMs: 0 } });
    await settled(id);
    const { data } = await api(`/api/status.php?job_id=${id}`);
    expect(data.pages.map((page) => page.title)).toEqual(["/", ...paths]);
  });

  it("says why a crawl failed, and keeps the owner's crawls from others", async () => {
    const { started, status } = await crawl({ url: serve({}).url });
    expect(status).toMatchObject({ success: false, state: "error", error: expect.stringContaining("HTTP 404") });
    for (const path of ["status.php?job_id=", "export.php?file=", "export.php?format=csv&file="])
      expect((await request(`/api/${path}${started.job_id}`, { token: null })).status).toBe(404);
    expect((await api("/api/crawl.php", { body: { url: "a.test", crawl_mode: "deep" } })).error).toMatch(/crawl_mode/);
  });
});

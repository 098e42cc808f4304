import { expect, onTestFinished, test, vi } from "vitest";
import { api, crawl, results, start } from "../../support/api";
import { article, links, serve } from "../../support/sites";
import { gate } from "../../support/tree-site";

const robots = (body) => ({ headers: { "content-type": "text/plain" }, body });

/** A crawl that is held at `/first`, with `/second` and `/third` in its queue and `/secret` closed. */
async function heldCrawl() {
  const held = gate();
  const site = serve({
    "/robots.txt": robots("User-agent: *\nDisallow: /secret"),
    "/": article("home", links("/first", "/second", "/third")),
    "/first": () => held.wait().then(() => article("first", links("/secret"))),
    "/second": article("second"),
    "/third": article("third"),
  });
  const id = await start({ url: site.url, concurrency: 1 });
  await held.reached();
  return { site, id, held };
}

async function pauseAndResume({ id, held }) {
  await api(`/api/crawls/${id}/pause`, { method: "POST" });
  held.isOpen = true;
  await api(`/api/crawls/${id}/resume`, { method: "POST" });
}

test("a resumed crawl obeys the robots.txt of now", async () => {
  const running = await heldCrawl();
  running.site.routes["/robots.txt"] = robots("User-agent: *\nDisallow: /second");
  await pauseAndResume(running);
  expect((await results(running.id)).other("/second").reason).toBe("robots");
  expect(running.site.hits("/second")).toEqual([]);
});

test("a crawl reads robots.txt again after a day", async () => {
  const { site, id, held } = await heldCrawl();
  site.routes["/robots.txt"] = robots("User-agent: *\nDisallow: /second");
  const now = Date.now;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 25 * 3_600_000);
  onTestFinished(() => clock.mockRestore());
  site.routes["/third"] = () => {
    clock.mockRestore();
    return article("third");
  };
  held.isOpen = true;
  await expect.poll(() => site.hits("/robots.txt")).toHaveLength(2);
  clock.mockRestore();
  await api(`/api/crawls/${id}/cancel`, { method: "POST" });
  expect(site.hits("/second")).toEqual([]);
});

test("the last good robots.txt stays in force while the site fails to give a new one", async () => {
  const running = await heldCrawl();
  running.site.routes["/robots.txt"] = { status: 500 };
  await pauseAndResume(running);
  const { paths, other } = await results(running.id);
  expect([paths, other("/secret").reason]).toEqual([["/", "/first", "/second", "/third"], "robots"]);
});

test("the timeout reaches robots.txt and sitemaps", async () => {
  const slowly = (answer) => () => scheduler.wait(5300).then(answer);
  const site = serve({ "/": article("home"), "/orphan": article("orphan") });
  site.routes["/robots.txt"] = slowly(() => robots(""));
  site.routes["/sitemap.xml"] = slowly(() => ({
    headers: { "content-type": "application/xml" },
    body: `<urlset><url><loc>${site.origin}/orphan</loc></url></urlset>`,
  }));
  expect((await crawl(site, { timeoutMs: 20_000 })).paths).toEqual(["/", "/orphan"]);
});

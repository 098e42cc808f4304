import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { startServer } from "../support/local";
import { html, serveSite } from "../support/server";

let server: Awaited<ReturnType<typeof startServer>>;
let site: Awaited<ReturnType<typeof serveSite>>;
beforeAll(async () => {
  server = await startServer(["--allow-private", "127.0.0.1"]);
  site = await serveSite(() => html("<title>Payroll</title><p>Private figures"));
  return site.close;
});

test("no route takes a caller without a token to an allowed range", async () => {
  const url = site.origin;
  const calls = [
    ...["/api/page", "/api/probe", "/api/crawls", "/api/webcrawl/start"].map((path) => [path, { url }]),
    ...["/v2/scrape", "/v2/map", "/v2/crawl", "/api/probe.php", "/api/crawl.php"].map((path) => [path, { url }]),
    ["/v2/batch/scrape", { urls: [url] }],
    ["/api/page", { url: url.replace("127.0.0.1", "localhost") }],
    [`/api/fetch-sitemap?url=${url}/sitemap.xml`],
  ];
  for (const [path, body] of calls) {
    const response = await fetch(server.url + path, body && { method: "POST", body: JSON.stringify(body) });
    expect([path, response.status, (await response.json()).error]).toEqual([
      path,
      403,
      expect.stringContaining("needs a token"),
    ]);
  }
  expect(site.requests).toEqual([]);
});

test("the owner reaches it", async () => {
  expect(await (await server.api("/api/page", { url: site.origin })).text()).toContain("Private figures");
});

// A public name may resolve to a private address, which only the runtime sees.
test("the range is missing from the network that plain fetch uses", () => {
  const config = readFileSync(join(server.cwd, "data", "workerd.capnp"), "utf8");
  expect(/name="internet", network=\(allow=(\[.*?\])/s.exec(config)[1]).toBe("[]");
  expect(config).toContain("127.0.0.1/32");
});

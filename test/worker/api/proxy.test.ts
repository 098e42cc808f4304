import { expect, test } from "vitest";
import { request } from "../../support/api";
import { article, serve } from "../../support/sites";

// The test pool is like Cloudflare here: no local process is there to reach a proxy.
test("without a local process, every door refuses a proxy and says why", async () => {
  const site = serve({ "/": article("Home") });
  const options = { url: site.url, proxy: "http://proxy.test:3128" };
  const doors = { "/api/crawls": options, "/api/page": options, "/api/projects": { url: site.url, options } };
  for (const [path, body] of Object.entries(doors)) {
    const response = await request(path, { body });
    expect([response.status, (await response.json()).error]).toEqual([422, expect.stringContaining("TLS handshake")]);
  }
  expect(site.requests).toEqual([]);
});

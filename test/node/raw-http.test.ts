import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { startServer } from "../support/local";

it("follows a Location in UTF-8, and names one in Latin-1 instead of asking for a garbled address", async () => {
  const asked = [];
  const site = createServer(({ url }, response) => {
    asked.push(url);
    // Node writes a header's characters as single bytes.
    const location = { "/latin": "/caf\xe9", "/utf8": "/th\xc3\xa9" }[url];
    if (location) response.writeHead(301, { location }).end();
    else if (url !== "/" && url !== "/th%C3%A9") response.writeHead(404).end();
    else response.writeHead(200, { "content-type": "text/html" }).end(`${url} <a href=/latin>a</a><a href=/utf8>b</a>`);
  }).listen(0, "127.0.0.1");
  await once(site, "listening");
  onTestFinished(() => site.close().closeAllConnections());
  const origin = `http://127.0.0.1:${site.address().port}`;

  const server = await startServer();
  const { pages, otherUrls } = await (await server.api("/api/webcrawl/start", { url: origin, delayMs: 0 })).json();
  expect(pages.map(({ url }) => url)).toEqual([`${origin}/`, `${origin}/th%C3%A9`]);
  const latin = otherUrls.find(({ url }) => url.endsWith("/latin"));
  expect(latin).toMatchObject({ status: 301, reason: "error" });
  expect(JSON.stringify(latin)).toContain("neither UTF-8 nor percent-encoded");
  expect(asked.filter((path) => path.startsWith("/caf"))).toEqual([]);
});

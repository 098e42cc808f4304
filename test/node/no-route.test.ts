import { beforeAll, expect, test } from "vitest";
import { startServer } from "../support/local";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});

test.each([
  ["GET", "/.well-known/oauth-authorization-server"],
  ["POST", "/v1/scrape"],
  ["POST", "/register"],
  ["POST", "/"],
  ["DELETE", "/crawls/abc"],
  ["GET", "/api/nothing"],
  ["GET", "/gone-1234.js"],
])("%s %s is a JSON 404", async (method, path) => {
  const response = await fetch(server.url + path, { method });
  expect([response.status, await response.json()]).toMatchObject([404, { success: false, code: "not-found" }]);
});

test.each(["/", "/crawls", "/crawls/abc/pages?sort=url", "/projects/new", "/account", "/sign-in"])(
  "%s is the web UI, with its own security policy",
  async (path) => {
    const response = await fetch(server.url + path, { redirect: "manual" });
    expect([response.status, response.headers.get("content-security-policy")]).toEqual([
      200,
      expect.stringContaining("script-src 'self'"),
    ]);
    const script = /<script[^>]* src="([^"]+)"/.exec(await response.text())[1];
    expect((await fetch(server.url + script)).headers.get("content-type")).toMatch(/javascript/);
  },
);

test("a person who opens a wrong address gets the web UI, with status 404", async () => {
  const response = await fetch(`${server.url}/nothing`, { headers: { "sec-fetch-dest": "document" } });
  expect([response.status, response.headers.get("content-type")]).toEqual([404, expect.stringContaining("text/html")]);
});

import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../support/local";
import { html, serveSite } from "../support/server";

test("locally, the statuses that Cloudflare makes up are the site's own", async () => {
  const statuses = [520, 522, 530];
  const site = await serveSite((request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/") return html(statuses.map((status) => `<a href="/${status}">Link</a>`).join(" "));
    return new Response("Sorry", { status: Number(pathname.slice(1)) || 404 });
  });
  onTestFinished(() => site.close());
  const server = await startServer();
  const { id } = await (await server.api("/api/crawls", { url: site.origin, delayMs: 0 })).json();
  await server.api(`/api/crawls/${id}?wait=30000`);
  const { otherUrls } = await (await server.api(`/api/crawls/${id}/export?format=json`)).json();
  expect(otherUrls.map(({ reason, status }) => [reason, status])).toEqual(statuses.map((status) => ["error", status]));
});

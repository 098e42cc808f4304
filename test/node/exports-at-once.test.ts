import { afterAll, beforeAll, expect, it } from "vitest";
import { startServer } from "../support/local";
import { html, serveSite } from "../support/server";

const PAGES = 600;

let [server, site, path] = [];
beforeAll(async () => {
  site = await serveSite(({ url }) => {
    const page = Number(/^\/(\d*)$/.exec(new URL(url).pathname)?.[1]);
    if (Number.isNaN(page)) return new Response(null, { status: 404 });
    const links = Array.from({ length: 300 }, (_, at) => `<a href="/${(page * 7 + at) % PAGES || ""}">“${at}”</a>`);
    return html(`<title>${page}</title><nav>${links.join(" ")}</nav><main>${`<p>Page ${page} says “so”.`.repeat(300)}`);
  });
  server = await startServer();
  const { id } = await (await server.api("/api/crawls", { url: site.origin, delayMs: 0, maxPages: 0 })).json();
  while ((await (await server.api(`/api/crawls/${id}?wait=20000`)).json()).state !== "complete");
  path = `/api/crawls/${id}/export?format=jsonl`;
});
afterAll(() => site.close());

const linesOf = async (response) => (await response.text()).trimEnd().split("\n").length;

it("gives each of many exports at once whole, inside the memory limit", async () => {
  const counts = await Promise.all(Array.from({ length: 16 }, async () => linesOf(await server.api(path))));
  expect(counts).toEqual(Array(16).fill(PAGES));
});

it("lets go of exports whose readers left, so that one under way is not broken", async () => {
  const patient = await server.api(path);
  for (let left = 0; left < 20; left++) {
    const reader = (await server.api(path)).body.getReader();
    await reader.read();
    await reader.cancel();
  }
  expect(await linesOf(patient)).toBe(PAGES);
});

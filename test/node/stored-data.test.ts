import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMAT_NAMES } from "../../src/model/formats";
import { unpackFixture } from "../support/fixtures";
import { startServer } from "../support/local";

// Every later version must open these. scripts/make-data-fixture.mjs makes them.
const fixtures = readdirSync("test/fixtures").filter((name) => /^data-\d+\.zip$/.test(name));

test("the first format is among the fixtures", () => expect(fixtures).toContain("data-1.zip"));

test.each(fixtures)("%s opens, with all that it held", async (name) => {
  const { cwd, expected } = unpackFixture(name);
  // The schedule is long due. Its site is on loopback, which this server may not reach, so the run only pauses.
  const server = await startServer([], { cwd });
  const get = async (path) => (await server.api(path)).json();
  const [last, before] = expected.runs;

  const { pages, otherUrls, findings } = await get(`/api/crawls/${last.id}/export?all=true`);
  expect(pages).toMatchObject(expected.pages);
  expect(otherUrls).toMatchObject(expected.otherUrls);
  expect(findings).toMatchObject(expected.findings);
  for (const format of FORMAT_NAMES.filter((it) => it !== "pdf" && it !== "items-csv")) {
    const response = await server.api(`/api/crawls/${expected.scan}/export?format=${format}`);
    expect([format, response.status, (await response.arrayBuffer()).byteLength > 0]).toEqual([format, 200, true]);
  }
  const { allLinks } = await get(`/api/crawls/${last.id}/page?url=/`);
  // Format 1 did not store each link as it occurs.
  expect(allLinks?.length ?? allLinks).toBe(name === "data-1.zip" ? null : 4);
  const { hits } = await get(`/api/crawls/${last.id}/search?q=cellar&wait=30000`);
  expect(hits).toMatchObject([{ title: "Äpfel und りんご" }]);
  const compared = await get(`/api/compare?before=${before.id}&after=${last.id}&wait=30000`);
  expect(compared.noLongerIndexable.items).toMatchObject([{ path: "/pears" }]);

  const { lastRun: _last, nextRunAt: _next, ...project } = expected.project;
  expect((await get("/api/projects/orchard")).project).toMatchObject(project);
  expect((await get("/api/alerts")).alerts.at(-1)).toMatchObject(expected.alerts[0]);
  const me = await fetch(`${server.url}/api/me`, { headers: { authorization: `Bearer ${expected.token}` } });
  expect((await me.json()).user).toMatchObject({ name: "guest", pageCap: 7 });
  await server.stop();
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch, sitewalk } from "../../support/local";
import { html, serveSite } from "../../support/server";

test("--fail-on does not pass a site of which no page could be judged", async () => {
  const site = await serveSite(() => html('<title>App</title><div id="root"></div><script src="/app.js"></script>'));
  onTestFinished(() => site.close());
  const { code, stderr } = await sitewalk([
    site.origin,
    "--delay",
    "0",
    "--javascript",
    "never",
    "--fail-on",
    "critical",
  ]);
  expect(stderr).toContain("Failed --fail-on critical: no page could be judged.");
  expect(code).toBe(4);
});

/** A folder with `urls.txt`, which lists two pages. They answer 404 once `site.isGone` is set. */
async function listedSite() {
  const site = await serveSite(() =>
    site.isGone ? new Response(null, { status: 404 }) : html("<h1>Tea</h1><p>Fresh"),
  );
  onTestFinished(() => site.close());
  const cwd = scratch();
  writeFileSync(join(cwd, "urls.txt"), `${site.origin}/a\n${site.origin}/b\n`);
  return { site, cli: (...args) => sitewalk(args, { cwd }) };
}

const UNJUDGED = { code: 4, stderr: expect.stringContaining("no page could be judged") };

test("--head-only judges no page by design, so --fail-on goes by its findings", async () => {
  const { site, cli } = await listedSite();
  const check = (file) => cli("--list", "urls.txt", "--head-only", "--fail-on", "high", "-o", file);
  expect((await check("up.json")).code).toBe(0);
  expect((await cli("compare", "up.json", "up.json", "--fail-on", "high")).code).toBe(0);
  site.isGone = true;
  expect(await check("gone.json")).toMatchObject({ code: 4, stderr: expect.stringContaining("high findings") });
});

test("compare and project run do not pass a crawl of which no page could be judged", async () => {
  const { site, cli } = await listedSite();
  await cli("project", "add", "--list", "urls.txt", "--name", "tea");
  const run = (file) => cli("project", "run", "tea", "--fail-on", "critical", "-o", file);
  expect((await run("up.json")).code).toBe(0);
  site.isGone = true;
  expect(await run("gone.json")).toMatchObject(UNJUDGED);
  for (const before of ["up.json", "gone.json"])
    expect(await cli("compare", before, "gone.json", "--fail-on", "critical")).toMatchObject(UNJUDGED);
});

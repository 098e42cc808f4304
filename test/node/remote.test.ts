// What the CLI sends, and how it takes answers that the real Worker gives only when something is wrong.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { source } from "../support/export-source";
import { scratch, sitewalk } from "../support/local";
import { serveSite } from "../support/server";

async function remote(handler) {
  const server = await serveSite(handler);
  onTestFinished(server.close);
  const cwd = scratch();
  const run = (...args) => sitewalk([...args, "--server", server.origin], { cwd, env: { SITEWALK_TOKEN: "secret" } });
  return { ...server, cwd, run };
}

const refusal = (code, error) => Response.json({ success: false, code, error }, { status: 400 });

test("flags become the API's options, and only those that were typed", async () => {
  let body: unknown;
  const { run, requests } = await remote(async (request) => {
    body = await request.json();
    return refusal("rate-limited", "Lower `maxPages`.");
  });
  const result = await run(
    ...[
      "example.com",
      "--delay",
      "0",
      "--whole-site",
      "--exclude",
      "a{1,2}",
      "--exclude",
      "b",
      "--wp-types",
      "posts,books",
    ],
    ...["--header", "X-Link: http://a", "--field", "price=[data-x=y]@content", "--threshold", "title-long=70"],
    ...["--expect-redirect", "/old /new"],
  );
  expect(body).toEqual({
    url: "example.com",
    urls: [],
    delayMs: 0,
    wholeSite: true,
    exclude: ["a{1,2}", "b"],
    wpTypes: ["posts", "books"],
    headers: { "X-Link": "http://a" },
    fields: { price: "[data-x=y]@content" },
    thresholds: { "title-long": 70 },
    redirectMap: { "/old": "/new" },
  });
  expect(requests[0].headers.get("Authorization")).toBe("Bearer secret");
  expect(result).toMatchObject({ code: 5, stderr: "sitewalk: Lower --max-pages.\n" });
});

test.each([
  [["example.com", "--max-pages", "1e3"], "--max-pages takes a whole number"],
  [["example.com", "--concurrency", "0"], "from 1 to 20"],
  [["example.com", "--header", "Bearer hunter2"], '--header takes "NAME: VALUE".'],
  [["example.com", "--mode", "all"], "links, sitemap, wordpress, list"],
  [["example.com", "--max-page", "5"], "Did you mean --max-pages?"],
  [["example.com", "--data", "here"], "either --data or --server"],
  [["ftp://example.com"], "not an http or https URL"],
  [["lst"], "Did you mean list?"],
  [["crawl"], "Give a URL"],
  [["--list", "none.txt"], "Cannot read none.txt"],
  [["delete", ".."], "not a crawl's id"],
])("%j is refused before any request", async (args, sentence) => {
  const { run, requests } = await remote(() => new Response());
  const { code, stderr } = await run(...args);
  expect([code, stderr.split("\n"), requests]).toEqual([2, [expect.stringContaining(sentence), ""], []]);
  expect(stderr).not.toContain("hunter2");
});

test("an export that breaks off leaves the old file as it was", async () => {
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from("url,title\n")),
    pull: (stream) => void setTimeout(() => stream.error(new Error()), 50),
  });
  const { run, cwd } = await remote(({ url }) =>
    url.endsWith("/summary") ? Response.json({ success: true, ...source([]).summary }) : new Response(body),
  );
  writeFileSync(join(cwd, "pages.csv"), "old");
  expect(await run("export", "id", "-o", "pages.csv")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("broke off"),
  });
  expect(readdirSync(cwd)).toEqual(["pages.csv"]);
  expect(readFileSync(join(cwd, "pages.csv"), "utf8")).toBe("old");
});

test("a split sitemap is written with all its parts, and never over another's", async () => {
  const { run, cwd } = await remote(({ url }) => {
    if (url.endsWith("/summary")) return Response.json({ success: true, ...source([]).summary });
    const part = new URL(url).searchParams.get("part");
    return part ? new Response(`part ${part}`) : new Response("index", { headers: { "Sitewalk-Parts": "2" } });
  });
  for (const _ of ["first", "again"]) expect((await run("export", "id", "-o", "sitemap.xml")).code).toBe(0);
  expect(await run("export", "id", "-o", "other.xml")).toMatchObject({ code: 2 });
  expect(await run("export", "id", "--format", "sitemap")).toMatchObject({ code: 2, stdout: "" });
  const files = readdirSync(cwd).map((name) => `${name}: ${readFileSync(join(cwd, name), "utf8")}`);
  expect(files.sort()).toEqual(["sitemap-1.xml: part 1", "sitemap-2.xml: part 2", "sitemap.xml: index"]);
});

test("a site's text reaches the terminal without control characters", async () => {
  const text = "a\x1b[2J\x9b\x07\nb\u202e";
  const summary = { ...source([]).summary, notices: [text] };
  const { run } = await remote(() => Response.json({ success: true, url: text, state: "complete", summary }));
  for (const flags of [[], ["--json"]]) {
    const { stdout } = await run("status", "id", ...flags);
    expect(stdout).toContain("[2J");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse((await run("status", "id", "--json")).stdout).url).toBe(text);
});

test("a server that is not Sitewalk, or is not there, is named", async () => {
  const { run, close, origin } = await remote(() => new Response("<html>"));
  expect(await run("list")).toMatchObject({
    code: 1,
    stderr: `sitewalk: ${origin} did not answer as Sitewalk does (HTTP 200).\n`,
  });
  close();
  expect(await run("list")).toMatchObject({
    code: 1,
    stderr: `sitewalk: ${origin} did not answer: connection refused.\n`,
  });
});

test("a long job's progress is shown after a short first wait, and later waits are long", async () => {
  const waits = [];
  const { completeness } = source([]).summary;
  const { run } = await remote((request) => {
    const answer =
      waits.push(new URL(request.url).searchParams.get("wait")) < 2
        ? { progress: 0.25 }
        : { total: 0, hits: [], completeness };
    return Response.json({ success: true, ...answer });
  });
  expect(await run("search", "c1", "tea")).toMatchObject({ code: 0, stderr: expect.stringContaining("index 25%") });
  expect(waits).toEqual(["50", "5000"]);
});

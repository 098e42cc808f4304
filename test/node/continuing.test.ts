import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crawlId, scratch, sitewalk } from "../support/local";
import { html, serveSite } from "../support/server";

const PATHS = ["/", "/1", "/2", "/3", "/4", "/5"];

test("resume --max-pages continues a crawl that its limit cut off, once the password is given again", async () => {
  const site = await serveSite((request) => {
    const { pathname } = new URL(request.url);
    if (request.headers.get("authorization") !== `Basic ${btoa("ann:pw")}`) return new Response("", { status: 401 });
    if (!PATHS.includes(pathname)) return new Response("", { status: 404 });
    return html(`<title>${pathname}</title><h1>Page ${pathname}</h1>${PATHS.map((to) => `<a href="${to}">${to}</a>`)}`);
  });
  onTestFinished(() => site.close());
  const cwd = scratch();
  const run = (...args) => sitewalk(args, { cwd });
  const listed = () => readFileSync(join(cwd, "pages.txt"), "utf8").trim().split("\n");
  const output = ["--format", "txt", "-o", "pages.txt", "--all"];

  const first = await run("crawl", site.origin, "--max-pages", "2", "--delay", "0", "--auth", "ann:pw", ...output);
  const id = crawlId(first.stderr);
  expect(first.stderr).toMatch(new RegExp(`To crawl further, up to your cap: .*resume ${id} --max-pages 0`));
  expect(listed()).toHaveLength(2);

  const refused = await run("resume", id, "--max-pages", "0", ...output);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("give the password again") });

  const second = await run("resume", id, "--max-pages", "0", "--auth", "ann:pw", ...output);
  expect(second.code, second.stderr).toBe(0);
  expect(second.stderr).not.toContain("To crawl further");
  expect(listed().sort()).toEqual(PATHS.map((path) => site.origin + path));
  const fetched = site.requests.map(({ path }) => path).filter((path) => /^\/\d$/.test(path));
  expect(fetched.sort()).toEqual(PATHS.slice(1));

  const again = await run("resume", id, "--max-pages", "50", "--auth", "ann:pw");
  expect(again.code).not.toBe(0);
  expect(again.stderr).toContain("it has the whole site");
});

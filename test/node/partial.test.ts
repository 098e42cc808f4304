import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crawlId, scratch, sitewalk, start, startServer, until } from "../support/local";
import { html, serveSite } from "../support/server";

const PATHS = Array.from({ length: 12 }, (_, n) => `/p${n}`);
const GOOD = "the last good file";

/** Thirteen pages. `intercept` may answer in a page's place. */
async function site(intercept = () => {}, head = "") {
  const served = await serveSite(async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname !== "/" && !PATHS.includes(pathname)) return new Response("", { status: 404 });
    const anchors = PATHS.map((path) => `<a href="${path}">${path}</a>`).join(" ");
    return (
      (await intercept(pathname)) ?? html(`${head}<title>${pathname}</title><p>All about ${pathname}.</p>${anchors}`)
    );
  });
  onTestFinished(() => served.close());
  return `http://127.0.0.1:${served.port}/`;
}

function folderWith(...names) {
  const cwd = scratch();
  for (const name of names) writeFileSync(join(cwd, name), GOOD);
  return { cwd, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test("a crawl whose password stops working replaces no file, and neither does its export", async () => {
  let served = 0;
  const url = await site(() => (++served > 4 ? new Response("", { status: 401 }) : undefined));
  const { cwd, read } = folderWith("sitemap.xml");
  const crawl = await sitewalk([url, "--auth", "me:pw", "--delay", "0", "-o", "sitemap.xml", "-o", "new.json"], {
    cwd,
  });
  expect([crawl.code, read("sitemap.xml")]).toEqual([7, GOOD]);
  expect(crawl.stderr).toMatch(/The crawl broke off.*refused the credentials for 9 of 13 pages/);
  expect(JSON.parse(read("new.json")).summary.completeness.state).toBe("broken");

  const id = crawlId(crawl.stderr);
  for (const source of [
    ["export", id],
    ["render", "new.json"],
  ]) {
    const { code, stderr } = await sitewalk([...source, "-q", "-o", "sitemap.xml"], { cwd });
    expect([code, read("sitemap.xml"), stderr]).toEqual([7, GOOD, expect.stringContaining("broke off")]);
  }
  expect((await sitewalk(["list"], { cwd })).stdout).toContain("broke off");
  expect((await sitewalk(["status", id], { cwd })).stdout).toContain("refused the credentials");
  const accepted = await sitewalk(["export", id, "--partial", "-o", "sitemap.xml"], { cwd });
  expect([accepted.code, read("sitemap.xml").match(/<loc>/g).length]).toEqual([0, 4]);
});

test("a limit that the user set is no failure, and a cap that they did not set replaces no file", async () => {
  const url = await site();
  const { cwd, read } = folderWith("own.txt", "capped.txt");
  const own = await sitewalk([url, "-q", "--max-pages", "2", "--delay", "0", "-o", "own.txt"], { cwd });
  expect([own.code, own.stderr, read("own.txt")]).toEqual([0, "", `${url}\n${url}p0\n`]);

  const server = await startServer();
  const { secret } = await (await server.api("/api/users", { name: "guest", pageCap: 2 })).json();
  const asGuest = (file) =>
    sitewalk([url, "-q", "--delay", "0", "-o", file, "--server", server.url], { cwd, env: { SITEWALK_TOKEN: secret } });
  const capped = await asGuest("capped.txt");
  expect([capped.code, read("capped.txt"), capped.stderr]).toEqual([7, GOOD, expect.stringContaining("limit of 2")]);
  expect([(await asGuest("new.txt")).code, read("new.txt")]).toEqual([0, read("own.txt")]);

  for (const command of ["crawl", "page", "probe"]) {
    const refused = await sitewalk([command, url, "--auth", "me:pw", "--server", server.url], { cwd });
    expect([refused.code, refused.stderr]).toEqual([5, expect.stringContaining("To use --auth")]);
  }
  await server.stop();
});

test("a noindex site writes no sitemap, and still gets its other files", async () => {
  const url = await site(undefined, '<meta name="robots" content="noindex">');
  const { cwd, read } = folderWith("sitemap.xml");
  const named = await sitewalk([url, "--delay", "0", "-o", "sitemap.xml", "-o", "urls.txt"], { cwd });
  expect([named.code, read("sitemap.xml"), read("urls.txt").includes("/p11")]).toEqual([3, GOOD, true]);
  expect(named.stderr).toContain("The sitemap would be empty, because the site is noindex.");

  const id = crawlId(named.stderr);
  expect((await sitewalk(["export", id, "-o", "staging/"], { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, "staging"))).toEqual(["crawl.json", "report.html"]);
  // A folder that had a sitemap would otherwise keep a stale one in silence.
  expect([(await sitewalk(["export", id, "-o", "."], { cwd })).code, read("sitemap.xml")]).toEqual([3, GOOD]);
});

test("Ctrl-C prints commands that give what the crawl has", async () => {
  let isHeld = false;
  const url = await site((path) => {
    isHeld ||= path === "/p3";
    return path === "/p3" ? new Promise(() => {}) : undefined;
  });
  const { cwd, read } = folderWith("urls.txt");
  const crawl = start([url, "--concurrency", "1", "--delay", "0", "-o", "urls.txt"], { cwd });
  await Promise.all([until(() => isHeld), crawl.crawlStarted()]);
  const { stderr } = await crawl.stop("SIGINT");
  const commands = /get what it has: (.*)/.exec(stderr)[1].split(" && ");
  expect(commands).toHaveLength(2);
  for (const command of commands) expect((await sitewalk(command.split(" ").slice(1), { cwd })).code).toBe(0);
  expect(read("urls.txt").trim().split("\n")).toHaveLength(4);
});

test("an export whose crawl is deleted meanwhile keeps the old file, and a killed one leaves no draft", async () => {
  const url = await site((path) => (path === "/" ? undefined : html(`<p>${`On ${path} at length. `.repeat(60_000)}`)));
  const server = await startServer();
  const { id } = await (await server.api("/api/crawls", { url, delayMs: 0 })).json();
  await until(async () => (await (await server.api(`/api/crawls/${id}?wait=5000`)).json()).summary);

  // A proxy holds the second piece of each export back.
  let release = null;
  const proxy = await serveSite(async (request) => {
    const { pathname, search } = new URL(request.url);
    if (pathname.includes("/export/")) await new Promise((resolve) => (release ??= resolve));
    return server.api(pathname + search);
  });
  onTestFinished(() => proxy.close());
  const { cwd, read } = folderWith("site.md");
  const exportSite = async () => {
    release = null;
    const command = start(["export", id, "-o", "site.md", "--server", `http://127.0.0.1:${proxy.port}`], { cwd });
    await until(() => release && readdirSync(cwd).some((name) => name.includes(`${command.child.pid}`)));
    return command;
  };
  await (await exportSite()).stop("SIGKILL");
  expect(readdirSync(cwd)).toHaveLength(2);

  const second = await exportSite();
  await server.api(`/api/crawls/${id}`, undefined, "DELETE");
  release();
  expect((await second.done).code).not.toBe(0);
  expect([readdirSync(cwd), read("site.md")]).toEqual([["site.md"], GOOD]);
  await server.stop();
});

test("times take units, the pace is shown, and each output is written", async () => {
  const url = await site();
  const cwd = scratch();
  const args = [url, "--max-pages", "1", "--timeout", "1.5s"];
  const both = await sitewalk([...args, "--delay", "0.25s", "-o", "a.csv", "-o", "b.xml"], { cwd });
  expect(both.stderr).toContain("The delay is 250 ms: up to 4 requests a second to each host.");
  expect([both.code, existsSync(join(cwd, "a.csv")), existsSync(join(cwd, "b.xml"))]).toEqual([0, true, true]);
  const { options } = JSON.parse((await sitewalk(["status", crawlId(both.stderr), "--json"], { cwd })).stdout);
  expect(options).toMatchObject({ delayMs: 250, timeoutMs: 1500 });

  mkdirSync(join(cwd, "out"));
  const bare = await sitewalk([...args, "-q", "--delay", "1", "-f", "csv", "-f", "llms", "-o", "out"], { cwd });
  expect([bare.stderr, readdirSync(join(cwd, "out"))]).toEqual([
    expect.stringContaining("For seconds, write --delay 1s."),
    ["llms.txt", "pages.csv"],
  ]);
  for (const [flags, cause] of [
    [["--delay", "0.5"], "such as 500ms or 2s"],
    [["-f", "csv", "-f", "txt"], "one --format for each"],
    [["-o", "a.csv", "-o", "./a.csv"], "twice"],
  ]) {
    const refused = await sitewalk([url, ...flags], { cwd });
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
});

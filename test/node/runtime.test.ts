import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { isRunning } from "../../src/local/process";
import { crawlId, scratch, sitewalk, start, startServer, until } from "../support/local";
import { html, serveSite } from "../support/server";

const PAGES = 40;
const linesOf = (text) => text.trim().split("\n");

/** A home page with links to the rest. Requests past `hold` wait for `open()`. */
async function site({ links = "", hold = Number.POSITIVE_INFINITY, host = "127.0.0.1" } = {}) {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  const list = Array.from({ length: PAGES - 1 }, (_, at) => `<a href="/p${at}">Page ${at}</a>`).join("");
  const server = await serveSite(async ({ url }) => {
    if (server.requests.length > hold) await opened;
    const { pathname } = new URL(url);
    if (pathname === "/") return html(list + links);
    return /^\/p\d+$/.test(pathname) ? html(`<h1>${pathname}</h1>`) : new Response("", { status: 404 });
  }, host);
  onTestFinished(server.close);
  return { ...server, open, held: () => until(() => server.requests.length > hold) };
}

const crawl = (origin, ...more) => [origin, "--delay", "0", "--format", "txt", ...more];

function holder(cwd) {
  const lock = join(cwd, "data", "lock");
  return JSON.parse(readFileSync(join(lock, readdirSync(lock)[0]), "utf8"));
}

describe("one data folder", () => {
  test("commands at once all finish, and every crawl is kept", async () => {
    const { origin } = await site();
    const place = { cwd: scratch() };
    const results = await Promise.all([1, 2, 3].map(() => sitewalk(crawl(origin), place)));
    expect(results.map(({ code, stdout }) => [code, linesOf(stdout).length])).toEqual(Array(3).fill([0, PAGES]));
    const crawls = JSON.parse((await sitewalk(["list", "--json"], place)).stdout);
    expect(crawls.map(({ state }) => state)).toEqual(Array(3).fill("complete"));
    expect(readdirSync(join(place.cwd, "data"))).not.toContain("lock");
  });

  test("a command goes through a running server, and a second server is refused", async () => {
    const { origin } = await site();
    const server = await startServer(undefined, { cwd: scratch(), env: { SITEWALK_TOKEN: "from-the-environment" } });
    const { stderr } = await sitewalk(crawl(origin), server);
    expect(await (await server.api(`/api/crawls/${crawlId(stderr)}`)).json()).toMatchObject({ state: "complete" });
    expect(await sitewalk(["serve"], server)).toMatchObject({ code: 2, stderr: expect.stringContaining(server.url) });
    const taken = await sitewalk(["serve", "--port", new URL(server.url).port]);
    expect(taken).toMatchObject({ code: 1, stderr: expect.stringMatching(/^sitewalk: .* is in use; .*--port.\n$/) });
  });

  test("the owner's token lasts, and only its user can read it", async () => {
    const first = await startServer();
    const { workerd } = holder(first.cwd);
    for (const name of readdirSync(join(first.cwd, "data"), { recursive: true })) {
      if (!name.startsWith("state/") && name !== "lock")
        expect(statSync(join(first.cwd, "data", name)).mode & 0o077).toBe(0);
    }
    expect(readFileSync(join(first.cwd, "data", "workerd.capnp"), "utf8")).not.toContain(first.token);
    expect((await first.stop()).code).toBe(0);
    expect(isRunning(workerd)).toBe(false);
    expect((await startServer([], first)).token).toBe(first.token);
  });
});

describe("interruptions", () => {
  test("Ctrl-C pauses, and the command that it prints finishes the crawl on all its hosts", async () => {
    const [one, two] = [await site({ hold: 15 }), await site()];
    const place = { cwd: scratch() };
    const running = start([one.origin, two.origin, "--delay", "0", "--all", "-o", "urls.txt"], place);
    await Promise.all([one.held(), running.crawlStarted()]);
    const { code, stderr } = await running.stop("SIGINT");
    one.open();
    expect([code, readdirSync(place.cwd)]).toEqual([130, ["data"]]);
    expect((await sitewalk(["list"], place)).stdout).toContain("paused");
    expect((await sitewalk(/To carry on: sitewalk (.*)/.exec(stderr)[1].split(" "), place)).code).toBe(0);
    expect(linesOf(readFileSync(join(place.cwd, "urls.txt"), "utf8"))).toHaveLength(2 * PAGES);
  });

  test("after kill -9 the next command stops the orphan, leaves the crawl alone, and can resume it", async () => {
    const { origin, held, open, requests } = await site({ hold: 15 });
    const place = { cwd: scratch() };
    const running = start(crawl(origin), place);
    await Promise.all([held(), running.crawlStarted()]);
    const { workerd } = holder(place.cwd);
    const id = crawlId((await running.stop("SIGKILL")).stderr);
    expect(isRunning(workerd)).toBe(true);
    expect((await sitewalk(["status", id], place)).stdout).toContain("paused");
    expect(isRunning(workerd)).toBe(false);
    open();
    const fetched = requests.length;
    await sitewalk(crawl((await site()).origin), place);
    expect(requests).toHaveLength(fetched);
    expect((await sitewalk(["resume", id, "--format", "txt"], place)).stdout).toBe(
      (await sitewalk(crawl(origin))).stdout,
    );
  });

  test("a workerd that dies is reported, and its crawl can be cancelled", async () => {
    const { origin, held } = await site({ hold: 15 });
    const place = { cwd: scratch() };
    const running = start(crawl(origin), place);
    await Promise.all([held(), running.crawlStarted()]);
    process.kill(holder(place.cwd).workerd.pid, "SIGKILL");
    const { code, stderr } = await running.done;
    expect([code, stderr]).toEqual([1, expect.stringMatching(/To carry on: .*\nsitewalk: workerd stopped: .*SIGKILL/)]);
    expect((await sitewalk(["cancel", crawlId(stderr)], place)).code).toBe(0);
    expect((await sitewalk(["list"], place)).stdout).toContain("cancelled");
  });

  test.each([0, 15])("a cancel from elsewhere after %i requests ends the command that follows", async (hold) => {
    const { origin, held } = await site({ hold });
    const server = await startServer();
    const following = start(crawl(origin), server);
    await held();
    expect((await sitewalk(["cancel", await following.crawlStarted()], server)).code).toBe(0);
    const { code, stdout } = await following.done;
    expect([code, stdout.includes(origin)]).toEqual([6, hold > 0]);
  });

  test("a killed server carries on by itself, and a command that was following it gets its result", async () => {
    const { origin, held, open } = await site({ hold: 15 });
    const first = await startServer();
    const following = start(crawl(origin), first);
    await Promise.all([held(), following.crawlStarted()]);
    process.kill(holder(first.cwd).workerd.pid, "SIGKILL");
    await first.stop("SIGKILL");
    open();
    await startServer(["--allow-private", "127.0.0.1", "--port", new URL(first.url).port], first);
    const { code, stdout } = await following.done;
    expect([code, linesOf(stdout).length]).toEqual([0, PAGES]);
  });
});

describe("private addresses", () => {
  test("a command reaches the typed host and port, and no other", async () => {
    const other = await site();
    const typed = await site({
      links: `<a href="${other.origin}/">Port</a><img src="http://localhost:${other.port}/i.png">`,
    });
    const { stdout } = await sitewalk(
      crawl(typed.origin, "--follow-hosts", "--check-external", "--resources", "--discover", "pages"),
    );
    expect(linesOf(stdout)).toHaveLength(PAGES);
    expect(other.requests).toEqual([]);
  });

  test("localhost works by name", async () => {
    const { port } = await site();
    expect(linesOf((await sitewalk(crawl(`localhost:${port}`))).stdout)).toHaveLength(PAGES);
  });

  test("a server reaches none unless it is allowed, and the command says how to allow it", async () => {
    const { origin, requests } = await site();
    const server = await startServer(["--allow-private", "127.0.0.2"]);
    const result = await sitewalk(crawl(origin), server);
    expect(result).toMatchObject({ code: 5, stderr: expect.stringContaining("--allow-private 127.0.0.1/32") });
    expect(requests).toEqual([]);
  });
});

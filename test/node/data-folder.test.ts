import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { integrityOf, runSql, wordySite } from "../support/disk";
import { CLI, crawlId, scratch, sitewalk, start, startServer, until } from "../support/local";

const crawl = (site, ...more) => [site.origin, "--delay", "0", "--format", "txt", ...more];
const countLines = (text) => text.trim().split("\n").length;

/** Runs a shell script in which `sitewalk` is the built CLI, and gives what it printed. */
async function shell(script, { cwd }) {
  const env = { PATH: process.env.PATH, SITEWALK_OUTBOUND: "loopback", SITEWALK_DATA: join(cwd, "data") };
  const args = ["-c", `${script.replaceAll("sitewalk ", '"$NODE" "$CLI" ')}`];
  return (await promisify(execFile)("sh", args, { env: { ...env, NODE: process.execPath, CLI } })).stdout;
}

describe("a copy of a folder that a server has", () => {
  test("is its own, while another path to the same folder is not", async () => {
    const server = await startServer();
    await sitewalk(["project", "add", (await wordySite("porridge")).origin, "--name", "shop"], server);
    const [data, copy, link] = ["data", "copy", "link"].map((name) => join(server.cwd, name));
    cpSync(data, copy, { recursive: true });
    expect((await sitewalk(["project", "delete", "shop", "--data", copy], server)).code).toBe(0);
    expect((await sitewalk(["project", "list", "--data", copy], server)).stdout).not.toContain("shop");
    expect((await server.api("/api/projects/shop")).status).toBe(200);
    symlinkSync(data, link);
    expect((await sitewalk(["serve", "--data", link], server)).stderr).toContain(server.url);
  });

  test("leaves alone the original's workerd, even one whose server was killed", async () => {
    const server = await startServer();
    const copy = join(server.cwd, "copy");
    cpSync(join(server.cwd, "data"), copy, { recursive: true });
    await server.stop("SIGKILL");
    onTestFinished(() => sitewalk(["list"], server));
    expect((await sitewalk(["list", "--data", copy], server)).code).toBe(0);
    expect((await server.api("/api/crawls")).status).toBe(200);
  });
});

describe("backup", () => {
  test("of a working server restores its crawls, search, token and unfinished crawl", async () => {
    const server = await startServer();
    const [done, busy] = [await wordySite("marmalade"), await wordySite("porridge", { pages: 150, hold: 100 })];
    const id = crawlId((await sitewalk(crawl(done), server)).stderr);
    const exported = await sitewalk(["export", id, "--format", "jsonl"], server);
    const started = await (await server.api("/api/crawls", { url: busy.origin, delayMs: 0 })).json();
    await until(busy.isHeld);
    const backup = join(scratch(), "backup");
    expect((await sitewalk(["backup", backup], server)).code).toBe(0);
    expect([statSync(backup).mode & 0o077, integrityOf(backup)]).toEqual([0, "ok"]);
    await server.stop();

    busy.open();
    const place = { cwd: scratch(), env: { SITEWALK_DATA: backup } };
    const restored = await startServer(undefined, place);
    expect(restored.token).toBe(server.token);
    // The list asks no crawl's object, so only the server's own start can have woken it.
    const states = async () => (await (await restored.api("/api/crawls")).json()).crawls.map(({ state }) => state);
    await until(async () => (await states()).join() === "complete,complete");
    expect(countLines((await sitewalk(["export", started.id, "--format", "txt"], place)).stdout)).toBe(150);
    expect(await sitewalk(["export", id, "--format", "jsonl"], place)).toEqual(exported);
    expect((await sitewalk(["search", id, "marmalade"], place)).stdout).toContain("marmalade");
  });

  test("works with no server, and refuses what would lose or mix up data", async () => {
    const place = { cwd: scratch() };
    const refusal = async (...args) => (await sitewalk(["backup", ...args], place)).stderr;
    expect(await refusal("early")).toContain("holds no Sitewalk data");
    const id = crawlId((await sitewalk(crawl(await wordySite("porridge")), place)).stderr);
    expect((await sitewalk(["backup", "kept"], place)).code).toBe(0);
    expect((await sitewalk(["list", "--data", "kept"], place)).stdout).toContain(id);
    expect(await refusal("kept")).toContain("already exists");
    expect(await refusal("data/inside")).toContain("is in the data folder");
    expect(await refusal("other", "--server", "127.0.0.1:1")).toContain("on the server's machine");
    expect(readdirSync(place.cwd).sort()).toEqual(["data", "kept"]);
  });
});

describe("commands side by side, with no server", () => {
  test("cancel ends another command's crawl, and a second crawl waits and gets none of its leave", async () => {
    const site = await wordySite("porridge", { hold: 15 });
    const other = await wordySite("marmalade");
    const place = { cwd: scratch() };
    const running = start(crawl(site), place);
    await until(site.isHeld);
    const waiting = start(crawl(other), place);
    await until(() => waiting.output.stderr.includes("Waiting for another sitewalk"));
    expect(other.requests).toEqual([]);
    expect((await sitewalk(["list"], place)).stdout).toContain("running");
    expect((await sitewalk(["cancel", await running.crawlStarted()], place)).code).toBe(0);
    expect(await running.done).toMatchObject({ code: 6, stderr: expect.stringContaining("cancelled") });
    expect(countLines((await waiting.done).stdout)).toBe(30);
  });

  test.skipIf(process.platform === "win32")("a long export can be piped into other commands", async () => {
    const place = { cwd: scratch() };
    const site = await wordySite("porridge", { pages: 4, paragraphs: 1000 });
    const id = crawlId((await sitewalk(crawl(site), place)).stderr);
    const loop = `while read -r _; do sitewalk why ${id} ${site.origin}/p1 || exit 1; done`;
    const answers = await shell(`sitewalk export ${id} --format jsonl | ${loop}`, place);
    expect(answers.match(/^http\S+\/p1/gm)).toHaveLength(4);
    const imported = await shell(`sitewalk export ${id} --format bundle | sitewalk import -`, place);
    expect((await sitewalk(["search", imported.trim(), "porridge"], place)).stdout).toContain("porridge");
  });

  test("a command that has ended keeps its workerd until another has finished with it", async () => {
    const place = { cwd: scratch() };
    const large = await wordySite("porridge", { pages: 4, paragraphs: 5000 });
    const id = crawlId((await sitewalk(crawl(large), place)).stderr);
    const site = await wordySite("marmalade", { hold: 15 });
    const host = start(crawl(site), place);
    await until(site.isHeld);
    const guest = start(["export", id, "--format", "jsonl"], place);
    await once(guest.child.stdout, "data");
    guest.child.stdout.pause();
    site.open();
    await until(() => host.output.stderr.includes("Waiting for another sitewalk command"));
    guest.child.stdout.resume();
    const { code, stdout } = await guest.done;
    expect([code, countLines(stdout), (await host.done).code]).toEqual([0, 4, 0]);
  });
});

test("a re-audit whose command was killed leaves a complete crawl with its earlier audit and settings", async () => {
  const place = { cwd: scratch() };
  const id = crawlId((await sitewalk(crawl(await wordySite("porridge")), place)).stderr);
  const before = await sitewalk(["status", id, "--json"], place);
  // A re-audit of so small a crawl is over too soon to be killed, so this writes the row that one would leave.
  const killed = `UPDATE crawls SET state = 'running', reaudit = '{"mute":["thin-content"]}'`;
  expect(runSql(join(place.cwd, "data"), `${killed} RETURNING id`)).toBe(id);
  expect(JSON.parse(before.stdout)).toMatchObject({ state: "complete" });
  expect(await sitewalk(["status", id, "--json"], place)).toEqual(before);
  expect((await sitewalk(["export", id, "--format", "txt"], place)).code).toBe(0);
  expect((await sitewalk(["audit", id], place)).code).toBe(0);
});

test("a server takes the next port when the default is in use, and says so", async ({ skip }) => {
  const taken = createServer().listen(5000, "127.0.0.1");
  onTestFinished(() => void taken.close());
  await once(taken, "listening").catch(() => skip("Another program has port 5000."));
  const server = start(["serve"], { cwd: scratch() });
  await until(() => server.output.stdout.includes("Data folder") || server.child.exitCode !== null);
  expect(await server.stop()).toMatchObject({
    stdout: expect.stringMatching(/listening on http:\/\/127.0.0.1:500[1-9]\n/),
    stderr: expect.stringContaining("Another program has port 5000"),
  });
});

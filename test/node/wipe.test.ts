import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bytesIn, filesIn, filesWith, integrityOf, wordySite } from "../support/disk";
import { crawlId, scratch, sitewalk, startServer, until } from "../support/local";

const crawl = async (site, place, ...more) =>
  crawlId((await sitewalk([site.origin, "--delay", "0", "--format", "txt", ...more], place)).stderr);
const objectFiles = (data, name) => filesIn(join(data, "state", name)).filter((path) => /[0-9a-f]{64}\./.test(path));

test("a command that deletes a crawl leaves nothing of it, gives its space back, and harms no other", async () => {
  const place = { cwd: scratch() };
  const data = join(place.cwd, "data");
  const doomed = await crawl(await wordySite("marmalade", { pages: 200 }), place);
  const kept = await crawl(await wordySite("porridge"), place);
  expect((await sitewalk(["search", doomed, "marmalade"], place)).stdout).toContain("marmalade");
  const exported = await sitewalk(["export", kept, "--format", "jsonl"], place);
  const before = bytesIn(join(data, "state"));
  expect(filesWith(data, "marmalad").length).toBeGreaterThanOrEqual(2);
  // Only the pages' paragraphs say this, and the database has those in compressed form alone.
  expect(filesWith(join(data, "state", "D1Database"), "is about marmalade")).not.toEqual([]);

  expect(await sitewalk(["delete", doomed], place)).toMatchObject({ code: 0, stderr: `Deleted ${doomed}.\n` });
  expect(filesWith(data, "marmalad")).toEqual([]);
  expect(bytesIn(join(data, "state"))).toBeLessThan(before / 3);
  expect(new Set(objectFiles(data, "Crawl").map((path) => path.replace(/-\w+$/, ""))).size).toBe(1);
  expect(integrityOf(data)).toBe("ok");
  expect(exported.stdout).toContain("porridge");
  expect(await sitewalk(["export", kept, "--format", "jsonl"], place)).toEqual(exported);
});

test("a crawl's password is gone when the crawl ends, and a project's when it is replaced", async () => {
  const place = { cwd: scratch() };
  const data = join(place.cwd, "data");
  const site = await wordySite("porridge");
  await crawl(site, place, "--auth", "ann:first-password");
  expect(site.requests[0].headers.get("authorization")).toBe(`Basic ${btoa("ann:first-password")}`);
  expect(filesWith(data, "first-password")).toEqual([]);

  await sitewalk(
    ["project", "add", site.origin, "--name", "shop", "--auth", "ann:a-second-and-longer-password"],
    place,
  );
  expect(filesWith(data, "and-longer-password")).not.toEqual([]);
  expect((await sitewalk(["project", "set", "shop", "--auth", "ann:x"], place)).code).toBe(0);
  expect(filesWith(data, "and-longer-password")).toEqual([]);
});

test("a running server wipes a deleted user's pages, index, webhook and password, and goes on crawling", async () => {
  const server = await startServer();
  const data = join(server.cwd, "data");
  const [theirs, ours] = [await wordySite("marmalade", { pages: 200 }), await wordySite("porridge", { pages: 300 })];
  const { user, secret } = await (await server.api("/api/users", { name: "rosalind" })).json();
  const asUser = (...args) =>
    sitewalk([...args, "--server", server.url], { ...server, env: { SITEWALK_TOKEN: secret } });
  const flags = ["--name", "shop", "--delay", "0", "--auth", "ann:their-password"];
  await asUser("project", "add", theirs.origin, ...flags, "--webhook", `${theirs.origin}/their-webhook`);
  const run = crawlId((await asUser("project", "run", "shop")).stderr);
  expect((await asUser("search", run, "marmalade")).stdout).toContain("marmalade");
  const secrets = ["marmalad", "their-password", "their-webhook", "rosalind"];
  expect(secrets.filter((text) => filesWith(data, text).length > 0)).toEqual(secrets);

  expect((await server.api(`/api/users/${user.id}`, undefined, "DELETE")).status).toBe(200);
  const crawling = sitewalk([ours.origin, "--delay", "10", "--format", "txt"], server);
  await until(() => secrets.every((text) => filesWith(data, text).length === 0));
  expect((await crawling).stdout.trim().split("\n")).toHaveLength(300);
  const { stderr } = await server.stop();
  expect([stderr, integrityOf(data), objectFiles(data, "Project")]).toEqual(["", "ok", []]);
});

test("a wipe that a crash cut off is done by the next command", async () => {
  const server = await startServer();
  const data = join(server.cwd, "data");
  const id = await crawl(await wordySite("marmalade"), server);
  await server.api(`/api/crawls/${id}`, undefined, "DELETE");
  // On a slow machine, the server may have done the wipe before this looks.
  await until(() => existsSync(join(data, "wipe-due")) || filesWith(data, "marmalad").length === 0);
  await server.api("/api/crawls");
  await server.stop("SIGKILL");
  expect((await sitewalk(["list"], server)).code).toBe(0);
  expect(filesWith(data, "marmalad")).toEqual([]);
  expect(readdirSync(data)).not.toContain("wipe-due");
});

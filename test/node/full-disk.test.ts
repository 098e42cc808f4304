import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { filesWith, integrityOf, wordySite } from "../support/disk";
import { crawlId, scratch, sitewalk, start, startServer, until } from "../support/local";
import { serveSite } from "../support/server";

const mount = (path) => spawnSync("mount", ["-t", "tmpfs", "-o", "size=10m", "tmpfs", path]).status === 0;
const unmount = (path) => spawnSync("umount", ["--lazy", path]).status === 0;
const trial = scratch();
const canMount = process.platform === "linux" && mount(trial) && unmount(trial);

/** A place whose data folder is on a disk of 10 MB. */
function smallDisk() {
  const cwd = scratch();
  const disk = join(cwd, "disk");
  mkdirSync(disk);
  expect(mount(disk)).toBe(true);
  onTestFinished(() => void unmount(disk));
  const data = join(disk, "data");
  const free = () => statfsSync(disk).bavail * statfsSync(disk).bsize;
  const filler = join(disk, "filler");
  /** Takes every byte that is left, as another program might. */
  const fill = () => expect(() => appendFileSync(filler, Buffer.alloc(11 * 2 ** 20))).toThrow("ENOSPC");
  return { cwd, env: { SITEWALK_DATA: data }, data, free, fill, unfill: () => rmSync(filler) };
}

const crawl = (site) => [site.origin, "--delay", "0", "--format", "txt"];
const countLines = (text) => text.trim().split("\n").length;
/** Either fits on the disk, and both do not. */
const LARGE = { pages: 600, paragraphs: 25 };

describe.runIf(canMount)("a full disk", () => {
  test("pauses a command's crawl; list and delete work with no byte free, and the crawl then resumes", async () => {
    const place = smallDisk();
    const first = await sitewalk(crawl(await wordySite("marmalade", LARGE)), place);
    expect(first.code).toBe(0);
    const second = await sitewalk(crawl(await wordySite("porridge", LARGE)), place);
    expect(second).toMatchObject({ code: 6, stdout: "", stderr: expect.stringMatching(/is full.*\nTo carry on/) });

    place.fill();
    const listed = JSON.parse((await sitewalk(["list", "--json"], place)).stdout);
    expect(listed).toMatchObject([{ state: "paused", reason: { code: "storage" } }, { state: "complete" }]);
    place.fill();
    expect((await sitewalk(["delete", crawlId(first.stderr)], place)).code).toBe(0);
    expect(place.free()).toBeGreaterThan(3 * 2 ** 20);
    expect(filesWith(place.data, "marmalad")).toEqual([]);

    place.unfill();
    const resumed = await sitewalk(["resume", crawlId(second.stderr), "--format", "txt"], place);
    expect([resumed.code, countLines(resumed.stdout)]).toEqual([0, LARGE.pages]);
    expect(integrityOf(place.data)).toBe("ok");
  });

  test("pauses a project's run on a server, which sends its alert, and frees space while it runs", async () => {
    const place = smallDisk();
    const server = await startServer(undefined, place);
    const posts = [];
    const webhook = await serveSite(async (request) => new Response(String(posts.push(await request.text()))));
    onTestFinished(webhook.close);
    const first = await sitewalk(crawl(await wordySite("marmalade", LARGE)), place);
    const site = await wordySite("porridge", LARGE);
    await sitewalk(
      ["project", "add", site.origin, "--name", "shop", "--delay", "0", "--webhook", webhook.origin],
      place,
    );
    const { id } = await (await server.api("/api/projects/shop/crawls", {})).json();
    await until(() => posts.length > 0);
    expect(posts).toEqual([expect.stringContaining("is full")]);
    const status = await (await server.api(`/api/crawls/${id}`)).json();
    expect(status).toMatchObject({ state: "paused", reason: { code: "storage" } });

    expect((await sitewalk(["delete", crawlId(first.stderr)], place)).code).toBe(0);
    const resumed = await sitewalk(["resume", id, "--format", "txt"], place);
    expect([resumed.code, countLines(resumed.stdout)]).toEqual([0, LARGE.pages]);
  });

  test("that another program fills during a run that nobody watches still gets its alert, and can be freed", async () => {
    const place = smallDisk();
    const server = await startServer(undefined, place);
    const webhook = await serveSite(() => new Response());
    onTestFinished(webhook.close);
    const first = await sitewalk(crawl(await wordySite("marmalade", { pages: 100, paragraphs: 80 })), place);
    const site = await wordySite("porridge", { pages: 300, hold: 100 });
    await sitewalk(
      ["project", "add", site.origin, "--name", "shop", "--delay", "0", "--webhook", webhook.origin],
      place,
    );
    await server.api("/api/projects/shop/crawls", {});
    await until(site.isHeld);
    place.fill();
    site.open();
    await until(() => webhook.requests.length > 0);
    expect((await sitewalk(["list"], place)).stdout).toContain("paused");
    await until(() => existsSync(join(place.data, "reserve")));
    place.fill();
    expect((await sitewalk(["delete", crawlId(first.stderr)], place)).code).toBe(0);
    await until(() => filesWith(place.data, "marmalad").length === 0 && place.free() > 2 ** 20);
  });

  test.each(["command", "server"])("pauses a %s's crawl when another program fills the disk", async (kind) => {
    const place = smallDisk();
    if (kind === "server") await startServer(undefined, place);
    const site = await wordySite("porridge", { pages: 300, hold: 100 });
    const running = start(crawl(site), place);
    await until(site.isHeld);
    place.fill();
    site.open();
    const { code, stderr } = await running.done;
    expect([code, stderr]).toEqual([6, expect.stringContaining("is full")]);
    place.unfill();
    const resumed = await sitewalk(["resume", crawlId(stderr), "--format", "txt"], place);
    expect([resumed.code, countLines(resumed.stdout)]).toEqual([0, 300]);
  });
});

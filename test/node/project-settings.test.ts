import { beforeAll, expect, onTestFinished, test } from "vitest";
import { scratch, sitewalk, startServer } from "../support/local";
import { serveSite } from "../support/server";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});

const run = (...args: string[]) =>
  sitewalk(args, { cwd: scratch(), env: { SITEWALK_SERVER: server.url, SITEWALK_TOKEN: server.token } });
const show = async (name: string) => (await (await server.api(`/api/projects/${name}`)).json()).project;

async function newProject(name: string, options: object) {
  const site = await serveSite(() => new Response("<title>Home</title>", { headers: { "content-type": "text/html" } }));
  onTestFinished(() => void site.close());
  await server.api("/api/projects", { url: site.origin, name, options: { delayMs: 0, ...options } });
}

test("project set adds headers and cookies, removes them by name, and replaces them all with --reset", async () => {
  await newProject("keys", { headers: { "X-One": "1", "X-Two": "2" }, cookies: ["a=1", "b=2"] });
  await run("project", "set", "keys", "--header", "X-Three: 3", "--cookie", "c=3");
  await run("project", "set", "keys", "--remove-header", "x-one", "--remove-cookie", "b");
  expect((await show("keys")).credentials).toMatchObject({ headers: ["X-Two", "X-Three"], cookies: ["a", "c"] });
  const mistyped = await run("project", "set", "keys", "--remove-cookie", "a=hush");
  expect([mistyped.code, mistyped.stderr]).toEqual([
    2,
    expect.stringContaining("no cookie of that name; it has a, c."),
  ]);
  await run("project", "set", "keys", "--reset", "header", "--header", "X-Only: 1");
  expect((await show("keys")).credentials).toMatchObject({ headers: ["X-Only"], cookies: ["a", "c"] });
});

test("project set names the items that a repeatable option replaced", async () => {
  await newProject("scope", { exclude: ["cart", "search"] });
  const { stderr } = await run("project", "set", "scope", "--exclude", "cart", "--exclude", "login");
  expect(stderr).toContain("--exclude replaces its whole list, which no longer has: search");
});

test("with nobody to ask, project set destroys nothing without --yes", async () => {
  await newProject("moving", { auth: "me:pw" });
  const move = ["project", "set", "moving", "--url", "http://127.0.0.2:1/"];
  const refused = await run(...move);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringMatching(/drops the password.*add --yes/)]);
  expect((await show("moving")).credentials.auth).toBe(true);
  expect((await run(...move, "--yes")).code).toBe(0);
  expect(await show("moving")).toMatchObject({ url: "http://127.0.0.2:1/", credentials: { auth: false } });
});

test("token revoke names the user, and says what goes on without their only token", async () => {
  const { token } = await (await server.api("/api/users", { name: "agency" })).json();
  expect((await run("token", "revoke", token.id)).stderr).toMatch(/"first" of agency.*schedules and webhooks go on/s);
});

test.each(["./urls.csv", "urls.csv", "lists/urls.txt", "/tmp/urls"])(
  "%s in place of a URL points to --list",
  async (path) => {
    const { code, stderr } = await sitewalk([path]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("write --list before its name")]);
  },
);

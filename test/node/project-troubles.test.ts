import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crawlId, scratch, sitewalk, startServer } from "../support/local";
import { serveSite } from "../support/server";

const PATHS = Array.from({ length: 8 }, (_, at) => `/p${at}`);

const page = (name, links = []) =>
  new Response(
    `<title>${name}</title><h1>${name}</h1>${links.map((link) => `<a href="${link}">${link}</a>`).join("")}`,
    {
      headers: { "content-type": "text/html" },
    },
  );

test("a run that breaks off or lands on another host says so, fails the command and keeps the files", async () => {
  let state = "healthy";
  const parked = await serveSite(() => page("For sale"));
  const site = await serveSite((request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/") return state === "parked" ? Response.redirect(parked.origin) : page("Home", PATHS);
    if (!PATHS.includes(pathname)) return new Response(null, { status: 404 });
    return state === "locked" ? new Response(null, { status: 401 }) : page(pathname);
  });
  for (const server of [site, parked]) onTestFinished(server.close);
  const cwd = scratch();
  const cli = (...args) => sitewalk(args, { cwd });
  const run = () => cli("project", "run", "shop", "-o", "sitemap.xml");
  await cli("project", "add", site.origin, "--name", "shop", "--delay", "0", "--auth", "me:secret");
  const healthy = await run();
  const sitemap = readFileSync(join(cwd, "sitemap.xml"), "utf8");

  state = "locked";
  const broken = await run();
  expect(broken).toMatchObject({ code: 7, stderr: expect.stringContaining("The run broke off") });
  expect(await cli("compare", crawlId(healthy.stderr), crawlId(broken.stderr))).toMatchObject({
    code: 7,
    stdout: expect.stringContaining("The later crawl broke off"),
  });
  expect(await cli("compare", "shop", "shop")).toMatchObject({ code: 7, stderr: expect.stringMatching(/newest run/) });
  expect((await cli("project", "history", "shop")).stdout).toMatch(/request +broke off.*\n.*request +complete/);

  state = "parked";
  // Without a server, a run may reach only the private address that was typed.
  await startServer(undefined, { cwd });
  expect(await run()).toMatchObject({ code: 3, stderr: expect.stringContaining("on another host") });
  expect(readFileSync(join(cwd, "sitemap.xml"), "utf8")).toBe(sitemap);
});

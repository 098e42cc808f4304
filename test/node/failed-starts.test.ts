import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CLI, scratch, sitewalk, startServer } from "../support/local";
import { html, serveSite } from "../support/server";

const works = (program: string, ...args: string[]) => spawnSync(program, args).status === 0;

let server: Awaited<ReturnType<typeof startServer>>;
let site: Awaited<ReturnType<typeof serveSite>>;
beforeAll(async () => {
  server = await startServer();
  site = await serveSite(({ url, headers }) => {
    const { pathname } = new URL(url);
    if (pathname === "/loop") return Response.redirect(url, 302);
    if (pathname === "/robots.txt") return new Response("");
    const isAllowed = pathname === "/" || headers.get("authorization") === `Basic ${btoa("bob:pw")}`;
    return isAllowed
      ? html("<title>In</title><p>Hello")
      : new Response("", { status: Number(pathname.slice(1)) || 404 });
  });
});
afterAll(() => site.close());

const ask = async (path: string, body?: object) => (await server.api(`/api${path}`, body)).json();

async function crawl(options: object) {
  const { id } = await ask("/crawls", { delayMs: 0, ...options });
  for (;;) {
    const status = await ask(`/crawls/${id}?wait=20000`);
    if (!/queued|running/.test(status.state)) return status;
  }
}

async function listenOnLoopback(listener) {
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void listener.close().closeAllConnections());
  return listener.address().port;
}

test.each([
  ["/401", /HTTP 401\. It asks for a login.*`auth`/],
  ["/403", /HTTP 403\. It refuses this crawler.*firewall/],
  ["/404", /HTTP 404\. There is no page at this address/],
  ["/500", /HTTP 500\. The site's server has a fault/],
  ["/loop", /redirects in a loop.*`cookies`/],
])("a start at %s says what to do, in the probe and in the crawl", async (path, advice) => {
  expect((await ask("/probe", { url: site.origin + path })).error).toMatch(advice);
  expect(await crawl({ url: site.origin + path })).toMatchObject({
    state: "failed",
    reason: { message: expect.stringMatching(advice) },
  });
});

test("a name and a password may stand before a host that has no scheme", async () => {
  const { state, url } = await crawl({ url: `bob:pw@${new URL(site.origin).host}/401` });
  expect([state, url]).toEqual(["complete", `${site.origin}/401`]);
});

test.skipIf(!works("openssl", "version"))("a certificate that nobody vouches for fails the start", async () => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratch(), name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const asked: string[] = [];
  const secure = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ url }, response) => {
    asked.push(url!);
    response.end();
  });
  const url = `https://127.0.0.1:${await listenOnLoopback(secure)}/`;
  const { code, stderr } = await sitewalk(["crawl", url]);
  expect(stderr).toContain(`${url} could not be reached: its TLS certificate or handshake is not valid.`);
  expect([code, asked]).toEqual([3, []]);
});

/**
 * Crawls in a network of its own, which has only loopback, so that no lookup can leave the machine. There `shop.test`
 * is a site that answers over http only.
 */
function crawlInOwnNetwork(...args: string[]) {
  const cwd = scratch();
  writeFileSync(join(cwd, "hosts"), "127.0.0.1 localhost shop.test\n");
  const serveAndRun = `require("http").createServer((request, response) => {
      console.error("The site got", request.url, request.headers.authorization ?? "");
      response.setHeader("content-type", "text/html").end("<title>Shop</title><p>Open over http.");
    }).listen(80, "127.0.0.1", () =>
      require("child_process").spawn(process.execPath, process.argv.slice(1), { stdio: "inherit" }).on("exit", process.exit))`;
  const setUp = 'ip link set lo up && mount --bind hosts /etc/hosts && exec "$@"';
  const command = [process.execPath, "-e", serveAndRun, CLI, "crawl", ...args, "--format", "txt", "--data", "data"];
  const env = { ...process.env, SITEWALK_OUTBOUND: "loopback" };
  return spawnSync("unshare", ["-rnm", "sh", "-c", setUp, "sh", ...command], { cwd, env, encoding: "utf8" });
}

describe.skipIf(!works("unshare", "-rnm", "ip", "link", "set", "lo", "up"))("a site typed without a scheme", () => {
  test("fails if its name does not resolve", () => {
    const { status, stderr } = crawlInOwnNetwork("missing.test");
    expect(stderr).toContain("https://missing.test/ could not be reached: its name does not resolve.");
    expect(status).toBe(3);
  });

  test("is crawled over http if https does not answer, and the user is told", () => {
    const { status, stdout, stderr } = crawlInOwnNetwork("shop.test");
    expect(stderr).toContain("shop.test does not answer over https, so http was used.");
    expect([status, stdout]).toEqual([0, "http://shop.test/\n"]);
  });

  test("never gets a password over http", () => {
    const { status, stderr } = crawlInOwnNetwork("bob:pw@shop.test");
    expect(stderr).toContain("https://shop.test/ could not be reached");
    expect(stderr).not.toContain("The site got");
    expect(status).toBe(3);
  });
});

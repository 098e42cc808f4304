// Crawls through Debian's tinyproxy, which connects from 127.0.0.7 so that a site can tell it from a direct request.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findChromium } from "../../src/local/chromium";
import { listen } from "../../src/local/listen";
import { relay } from "../../src/local/proxy-relay";
import { crawlId, scratch, sitewalk, startServer, until } from "../support/local";

const PROXY_ADDRESS = "127.0.0.7";
const folder = scratch();
const certificate = join(folder, "site.pem");
const closers = [];
afterAll(() => closers.map((close) => close()));

async function startProxy() {
  const free = await listen(() => {});
  free.close();
  const config = join(scratch(), "tinyproxy.conf");
  writeFileSync(config, `Port ${free.port}\nListen 127.0.0.1\nBind ${PROXY_ADDRESS}\nBasicAuth ann open-sesame\n`);
  const child = spawn("tinyproxy", ["-d", "-c", config], { stdio: "ignore" });
  closers.push(() => child.kill("SIGKILL"));
  await until(() => {
    const socket = connect(free.port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  });
  return { child, url: `http://ann:open-sesame@127.0.0.1:${free.port}` };
}

const APP = {
  "/app": ["text/html", '<div id="root"></div><script type="module" src="/app.js"></script>'],
  "/app.js": ["text/javascript", 'root.append(await (await fetch("/data", { method: "POST", body: "a" })).text())'],
  "/data": ["text/plain", "Text from a script"],
};

/** A site of three compressed pages, a redirect and an app that nothing links to. It records who asked for what. */
async function startSite(scheme = "http") {
  const requests = [];
  const answer = (request, response) => {
    requests.push({ from: request.socket.remoteAddress, path: request.url, headers: request.headers });
    if (request.url === "/old") return response.writeHead(301, { Location: "/b" }).end();
    if (request.url in APP)
      return response.writeHead(200, { "Content-Type": APP[request.url][0] }).end(APP[request.url][1]);
    if (!["/", "/a", "/b"].includes(request.url)) return response.writeHead(404).end();
    const page = `<title>Page ${request.url}</title><p>Text of ${request.url}</p><a href="/a">A</a> <a href="/old">B</a>`;
    response.writeHead(200, { "Content-Type": "text/html", "Content-Encoding": "gzip" }).end(gzipSync(page));
  };
  const pem = readFileSync(certificate);
  const server = scheme === "https" ? createTlsServer({ key: pem, cert: pem }, answer) : createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => server.close().closeAllConnections());
  return { requests, origin: `${scheme}://127.0.0.1:${server.address().port}` };
}

const trusting = () => ({ cwd: scratch(), env: { NODE_EXTRA_CA_CERTS: certificate } });
const crawl = (site, proxyUrl, place = trusting(), ...more) =>
  sitewalk([site.origin, "--proxy", proxyUrl, "--delay", "0", "--format", "jsonl", ...more], place);

describe.skipIf(spawnSync("tinyproxy", ["-v"]).error)("a real proxy", () => {
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  beforeAll(async () => {
    const subject = ["-subj", "/CN=site", "-addext", "subjectAltName=IP:127.0.0.1"];
    const files = ["-keyout", certificate, "-out", certificate];
    execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], { stdio: "pipe" });
    proxy = await startProxy();
  });

  test.each(["http", "https"])("carries every request of a crawl over %s, and no secret leaks", async (scheme) => {
    const [site, place] = [await startSite(scheme), trusting()];
    const { code, stdout, stderr } = await crawl(site, proxy.url, place, "--auth", "bob:pw");
    expect(code, stderr).toBe(0);
    for (const path of ["/", "/a", "/b"]) expect(stdout).toContain(`Text of ${path}`);
    expect(site.requests.map(({ path }) => path)).toEqual(expect.arrayContaining(["/robots.txt", "/old", "/b"]));
    for (const { from, headers } of site.requests) {
      expect([from, headers.authorization]).toEqual([PROXY_ADDRESS, `Basic ${btoa("bob:pw")}`]);
      expect(Object.keys(headers).filter((name) => /relay|runtime|proxy-auth/.test(name))).toEqual([]);
    }
    const listed = await sitewalk(["list", "--json"], place);
    expect(stdout + stderr + listed.stdout).not.toContain("open-sesame");
  });

  test.runIf(findChromium()).each(["http", "https"])("carries the browser's requests over %s", async (scheme) => {
    const site = await startSite(scheme);
    const { stdout, stderr } = await sitewalk(["page", `${site.origin}/app`, "--proxy", proxy.url], trusting());
    expect(stdout, stderr).toContain("Text from a script");
    expect(site.requests.map(({ path }) => path)).toEqual(expect.arrayContaining(Object.keys(APP)));
    expect(new Set(site.requests.map(({ from }) => from))).toEqual(new Set([PROXY_ADDRESS]));
  });

  test.each(["http", "https"])("a wrong password over %s is named, and the site is not asked", async (scheme) => {
    const site = await startSite(scheme);
    const { code, stderr } = await crawl(site, proxy.url.replace("open-sesame", "wrong"));
    expect([code, stderr]).toEqual([3, expect.stringContaining("the proxy needs another user name or password")]);
    expect(site.requests).toEqual([]);
  });

  test("the site's certificate is still checked", async () => {
    const site = await startSite("https");
    const { code, stderr } = await crawl(site, proxy.url, { cwd: scratch() });
    expect([code, stderr, site.requests]).toEqual([3, expect.stringContaining("TLS certificate"), []]);
  });

  test("a proxy that is down fails the crawl, with no direct request", async () => {
    const [site, dead] = [await startSite(), await startProxy()];
    dead.child.kill("SIGKILL");
    await once(dead.child, "exit");
    const { code, stderr } = await crawl(site, dead.url);
    expect([code, stderr, site.requests]).toEqual([3, expect.stringContaining("the proxy cannot be reached"), []]);
  });

  test("continuing a crawl needs its proxy again", async () => {
    const [site, place] = [await startSite(), trusting()];
    const id = crawlId((await crawl(site, proxy.url, place, "--max-pages", "1")).stderr);
    const again = ["resume", id, "--max-pages", "9", "--format", "jsonl"];
    expect((await sitewalk(again, place)).stderr).toContain("give the proxy again");
    expect((await sitewalk([...again, "--proxy", proxy.url], place)).stdout).toContain("Text of /b");
    expect(new Set(site.requests.map(({ from }) => from))).toEqual(new Set([PROXY_ADDRESS]));
  });

  test("it is for the owner, whose project saves it and never shows it", async () => {
    const [server, site] = [await startServer(), await startSite()];
    const body = JSON.stringify({ url: site.origin, proxy: proxy.url });
    const { secret: token } = await (await server.api("/api/users", { name: "guest" })).json();
    for (const headers of [{}, { Authorization: `Bearer ${token}` }]) {
      const response = await fetch(`${server.url}/api/crawls`, { method: "POST", headers, body });
      expect([response.status, (await response.json()).error]).toEqual([403, expect.stringContaining("owner")]);
    }
    const saved = await server.api("/api/projects", { url: site.origin, name: "shop", options: { proxy: proxy.url } });
    const text = await saved.text();
    expect(JSON.parse(text).project.credentials.proxy).toBe(true);
    expect(text).not.toContain("open-sesame");
    const env = { SITEWALK_SERVER: server.url, SITEWALK_TOKEN: server.token };
    expect((await sitewalk(["project", "run", "shop"], { cwd: scratch(), env })).code).toBe(0);
    expect(new Set(site.requests.map(({ from }) => from))).toEqual(new Set([PROXY_ADDRESS]));
  });

  test("a name that resolves to a private address is refused before the proxy hears of it", async () => {
    const site = await startSite();
    const reach = { site: () => ["public"], proxy: ["127.0.0.0/8"] };
    const parent = await listen((request, response) => relay(request, response, reach));
    closers.push(parent.close);
    const headers = { "Relay-Proxy": proxy.url, "Relay-Target": site.origin.replace("127.0.0.1", "localhost") };
    expect((await fetch(parent.origin, { headers })).headers.get("relay-failure")).toBe("private");
    expect(site.requests).toEqual([]);
  });
});

test.each(["socks5://127.0.0.1:1080", "http://ann:a/b@127.0.0.1:1"])("%s is refused as no HTTP proxy", async (url) => {
  const { code, stderr } = await sitewalk(["http://127.0.0.1:1", "--proxy", url]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--proxy is not valid: must be http://HOST:PORT")]);
});

test("a page that the proxy refuses is no broken link, though one that the site lacks is", async () => {
  // It answers in the site's place, and refuses one page as Squid does.
  const asked = [];
  const proxy = await listen((request, response) => {
    const { pathname } = new URL(request.url);
    asked.push(pathname);
    if (pathname === "/refused") return response.writeHead(403, { "X-Squid-Error": "ERR_ACCESS_DENIED 0" }).end();
    if (pathname !== "/") return response.writeHead(404).end();
    const page = '<title>Home</title><p>Welcome</p><a href="/refused">A</a> <a href="/gone">B</a>';
    response.writeHead(200, { "Content-Type": "text/html" }).end(page);
  });
  const site = await listen((_, response) => response.end());
  closers.push(proxy.close, site.close);
  const options = ["--proxy", `http://127.0.0.1:${proxy.port}`, "--delay", "0", "--format", "findings-csv"];
  const { stdout, stderr } = await sitewalk([`http://127.0.0.1:${site.port}`, ...options], { cwd: scratch() });
  expect(asked, stderr).toContain("/refused");
  const faults = stdout.split("\n").filter((row) => /^(link-broken|http-)/.test(row));
  expect(faults).toEqual([expect.stringContaining("/gone answers 404")]);
});

import { createSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findChromium, offlineFlags } from "../../../src/local/chromium";
import { identify, isRunning } from "../../../src/local/process";
import { scratch, sitewalk, start, until } from "../../support/local";
import { app, script, serveRoutes } from "../../support/scripted-site";

const chromium = findChromium();
const CRAWL = ["--delay", "0", "--format", "json"];

/** A place whose browser notes its process id at each start. */
function watchedPlace(path = chromium) {
  const cwd = scratch();
  const [wrapper, log] = [join(cwd, "browser.sh"), join(cwd, "starts")];
  writeFileSync(wrapper, `#!/bin/sh\necho $$ >> "${log}"\nexec "${path}" "$@"\n`, { mode: 0o755 });
  const starts = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").map(Number) : []);
  return { cwd, env: { SITEWALK_CHROMIUM: wrapper }, starts };
}

/** A TCP and a UDP port that only count who reaches them. */
async function bystander() {
  const reached: string[] = [];
  const tcp = createServer((socket) => {
    reached.push("tcp");
    socket.destroy();
  }).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => reached.push("udp")).bind(0, "127.0.0.1");
  await Promise.all([once(tcp, "listening"), once(udp, "listening")]);
  onTestFinished(() => {
    tcp.close();
    udp.close();
  });
  return { reached, tcp: tcp.address().port, udp: udp.address().port };
}

const waysOut = (tcp, udp) => `
  let tried = 0;
  for (const host of ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"]) {
    const url = "http://" + host + ":${tcp}/";
    const add = (markup) => document.body.insertAdjacentHTML("beforeend", markup);
    const code = "data:text/javascript," + encodeURIComponent('fetch("' + url + '"); new WebSocket("' + url + '")');
    const call = async (Connection) => {
      const servers = [{ urls: "stun:" + host + ":${udp}" }, { urls: "turn:" + host + ":${tcp}?transport=tcp", username: "a", credential: "b" }];
      const connection = new Connection({ iceServers: servers });
      connection.createDataChannel("a");
      await connection.setLocalDescription();
    };
    const ways = [
      () => fetch(url, { keepalive: true }),
      () => fetch("/away?" + host),
      () => import(url),
      () => new WebSocket(url),
      () => new WebTransport("https://" + host + ":${udp}/").ready,
      () => new EventSource(url),
      () => navigator.sendBeacon(url, "a"),
      () => call(RTCPeerConnection),
      () => call(document.body.appendChild(document.createElement("iframe")).contentWindow.RTCPeerConnection),
      () => new Worker(code),
      () => new SharedWorker(code),
      () => navigator.serviceWorker.register("/worker.js"),
      () => open(url),
      () => document.body.appendChild(document.createElement("iframe")).contentWindow.open(url),
      () => { add('<a target=_blank ping="' + url + '" href="' + url + '"></a>'); document.body.lastChild.click() },
      () => { add('<form target=_blank method=post action="' + url + '"></form>'); document.body.lastChild.submit() },
      () => document.head.append(Object.assign(document.createElement("script"), { type: "speculationrules",
        text: JSON.stringify({ prefetch: [{ urls: [url] }], prerender: [{ urls: [url] }] }) })),
      () => add('<iframe sandbox=allow-scripts srcdoc="<script src=' + url + '></scr' + 'ipt>"></iframe>'),
      ...["iframe", "img", "video", "embed"].map((name) => () => add("<" + name + ' src="' + url + '"></' + name + ">")),
      ...["prefetch", "preconnect", "prerender", "stylesheet", "manifest"].map((rel) => () => add("<link rel=" + rel + ' href="' + url + '">')),
    ];
    for (const way of ways) Promise.resolve(tried++).then(way).catch(() => {});
  }
  show("Tried " + tried);`;

describe.runIf(chromium && process.platform === "linux")("the machine's browser", () => {
  const browsers = [...new Set([chromium, "/usr/bin/chromium"])].filter(existsSync);
  test.each(browsers)("%s has no way out but through the guard", async (path) => {
    const { reached, tcp, udp } = await bystander();
    const site = await serveRoutes({
      "/": app(waysOut(tcp, udp)),
      "/away": () => Response.redirect(`http://127.0.0.1:${tcp}/`),
      "/worker.js": () => script(`fetch("http://127.0.0.1:${tcp}/")`),
    });
    const { stdout, stderr } = await sitewalk(["page", site.origin, "--wait-for", "1500"], watchedPlace(path));
    expect(stdout + stderr).toContain("Tried 108");
    expect(site.hits("/away")).toHaveLength(4);
    expect(reached).toEqual([]);
  });

  test("its requests carry the credentials only to the site, and change nothing there", async () => {
    const allowed = { headers: { "access-control-allow-origin": "*", "access-control-allow-headers": "*" } };
    const site = await serveRoutes({});
    const other = await serveRoutes({
      "/data": () => new Response("Data", allowed),
      "/page": app(`await fetch("${site.origin}/from-other", { mode: "no-cors" }); show("Other")`),
    });
    const ignored = ["/logout", "/delete", "/beacon", "/photo.jpg", "/font.woff2", "/matomo.js", "/frame"];
    site.routes["/"] = app(
      `await Promise.allSettled([get("/own"), get("/logout"), get("/delete", { method: "DELETE" }), import("/matomo.js"),
        new FontFace("a", "url(/font.woff2)").load()]);
      navigator.sendBeacon("/beacon");
      show(await get("${other.origin}/data", { headers: { "x-app": "1" } }) + "<img src=/photo.jpg><iframe src=/frame></iframe>")`,
    );
    const place = { cwd: scratch(), input: `${site.origin}/\n${other.origin}/page\n` };
    const { stdout } = await sitewalk(["--list", "-", "--auth", "a:b", "--cookie", "c=d", ...CRAWL], place);
    expect(JSON.parse(stdout).pages.map(({ content }) => content.split(/\W/)[0])).toEqual(["Data", "Other"]);
    const secrets = ({ headers }) => [headers.get("authorization"), headers.get("cookie")];
    expect(site.hits("/own").map(secrets)).toEqual([["Basic YTpi", "c=d"]]);
    expect(other.hits("/data").length).toBeGreaterThan(0);
    for (const request of [...other.requests, site.hits("/from-other")[0]])
      expect(secrets(request)).toEqual([null, null]);
    expect(ignored.flatMap(site.hits)).toEqual([]);
  });

  test("a killed browser is started again, and none outlives a killed Sitewalk", async () => {
    const place = watchedPlace();
    const site = await serveRoutes({
      "/": app(`show(await get("/first"))`),
      "/first": () => {
        if (place.starts().length === 1) process.kill(-place.starts()[0], "SIGKILL");
        return new Response("First");
      },
      "/stuck": app(`await get("/never")`),
      "/never": () => new Promise(() => {}),
    });
    expect((await sitewalk(["page", site.origin], place)).stdout).toContain("First");
    expect(place.starts()).toHaveLength(2);
    expect(isRunning(identify(place.starts()[1]))).toBe(false);

    const command = start([`${site.origin}/stuck`], place);
    await until(() => site.hits("/never").length > 0);
    const browser = identify(place.starts()[2]);
    expect(isRunning(browser)).toBe(true);
    command.child.kill("SIGKILL");
    await until(() => !isRunning(browser));
    // The next command stops the workerd that the killed one left.
    await sitewalk(["list"], place);
  });

  test("a static site starts none", async () => {
    const place = watchedPlace();
    const site = await serveRoutes({
      "/": `<h1>Tea</h1><p>Call us.</p><div id="cookie-notice"></div><script src="/helpers.js"></script>`,
    });
    expect((await sitewalk(["page", site.origin], place)).stdout).toContain("Call us.");
    expect(place.starts()).toEqual([]);
    expect(site.hits("/helpers.js")).toEqual([]);
  });

  test("it keeps its sandbox, except for root", () => {
    const getuid = vi.spyOn(process, "getuid");
    onTestFinished(() => getuid.mockRestore());
    const hasSandbox = (user) => getuid.mockReturnValue(user) && !offlineFlags("profile").includes("--no-sandbox");
    expect([1000, 0].map(hasSandbox)).toEqual([true, false]);
  });
});

test("without a browser, the crawl names the pages that need one and is not whole", async () => {
  const site = await serveRoutes({
    "/": `<h1>Tea</h1><p>See <a href="/app">the app</a>.`,
    "/app": app(`show("Text")`),
  });
  const { stdout, stderr } = await sitewalk([site.origin, ...CRAWL], {
    cwd: scratch(),
    env: { SITEWALK_CHROMIUM: "/none" },
  });
  const { pages, summary } = JSON.parse(stdout);
  expect(pages[1]).toMatchObject({ state: "needs-javascript", rendered: false });
  expect(summary.completeness).toMatchObject({ state: "partial", gaps: [{ cause: "javascript" }] });
  expect(stderr.replace(/\s+/g, " ")).toContain(`(${site.origin}/app). No browser was found. Install Chromium`);
});

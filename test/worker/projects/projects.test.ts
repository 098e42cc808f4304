import { env } from "cloudflare:test";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Lifecycle } from "../../../src/crawl/lifecycle";
import { Project } from "../../../src/objects/project";
import { api, exported, request, results, settled } from "../../support/api";
import { newProject, newUser, smallSite, until } from "../../support/projects";
import { article, links } from "../../support/sites";

const count = (table, column, value) =>
  env.DB.prepare(`SELECT count(*) AS n FROM ${table} WHERE ${column} = ?`).bind(value).first("n");

describe("a project", () => {
  it("is found by id or by name, and crawls with its saved options", async () => {
    const site = smallSite();
    const project = await newProject(site, { name: "Shop / EU 100%", options: { exclude: ["about"] } });
    const { run, alert } = await project.run();
    expect([run.state, run.pages, run.changes, alert]).toEqual(["complete", 2, null, null]);
    const { project: shown } = await api(`/api/projects/${encodeURIComponent("shop / eu 100%")}`);
    expect(shown).toMatchObject({ id: project.id, url: site.url, lastRun: run, lastComplete: run });
    expect(shown.options).toEqual({ delayMs: 0, exclude: ["about"] });
    expect((await api("/api/projects")).projects).toContainEqual(shown);
  });

  it("changes only what is named, and takes an option back on null", async () => {
    const project = await newProject(smallSite(), { keepRuns: 3, options: { maxPages: 7, maxDepth: 2 } });
    const { project: changed } = await project.change({ scoreDrop: 0, options: { maxDepth: null, resources: true } });
    expect(changed).toMatchObject({ keepRuns: 3, scoreDrop: 0 });
    expect(changed.options).toEqual({ delayMs: 0, maxPages: 7, resources: true });
  });

  it.each([
    [{ options: { maxPage: 1 } }, /no option "maxPage"/],
    [{ options: { mute: ["no-such-rule"] } }, /no audit rule/],
    [{ options: { url: 5 } }, /"url" is not valid/],
    [{ url: "http://10.0.0.1/" }, /private/],
    [{ webhook: "http://127.0.0.1/hook" }, /private/],
    [{ webhook: "https://me:pw@hooks.test/" }, /user name or password/],
    [{ schedule: { every: "day", timeZone: "Mars/Olympus" } }, /not a time zone/],
    [{ schedule: { cron: "0 0 31 2 *" } }, /no time to come/],
    [{ name: ".." }, /"name" is not valid/],
    [
      { options: { urls: Array.from({ length: 40_000 }, (_, n) => `https://a.test/${"x".repeat(30)}${n}`) } },
      /1500 KB/,
    ],
  ])("refuses bad change %# and keeps what it had", async (change, error) => {
    const project = await newProject(smallSite());
    expect((await project.change({ keepRuns: 2, ...change })).error).toMatch(error);
    expect(await project.show()).toEqual(project.saved.project);
  });

  it("has a name of its own among its user's", async () => {
    const site = smallSite();
    await newProject(site);
    expect(await api("/api/projects", { body: { url: site.url } })).toMatchObject({ code: "conflict" });
    await newProject(site, {}, (await newUser()).token);
  });

  it("crawls a saved list as a list", async () => {
    const site = smallSite();
    const urls = [`${site.url}prices`, `${site.url}about`];
    const project = await newProject({}, { options: { urls } });
    expect((await results((await project.run()).run.id)).paths).toEqual(["/prices", "/about"]);
    expect((await project.show()).listedUrls).toBe(2);
  });

  it("says what is frozen when a crawl starts", async () => {
    const project = await newProject(smallSite(), { dictionaryFrozen: true });
    await project.run();
    await project.change({ pagesFrozen: true });
    const { id, notices } = await project.call("/crawls", { body: { words: "scan" } });
    expect(notices).toEqual([
      expect.stringMatching(/page list is frozen/),
      expect.stringMatching(/dictionary is frozen/),
    ]);
    expect((await settled(id)).summary.notices).toEqual(expect.arrayContaining(notices));
  });

  it("takes its runs and alerts with it when it is deleted, and frees its name", async () => {
    const site = smallSite();
    const project = await newProject(site);
    const { run } = await project.run();
    site.routes["/prices"] = { status: 404 };
    await project.run();
    await project.call("", { method: "DELETE" });
    expect((await request(`/api/crawls/${run.id}`)).status).toBe(404);
    await newProject(site);
    await until(async () => (await count("crawls", "project", project.id)) === 0);
    for (const table of ["runs", "alerts"]) expect(await count(table, "project", project.id)).toBe(0);
    expect(await count("projects", "id", project.id)).toBe(0);
  });

  it("can be deleted at the moment when its crawl reports its end", async () => {
    const project = await newProject(smallSite());
    const { crawlStopped } = Project.prototype;
    const deleting = vi.spyOn(Lifecycle.prototype, "delete");
    const reporting = vi.spyOn(Project.prototype, "crawlStopped").mockImplementation(async function (id) {
      while (deleting.mock.calls.length === 0) await scheduler.wait(5);
      return crawlStopped.call(this, id);
    });
    onTestFinished(() => [deleting, reporting].map((spy) => spy.mockRestore()));
    await project.call("/crawls", { body: {} });
    await until(() => reporting.mock.calls.length > 0);
    expect(await project.call("", { method: "DELETE" })).toEqual({ success: true });
  });
});

describe("saved credentials", () => {
  const options = { headers: { "x-key": "hush-1" }, cookies: ["sid=hush-2"] };
  const withLogin = (site) => ({ url: site.url.replace("//", "//me:hush-3@") });

  it("reach the site, and come back in no answer", async () => {
    const site = smallSite();
    const project = await newProject(withLogin(site), { options, webhook: "https://hooks.test/hush-4" });
    const { webhookSecret, ...created } = project.saved;
    const changed = await project.change({ options: { maxPages: 9 }, webhook: "https://hooks.test/hush-4" });
    const ran = await project.run();
    const { headers } = site.requests.find(({ path }) => path === "/prices");
    expect(["x-key", "cookie", "authorization"].map((name) => headers.get(name))).toEqual([
      "hush-1",
      "sid=hush-2",
      `Basic ${btoa("me:hush-3")}`,
    ]);
    expect(changed.project.credentials).toEqual({ auth: true, headers: ["x-key"], cookies: ["sid"] });
    const answers = [created, changed, ran, await api("/api/projects"), await settled(ran.run.id)];
    expect(webhookSecret).toMatch(/^whsec_/);
    expect(JSON.stringify(answers) + (await exported(ran.run.id, "json"))).not.toMatch(/hush|whsec_/);
  });

  it("follow neither one run nor the project to another site", async () => {
    const [site, other] = [smallSite(), smallSite()];
    const project = await newProject(withLogin(site), { options });
    await project.run({ url: other.url });
    expect((await project.show()).credentials.auth).toBe(true);
    const moved = await project.change({ url: other.url, confirm: true });
    expect(moved.notices).toEqual([expect.stringMatching(/do not pass to another site/)]);
    await project.run();
    const sent = other.requests.flatMap(({ headers }) => [...headers.keys()]);
    expect(sent).toContain("user-agent");
    expect(sent.filter((name) => /x-key|cookie|authorization/.test(name))).toEqual([]);
  });
});

describe("retention", () => {
  const ids = async (project, query = "") => (await project.runs(query)).map(({ id }) => id);

  it("keeps the last runs, which still have the text that they shared with deleted ones", async () => {
    const site = smallSite();
    const body = site.routes["/about"];
    site.routes["/about"] = ({ headers }) =>
      headers.has("if-none-match") ? { status: 304 } : { body, headers: { etag: '"one"' } };
    const project = await newProject(site, { keepRuns: 2 });
    const runs = [];
    for (let n = 0; n < 4; n++) runs.unshift((await project.run()).run.id);
    await until(async () => (await count("crawls", "project", project.id)) === 2);
    expect(await ids(project)).toEqual(runs.slice(0, 2));
    const last = await results(runs[0]);
    expect(site.requests.filter(({ headers }) => headers.has("if-none-match")).length).toBe(3);
    expect(last.page("/about").content).toContain("whole story of About");
  });

  it("keeps the last complete run through an outage", async () => {
    const site = smallSite();
    const project = await newProject(site, { keepRuns: 1 });
    const good = await project.run();
    site.routes["/"] = { status: 404 };
    await project.run();
    const bad = await project.run();
    await until(async () => (await ids(project)).length === 2);
    expect(await project.show()).toMatchObject({ lastRun: { id: bad.run.id }, lastComplete: { id: good.run.id } });
  });

  it("keeps runs with options of their own apart from the history and the alerts", async () => {
    const site = smallSite();
    const project = await newProject(site, { keepRuns: 1 });
    const first = await project.run();
    site.routes["/"] = article("Home", links("/prices", "/about"));
    site.routes["/prices"] = { status: 404 };
    await project.run({ maxPages: 50 });
    const extra = await project.run({ maxPages: 60 });
    expect([extra.run.extra, extra.alert]).toEqual([true, null]);
    await until(async () => (await ids(project, "?extra=true")).length === 1);
    expect(await ids(project)).toEqual([first.run.id]);
    const next = await project.run({ fresh: true });
    expect(next.run.changes).toMatchObject({ before: first.run.id, removed: 1 });
    expect(next.alert).not.toBeNull();
  });
});

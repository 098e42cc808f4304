import { env } from "cloudflare:test";
import { describe, expect, it } from "vitest";
import { PROJECT_LIMITS } from "../../../src/model/projects";
import { api, results, settled } from "../../support/api";
import { mcp, newProject, newUser, smallSite, until } from "../../support/projects";

const CREDENTIALS = { auth: "me:pw", headers: { "X-One": "1", "X-Two": "2" }, cookies: ["a=1; b=2"] };

function sentTo(site) {
  const { headers } = site.requests.findLast(({ path }) => path === "/prices");
  return Object.fromEntries([...headers].filter(([name]) => /^x-|cookie/.test(name)));
}

describe("a project's headers and cookies", () => {
  it("are added to the saved ones, and replace only one of the same name", async () => {
    const site = smallSite();
    const project = await newProject(site, { options: CREDENTIALS });
    await project.change({ options: { headers: { "X-Three": "3", "x-two": "new" }, cookies: ["c=3", "b=new"] } });
    await project.run();
    expect(sentTo(site)).toEqual({ "x-one": "1", "x-two": "new", "x-three": "3", cookie: "a=1; b=new; c=3" });
  });

  it("are removed by name", async () => {
    const site = smallSite();
    const project = await newProject(site, { options: CREDENTIALS });
    const changed = await project.change({ remove: { headers: ["x-one"], cookies: ["b"] } });
    expect(changed.project.credentials).toEqual({ auth: true, headers: ["X-Two"], cookies: ["a"] });
    await project.run();
    expect(sentTo(site)).toEqual({ "x-two": "2", cookie: "a=1" });
  });

  it("are all still sent by a run that an agent gives one more", async () => {
    const site = smallSite();
    const project = await newProject(site, { options: CREDENTIALS });
    const options = { headers: { "X-Three": "3" } };
    await (await mcp()).call("trigger_crawl", { project: project.id, options });
    expect(sentTo(site)).toEqual({ "x-one": "1", "x-two": "2", "x-three": "3", cookie: "a=1; b=2" });
    expect((await project.show()).credentials.headers).toEqual(["X-One", "X-Two"]);
  });
});

describe("the items of an option", () => {
  it("are all kept when they are added at once", async () => {
    const project = await newProject(smallSite(), { options: { mute: ["title-missing"] } });
    const added = ["a", "b", "c", "d"].map((path) => `title-missing:/${path}`);
    await Promise.all(added.map((entry) => project.change({ add: { mute: [entry] } })));
    await project.change({ remove: { mute: ["title-missing"] } });
    expect((await project.show()).options.mute.sort()).toEqual(added);
  });

  it("are added to the default, and leave no empty option behind", async () => {
    const project = await newProject(smallSite(), { options: { exclude: ["x"], fields: { a: "h1", b: "h2" } } });
    const add = { wpTypes: ["product"], fields: { c: "h3" } };
    const changed = await project.change({ add, remove: { exclude: ["x"], fields: ["a"] } });
    expect(changed.project.options).toEqual({
      delayMs: 0,
      wpTypes: ["posts", "pages", "product"],
      fields: { b: "h2", c: "h3" },
    });
  });

  it.each([
    [{ add: { maxPages: ["1"] } }, /"maxPages" is not an option that holds several items/],
    [{ remove: { constructor: ["x"] } }, /"constructor" is not an option/],
    [{ add: { mute: { a: "b" } } }, /"mute" is not valid/],
    [{ add: { mute: ["no-such-rule"] } }, /no audit rule/],
    [{ options: { cookies: "a=1" } }, /"cookies" is not valid/],
    [{ options: { cookies: [5] } }, /"cookies.*" is not valid/],
    [{ options: { headers: ["X: 1"] } }, /"headers" is not valid/],
  ])("refuse %j, and keep what they had", async (change, error) => {
    const project = await newProject(smallSite(), { options: CREDENTIALS });
    expect((await project.change(change)).error).toMatch(error);
    expect(await project.show()).toEqual(project.saved.project);
  });
});

describe("a change that destroys something", () => {
  it("deletes runs only once it is confirmed", async () => {
    const project = await newProject(smallSite());
    for (let n = 0; n < 3; n++) await project.run();
    expect((await project.change({ keepRuns: 3 })).project.keepRuns).toBe(3);
    expect(await project.change({ keepRuns: 1, name: "Renamed" })).toMatchObject({
      code: "unconfirmed",
      error: expect.stringContaining("Keeping 1 run deletes 2 older runs for good."),
    });
    expect(await project.show()).toMatchObject({ keepRuns: 3, name: project.saved.project.name });
    await project.change({ keepRuns: 1, confirm: true });
    await until(async () => (await project.runs()).length === 1);
  });

  it("drops credentials only once it is confirmed", async () => {
    const [site, other] = [smallSite(), smallSite()];
    const project = await newProject(site, { options: { auth: "me:pw", cookies: ["sid=1"] } });
    expect((await project.change({ url: `${site.url}prices` })).project.credentials.auth).toBe(true);
    for (const change of [{ url: other.url }, { options: { url: other.url } }, { url: site.url.replace("s:", ":") }])
      expect((await project.change(change)).error).toMatch(/drops the password and the cookie sid/);
    const moved = await project.change({ url: other.url, confirm: true });
    expect(moved.project.credentials).toEqual({ auth: false, headers: [], cookies: [] });
  });

  it("needs no confirmation for credentials that it replaces or removes itself", async () => {
    const project = await newProject(smallSite(), { options: { auth: "me:pw", cookies: ["sid=1"] } });
    const moved = await project.change({ url: smallSite().url, options: { auth: "new:pw", cookies: null } });
    expect(moved.project.credentials).toEqual({ auth: true, headers: [], cookies: [] });
  });
});

describe("a project's list", () => {
  const listed = async (site) => newProject({}, { options: { urls: [`${site.url}prices`] } });

  it("leaves nothing of the old list when it is replaced", async () => {
    const site = smallSite();
    const project = await listed(site);
    await project.change({ options: { urls: [`${site.url}about`, site.url] } });
    expect((await results((await project.run()).run.id)).paths).toEqual(["/about", "/"]);
  });

  it("gives way to following links when it is removed", async () => {
    const project = await listed(smallSite());
    await project.change({ options: { urls: null } });
    expect((await project.run()).run.pages).toBe(3);
  });
});

describe("a finished crawl's options", () => {
  async function optionsOf(body) {
    const { id } = await api("/api/crawls", { body: { delayMs: 0, ...body } });
    await settled(id);
    return api(`/api/crawls/${id}/options`);
  }

  it("start the same list again, and name the credentials without their values", async () => {
    const site = smallSite();
    const urls = [`${site.url}prices`, `${site.url}about`];
    const repeat = await optionsOf({ urls, auth: "me:hush", cookies: ["sid=hush"] });
    expect(repeat.credentials).toEqual({ auth: true, headers: [], cookies: ["sid"] });
    expect(JSON.stringify(repeat)).not.toContain("hush");
    expect(repeat.options.urls).toEqual(urls);
    const { id } = await api("/api/crawls", { body: { ...repeat.options, urls: [site.url, urls[1], urls[0]] } });
    await settled(id);
    expect((await results(id)).paths).toEqual(["/", "/about", "/prices"]);
  });

  it("keep a page limit that was chosen", async () => {
    const site = smallSite();
    expect((await optionsOf({ url: site.url, maxPages: 2 })).options).toMatchObject({ url: site.url, maxPages: 2 });
    expect((await optionsOf({ urls: [site.url, `${site.url}about`], maxPages: 1 })).options.maxPages).toBe(1);
  });
});

describe("under parallel requests", () => {
  const times = (count, call) => Promise.all(Array.from({ length: count }, (_, n) => call(n)));
  const made = (answers) => answers.filter(({ success }) => success).length;

  it("the limit on projects holds", async () => {
    const { id, token } = await newUser();
    await env.DB.prepare(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ?2)
      INSERT INTO projects (id, user, name, url, created_at) SELECT ?1 || i, ?1, i, 'https://a.test/', 0 FROM n`,
    )
      .bind(id, PROJECT_LIMITS.projects - 3)
      .run();
    const answers = await times(20, (n) => api("/api/projects", { token, body: { url: `site${n}.test` } }));
    expect(made(answers)).toBe(3);
    expect(answers.filter(({ error }) => /may have 500 projects/.test(error))).toHaveLength(17);
  });

  it("the limit on tokens holds", async () => {
    const { token } = await newUser();
    const answers = await times(PROJECT_LIMITS.tokens + 10, () => api("/api/tokens", { token, body: {} }));
    expect(made(answers)).toBe(PROJECT_LIMITS.tokens - 1);
  });

  it("a name is given once", async () => {
    expect(made(await times(10, () => api("/api/users", { body: { name: "twin" } })))).toBe(1);
    expect(made(await times(10, () => api("/api/projects", { body: { url: "twin.test" } })))).toBe(1);
  });

  it("a deleted user leaves no project behind", async () => {
    const { id, token } = await newUser();
    const creating = times(20, (n) => api("/api/projects", { token, body: { url: `site${n}.test` } }));
    expect(await api(`/api/users/${id}`, { method: "DELETE" })).toEqual({ success: true });
    await creating;
    const left = env.DB.prepare("SELECT count(*) AS n FROM projects WHERE user = ? AND deleting = 0").bind(id);
    expect(await left.first("n")).toBe(0);
  });
});

it("revoking a user's only token names the user, and says what goes on", async () => {
  const user = await newUser();
  const second = await api("/api/tokens", { body: { user: user.id } });
  const revoke = (id) => api(`/api/tokens/${id}`, { method: "DELETE" });
  expect(await revoke(second.token.id)).toMatchObject({ token: { user: user.name }, notices: [] });
  const { notices } = await revoke(user.tokenId);
  expect(notices.join(" ")).toMatch(new RegExp(`${user.name} has no other token.*schedules and webhooks go on`));
});

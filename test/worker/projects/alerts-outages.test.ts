import { env } from "cloudflare:test";
import { describe, expect, it } from "vitest";
import { kinds, NOINDEX, newProject, pagesOf, receiver, robotsTxt, smallSite, until } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

async function watched(site, fields = {}) {
  const project = await newProject(site, fields);
  const { run, alert } = await project.run();
  expect(alert).toBeNull();
  return { project, healthy: run, routes: { ...site.routes } };
}

describe("a start that lands on another host", () => {
  const parking = () => serve({ "/": article("This domain is for sale") });

  it("is told once, and never becomes the baseline", async () => {
    const [site, parked] = [smallSite(), parking()];
    const { project, healthy, routes } = await watched(site, { keepRuns: 1 });
    site.routes = (_, path) => (path === "/robots.txt" ? undefined : redirect(parked.url));
    const { run, alert } = await project.run();
    expect(alert.reasons).toMatchObject([{ kind: "moved", message: expect.stringContaining(parked.url) }]);
    expect([run.changes, run.trouble]).toEqual([null, alert.reasons[0].message]);
    expect((await project.run()).alert).toBeNull();
    expect((await project.show()).lastComplete.id).toBe(healthy.id);

    site.routes = { ...routes, "/prices": article("Prices", links("/"), NOINDEX) };
    const back = await project.run();
    expect(kinds(back.alert)).toEqual(expect.arrayContaining(["recovered", "not-indexable"]));
    expect(back.run.changes.before).toBe(healthy.id);
  });

  it("is accepted once the project's URL is set to it", async () => {
    const [site, next] = [smallSite(), smallSite()];
    const { project } = await watched(site);
    site.routes["/"] = redirect(next.url);
    await project.run();
    await project.change({ url: next.url });
    const { run, alert } = await project.run();
    expect([run.trouble, (await project.show()).lastComplete.id, kinds(alert)]).toEqual([null, run.id, ["recovered"]]);
  });

  it("is no news where it always did, or where the host only gains www", async () => {
    const [site, target] = [smallSite(), smallSite()];
    site.routes["/"] = redirect(target.url);
    const { project } = await watched(site);
    expect((await project.run()).alert).toBeNull();
    site.routes["/"] = redirect(serve(target.routes, target.origin.replace("//", "//www.")).url);
    expect((await project.run()).alert).toBeNull();
  });
});

describe("an outage", () => {
  it("does not hide a Disallow that follows it, and its end is told", async () => {
    const site = smallSite();
    const { project, routes } = await watched(site);
    const alerts = [];
    const closed = { ...routes, "/robots.txt": robotsTxt("User-agent: *\nDisallow: /") };
    for (const state of [{ "/": { status: 500 } }, closed, { "/": { status: 500 } }, routes, routes]) {
      site.routes = state;
      alerts.push((await project.run()).alert);
    }
    expect(alerts.map(kinds)).toEqual([["run-failed"], ["run-failed"], [], ["recovered"], []]);
    expect(alerts[1].reasons[0].message).toContain("Disallow: /");
  });

  it("in the middle of a run is told, and that run is neither the baseline nor the one that is kept", async () => {
    const paths = Array.from({ length: 30 }, (_, at) => `/p${at}`);
    const site = serve({ "/": article("Home", links(...paths)) });
    for (const path of paths) site.routes[path] = article(`Page ${path}`, links("/"));
    const { project, healthy, routes } = await watched(site, { keepRuns: 1, options: { auth: "me:secret" } });
    for (const path of paths.slice(1)) site.routes[path] = { status: 401 };
    const { run, alert } = await project.run();
    expect([kinds(alert), run.changes, run.completeness.state]).toEqual([["run-failed"], null, "broken"]);
    expect(alert.reasons[0].message).toMatch(/broke off/);
    await project.alarm();
    expect((await project.runs()).map(({ id }) => id)).toEqual([run.id, healthy.id]);
    expect((await project.show()).lastComplete.id).toBe(healthy.id);

    site.routes = routes;
    const back = await project.run();
    expect([kinds(back.alert), pagesOf(back.alert), back.run.changes.before]).toEqual([["recovered"], {}, healthy.id]);
  });
});

it("a pause that cannot be stored is posted once, and is listed under the same id when it can", async () => {
  const hook = receiver();
  const { project } = await watched(smallSite(), { webhook: hook.url });
  await project.change({ options: { delayMs: 600_000 } });
  const { id } = await project.call("/crawls", { body: {} });
  const reason = { code: "storage", message: "The disk is full." };
  const object = env.PROJECT.getByName(project.id);
  for (const _ of [1, 2]) expect(await object.crawlStalled(project.id, id, reason)).toBe(true);
  expect(await project.alerts()).toEqual([]);

  await env.CRAWL.getByName(id).pause();
  await env.DB.prepare("UPDATE crawls SET reason = ? WHERE id = ?").bind(JSON.stringify(reason), id).run();
  await project.wake();
  const stored = await until(async () => (await project.alerts())[0]);
  await project.delivered();
  expect(hook.posts.map(({ body }) => JSON.parse(body).alert)).toMatchObject([
    { id: stored.id, reasons: stored.reasons },
  ]);
  expect(stored.reasons[0].message).toContain("The disk is full.");
});

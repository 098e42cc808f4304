import { env, runDurableObjectAlarm, runInDurableObject, SELF } from "cloudflare:test";
import { expect, onTestFinished, vi } from "vitest";
import { api, OWNER_TOKEN, settled } from "./api";
import { connectMcp } from "./mcp";
import { article, links, serve } from "./sites";
import { until } from "./until";

export { until };

export const mcp = (token = OWNER_TOKEN, mode = "auto") =>
  connectMcp("https://sitewalk.test/mcp", token, { fetch: (url, init) => SELF.fetch(url, init), mode });

/** Hides the log of faults that a test causes. */
export function quietly() {
  const spy = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
}

/** A new user, with `token` for calls in their name. */
export async function newUser(fields = {}) {
  const { user, secret, token } = await api("/api/users", { body: { name: `user-${crypto.randomUUID()}`, ...fields } });
  return { ...user, token: secret, tokenId: token.id };
}

export const smallSite = () =>
  serve({
    "/": article("Home", links("/prices", "/about")),
    "/prices": article("Prices", links("/")),
    "/about": article("About", links("/")),
  });

export const NOINDEX = '<meta name="robots" content="noindex">';

/** A new project of the owner's, or of `token`'s user, with the calls that tests make on it. */
export async function newProject(site, { options, ...fields } = {}, token = undefined) {
  const saved = await api("/api/projects", {
    token,
    body: { url: site.url, options: { delayMs: 0, ...options }, ...fields },
  });
  expect(saved.error).toBeUndefined();
  const { id } = saved.project;
  const call = (rest = "", init = {}) => api(`/api/projects/${id}${rest}`, { token, ...init });
  const judged = async (run) => {
    await settled(run, { token });
    return until(async () => {
      const answer = await call(`/runs/${run}`);
      return answer.run.judged && answer;
    });
  };
  const wake = () => env.PROJECT.getByName(id).wake(id);
  return {
    id,
    saved,
    call,
    judged,
    wake,
    show: async () => (await call()).project,
    change: (body) => call("", { method: "PATCH", body }),
    runs: async (query = "") => (await call(`/runs${query}`)).runs,
    alerts: async () => (await call("/alerts")).alerts,
    /** Waits until every alert has been posted at least once. */
    delivered: () => until(async () => (await call("/alerts")).alerts.every(({ delivery }) => delivery.attempts > 0)),
    alarmTime: () => runInDurableObject(env.PROJECT.getByName(id), (_, { storage }) => storage.getAlarm()),
    alarm: () => runDurableObjectAlarm(env.PROJECT.getByName(id)),
    /** Runs it, and gives `{ run, alert }` once the run is judged. */
    async run(body = {}) {
      const started = await call("/crawls", { body });
      expect(started.error).toBeUndefined();
      return judged(started.id);
    },
    /** As if the schedule's time had come `agoMs` ago. */
    async makeDue(agoMs = 1) {
      await env.DB.prepare("UPDATE projects SET next_run_at = ? WHERE id = ?")
        .bind(Date.now() - agoMs, id)
        .run();
      await wake();
    },
  };
}

/** An alert's pages by the kind of reason, as `/path (detail)`. New findings are left out. */
export function pagesOf(alert) {
  const reasons = (alert?.reasons ?? []).filter(({ kind }) => kind === "not-indexable" || kind === "removed");
  const named = ({ url, detail }) => `${new URL(url).pathname}${detail ? ` (${detail})` : ""}`;
  return Object.fromEntries(reasons.map(({ kind, pages }) => [kind, pages.map(named).sort()]));
}

export const kinds = (alert) => [...new Set((alert?.reasons ?? []).map(({ kind }) => kind))];

/** A webhook, which keeps what is posted to it. */
export function receiver(answer = () => "ok") {
  const posts = [];
  const site = serve(async (request) => {
    posts.push({ headers: request.headers, body: await request.text() });
    return answer(posts.length);
  });
  return { url: `${site.url}hook`, posts };
}

/** A bot wall. Like a 429 it hides a page without saying anything of it, but the crawler does not wait for it. */
export const WALLED = { status: 403, headers: { "cf-mitigated": "challenge" } };

export const robotsTxt = (body) => ({ body, headers: { "content-type": "text/plain" } });

export const sitemapOf = (site, paths) => ({
  body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<url><loc>${site.origin}${path}</loc></url>`).join("")}</urlset>`,
  headers: { "content-type": "application/xml" },
});

export const untitled = (page) => page.replace(/<title>.*<\/title>/, "");

/** A project that has had one healthy run. `after(routes)` changes the site, runs again and gives the alert. */
export async function watched(site, fields = {}) {
  const project = await newProject(site, { scoreDrop: 0, ...fields });
  expect((await project.run()).alert).toBeNull();
  const after = async (routes = {}) => {
    Object.assign(site.routes, routes);
    return (await project.run()).alert;
  };
  return { project, after };
}

export const blog = () =>
  serve({
    "/": article("Home", links("/blog/", "/about")),
    "/about": article("About", links("/")),
    "/blog/": article("Blog", links("/blog/first", "/blog/second")),
    "/blog/first": article("First", links("/")),
    "/blog/second": article("Second", links("/")),
  });

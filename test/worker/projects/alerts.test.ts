import { env } from "cloudflare:test";
import { createHmac } from "node:crypto";
import { describe, expect, it } from "vitest";
import { api } from "../../support/api";
import { interceptCommits } from "../../support/database";
import { kinds, NOINDEX, newProject, quietly, receiver, smallSite, until, untitled } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

async function watched(fields = {}) {
  const site = smallSite();
  const project = await newProject(site, fields);
  expect((await project.run()).alert).toBeNull();
  return { site, project, breakIt: () => (site.routes["/prices"] = article("Prices", links("/"), NOINDEX)) };
}

describe("an alert", () => {
  it.each([
    ["noindex", () => article("Prices", links("/"), NOINDEX)],
    ["a header", () => ({ body: article("Prices", links("/")), headers: { "x-robots-tag": "noindex" } })],
    ["a 404", () => ({ status: 404 })],
    ["a redirect", () => redirect("/")],
  ])("names the page lost to %s, once, and again only if it breaks again", async (_, broken) => {
    const { site, project } = await watched();
    const good = site.routes["/prices"];
    const alerts = [];
    for (const page of [broken(), broken(), good, broken()]) {
      site.routes["/prices"] = page;
      alerts.push((await project.run()).alert);
    }
    expect(alerts.map(Boolean)).toEqual([true, false, false, true]);
    expect(alerts[0].reasons[0]).toMatchObject({
      kind: "not-indexable",
      count: 1,
      pages: [{ url: `${site.url}prices` }],
    });
    expect(await project.alerts()).toEqual([alerts[3], alerts[0]]);
  });

  it("tells of a new serious finding, unless its rule is muted", async () => {
    const { site, project } = await watched({ scoreDrop: 0 });
    site.routes["/about"] = untitled(site.routes["/about"]);
    const { alert, run } = await project.run();
    expect(alert.reasons).toMatchObject([{ rule: "title-missing", pages: [{ url: `${site.url}about` }] }]);
    expect(run.changes.newSeverities).toContain("high");
    await project.change({ options: { mute: ["title-missing"] } });
    await project.run();
    site.routes["/prices"] = untitled(site.routes["/prices"]);
    expect((await project.run()).alert).toBeNull();
  });

  it("tells of a fall in score, but not of one that unmuting a rule caused", async () => {
    const { site, project } = await watched({ scoreDrop: 0.1 });
    for (const path in site.routes) site.routes[path] = untitled(site.routes[path]);
    expect(kinds((await project.run()).alert)).toContain("score-drop");
    await project.change({ options: { mute: ["title-missing"] } });
    await project.run();
    await project.change({ options: { mute: null } });
    const { run, alert } = await project.run();
    expect([run.changes.score, alert]).toEqual([null, null]);
  });

  it("is not raised by a stricter threshold, and a looser one fixes nothing", async () => {
    const { project } = await watched();
    for (const thresholds of [{ "html-over-limit": 0 }, null]) {
      expect((await project.change({ options: { thresholds } })).error).toBeUndefined();
      const { run, alert } = await project.run();
      expect([run.changes.newFindings, run.changes.fixedFindings, alert]).toEqual([0, 0, null]);
    }
  });

  it("tells of an outage once, and compares across it", async () => {
    const { site, project, breakIt } = await watched();
    const home = site.routes["/"];
    site.routes["/"] = { status: 404 };
    const { run, alert } = await project.run();
    expect([run.state, kinds(alert)]).toEqual(["failed", ["run-failed"]]);
    expect(alert.reasons[0].message).toContain(run.reason.message);
    expect((await project.run()).alert).toBeNull();
    site.routes["/"] = home;
    breakIt();
    expect(kinds((await project.run()).alert)).toContain("not-indexable");
    site.routes["/"] = { status: 404 };
    expect(kinds((await project.run()).alert)).toEqual(["run-failed"]);
  });

  it("is not raised by a shorter run, a cancelled one or a second audit", async () => {
    const { project } = await watched({ scoreDrop: 0.1 });
    await project.change({ options: { maxPages: 1 } });
    const { run } = await project.run();
    await api(`/api/crawls/${run.id}/audit`, { body: {} });
    await project.judged(run.id);
    const { id } = await project.call("/crawls", { body: { delayMs: 600_000 } });
    await api(`/api/crawls/${id}/cancel`, { method: "POST" });
    expect((await project.judged(id)).run.state).toBe("cancelled");
    expect(await project.alerts()).toEqual([]);
  });

  it.each([
    ["fails", () => Promise.reject(new Error("D1_ERROR: Network connection lost."))],
    ["is stored but reported as failed", (run) => run().then(() => Promise.reject(new Error("D1_ERROR: lost")))],
    ["is made twice", (run) => run().then(run)],
  ])("is stored and posted once when its write %s", async (_, fault) => {
    const hook = receiver();
    const { project, breakIt } = await watched({ webhook: hook.url });
    let writes = 0;
    quietly();
    interceptCommits((run, statements) =>
      statements.some(({ statement }) => statement.includes("INTO alerts")) && writes++ === 0 ? fault(run) : run(),
    );
    breakIt();
    await project.run();
    await project.delivered();
    await project.alarm();
    expect(writes).toBeGreaterThan(0);
    expect([(await project.alerts()).length, hook.posts.length]).toEqual([1, 1]);
  });
});

describe("a webhook", () => {
  async function retryNow(project, attempts) {
    await env.DB.prepare("UPDATE alerts SET next_attempt_at = 0 WHERE project = ?").bind(project.id).run();
    await project.wake();
    return until(async () => {
      const [{ delivery }] = await project.alerts();
      return delivery.attempts > attempts && delivery;
    });
  }

  it("gets a signed body whose text cannot be Slack's markup", async () => {
    const hook = receiver();
    const { site, project, breakIt } = await watched({ webhook: hook.url, name: "<!channel> & <https://x.test|*me*>" });
    breakIt();
    const { alert } = await project.run();
    await project.delivered();
    const [{ headers, body }] = hook.posts;
    const key = Buffer.from(project.saved.webhookSecret.replace("whsec_", ""), "base64");
    const signed = `${alert.id}.${headers.get("webhook-timestamp")}.${body}`;
    expect(headers.get("webhook-signature")).toBe(`v1,${createHmac("sha256", key).update(signed).digest("base64")}`);
    expect(headers.get("webhook-id")).toBe(alert.id);
    const { text, mrkdwn, ...rest } = JSON.parse(body);
    expect(rest).toMatchObject({ type: "alert", alert: { id: alert.id, reasons: alert.reasons } });
    expect(text).toContain("&lt;!channel&gt; &amp; &lt;https://x.test|*me*&gt;\n");
    expect(text).toContain(`• ${site.url}prices (noindex)`);
    expect(mrkdwn).toBe(false);
  });

  it("is tried again under the same id, with an alarm for that, until it takes the alert", async () => {
    const hook = receiver((n) => (n < 3 ? { status: 503 } : "ok"));
    const { project, breakIt } = await watched({ webhook: hook.url });
    breakIt();
    await project.run();
    await project.delivered();
    await retryNow(project, 1);
    await until(async () => (await project.alarmTime()) > Date.now() + 20_000);
    expect(await retryNow(project, 2)).toEqual({ state: "delivered", attempts: 3, error: null });
    expect(new Set(hook.posts.map(({ headers, body }) => headers.get("webhook-id") + body)).size).toBe(1);
    await until(async () => (await project.alarmTime()) === null);
  });

  it("is not followed to where it redirects, and is given up in the end", async () => {
    const elsewhere = receiver();
    const hook = receiver(() => redirect(elsewhere.url, 307));
    const { project, breakIt } = await watched({ webhook: hook.url });
    breakIt();
    await project.run();
    await project.delivered();
    let [{ delivery }] = await project.alerts();
    while (delivery.state === "pending") delivery = await retryNow(project, delivery.attempts);
    expect(delivery).toEqual({ state: "failed", attempts: 9, error: expect.stringMatching(/307.*not followed/) });
    expect(elsewhere.posts).toEqual([]);
  });

  it("is checked against the address rules again when it is used", async () => {
    const local = serve(() => "ok", "http://127.0.0.1:9");
    const project = await newProject(smallSite(), { webhook: receiver().url });
    expect(await project.call("/webhook/test", { method: "POST" })).toMatchObject({ delivered: true });
    await env.DB.prepare("UPDATE projects SET webhook = json_set(webhook, '$.url', ?) WHERE id = ?")
      .bind(local.url, project.id)
      .run();
    expect((await project.call("/webhook/test", { method: "POST" })).error).toMatch(/private/);
    expect(local.requests).toEqual([]);
  });
});

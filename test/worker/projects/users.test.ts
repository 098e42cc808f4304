import { env } from "cloudflare:test";
import { expect, test } from "vitest";
import { api, request, settled, start } from "../../support/api";
import { newProject, newUser, smallSite, until } from "../../support/projects";

const status = async (token) => (await request("/api/me", { token })).status;

test("/api/me tells the owner, a user and an anonymous caller apart", async () => {
  const { token, tokenId: _, ...user } = await newUser({ pageCap: 40 });
  expect(await api("/api/me")).toMatchObject({ user: { id: "owner", pageCap: 1_000_000 }, isOwner: true });
  expect(await api("/api/me", { token })).toEqual({ success: true, user, isOwner: false, crawlsRemaining: null });
  expect(await api("/api/me", { token: null })).toMatchObject({ user: null, crawlsRemaining: 12 });
  expect(Math.abs(Date.parse(user.createdAt) - Date.now())).toBeLessThan(600_000);
});

test("a token is stored only as a hash, which is no token, and revoking one leaves the others", async () => {
  const user = await newUser();
  const second = await api("/api/tokens", { token: user.token, body: { name: "CI" } });
  const { results } = await env.DB.prepare("SELECT * FROM tokens WHERE user = ?").bind(user.id).all();
  expect(results).toHaveLength(2);
  const seen = JSON.stringify([results, await api("/api/tokens")]);
  for (const secret of [user.token, second.secret]) expect(seen).not.toContain(secret.slice(3));
  expect(await status(results[0].hash)).toBe(401);
  await api(`/api/tokens/${second.token.id}`, { method: "DELETE" });
  expect([await status(second.secret), await status(user.token)]).toEqual([401, 200]);
});

test("names are unique whatever their case, and the owner stays", async () => {
  expect(await api("/api/users", { body: { name: "OWNER" } })).toMatchObject({ code: "conflict" });
  expect(await api("/api/users/owner", { method: "DELETE" })).toMatchObject({ code: "invalid" });
});

test("a page cap holds for a crawl, and as it is then for a scheduled run", async () => {
  const user = await newUser({ pageCap: 2 });
  const site = smallSite();
  const started = await api("/api/crawls", { token: user.token, body: { url: site.url, maxPages: 99, delayMs: 0 } });
  expect(started.clamped).toEqual([expect.stringMatching(/maxPages is 2/)]);
  expect((await settled(started.id, { token: user.token })).summary.fetchedPages).toBe(2);

  const project = await newProject(site, { options: { maxPages: 99 }, schedule: { every: "week" } }, user.token);
  await api(`/api/users/${user.name}`, { method: "PATCH", body: { pageCap: 1 } });
  await project.makeDue();
  const { id } = await until(async () => (await project.runs())[0]);
  expect((await project.judged(id)).run).toMatchObject({ scheduled: true, pages: 1 });
});

test("a deleted user's tokens, projects and crawls go, and nobody else's", async () => {
  const [user, other] = [await newUser(), await newUser()];
  const site = smallSite();
  for (const { token } of [user, other]) await (await newProject(site, { schedule: { every: "day" } }, token)).run();
  // More than one batch of them.
  for (let n = 0; n < 22; n++) await start({ url: site.url, maxPages: 1 }, { token: user.token });
  expect(await api(`/api/users/${user.name}`, { method: "DELETE" })).toEqual({ success: true });
  expect(await status(user.token)).toBe(401);
  const rows = ({ id }) =>
    env.DB.prepare(
      "SELECT (SELECT count(*) FROM crawls WHERE user = ?1) + (SELECT count(*) FROM projects WHERE user = ?1) AS n",
    )
      .bind(id)
      .first("n");
  await until(async () => (await rows(user)) === 0);
  expect(await rows(other)).toBe(2);
});

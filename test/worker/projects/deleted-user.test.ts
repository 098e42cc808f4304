import { env, SELF } from "cloudflare:test";
import { expect, test } from "vitest";
import { api } from "../../support/api";
import { newUser, smallSite } from "../../support/projects";

test("a request that was under way when its user was deleted starts no crawl", async () => {
  const site = smallSite();
  const { id, token } = await newUser();
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const starting = SELF.fetch("https://sitewalk.test/api/crawls", { method: "POST", headers, body: readable });
  // The body is read only after the token has been accepted. The first pieces may only have been buffered.
  for (const piece of "{       ") await writer.write(new TextEncoder().encode(piece));
  await api(`/api/users/${id}`, { method: "DELETE" });
  // These are not awaited, since they would never end if the request had been refused without its body.
  void Promise.allSettled([writer.write(new TextEncoder().encode(`"url":"${site.url}"}`)), writer.close()]);

  expect((await starting).status).toBe(401);
  const sql = "SELECT id FROM crawls WHERE user = ? AND state != 'deleting'";
  expect((await env.DB.prepare(sql).bind(id).all()).results).toEqual([]);
});

import { expect, test } from "vitest";
import { PRIORITY } from "../../../src/engine/frontier/queues";
import { newFrontier } from "../../support/frontier";

/** Takes every URL that waits on the site's host, in order. */
function drain({ frontier: { queues }, pathOf }) {
  const order = [];
  const peek = () => queues.peek(queues.hosts.get("shop.test"), () => true);
  for (let id = peek(); id !== undefined; id = peek()) {
    queues.taken.add(id);
    order.push(pathOf(id));
  }
  return order;
}

test("URLs wait by priority, then in the order of finding, and a link moves a sitemap's URL up", async () => {
  const site = await newFrontier();
  for (const path of ["/named", "/linked-later"]) site.add(path, { priority: PRIORITY.named });
  for (const path of ["/b", "/feed.xml", "/a", "/linked-later", "/b"]) site.add(path);
  expect(site.frontier.queues.pages).toBe(4);
  expect(drain(site)).toEqual(["/b", "/a", "/linked-later", "/named", "/feed.xml"]);
});

test("the queues are rebuilt from the URL table in the same order", async () => {
  const site = await newFrontier();
  site.add("/named", { priority: PRIORITY.named });
  for (const path of ["/z", "/y", "/named", "/x"]) site.add(path);
  expect(drain(await newFrontier({}, { urls: site.urls }))).toEqual(["/z", "/y", "/named", "/x"]);
});

test("a URL past the depth limit is queued once a shorter way to it is found", async () => {
  const site = await newFrontier({ maxDepth: 1 });
  const id = site.add("/deep", { depth: 2 });
  expect(site.urls.state(id)).toBe("max-depth");
  site.add("/near", { depth: 1 });
  site.add("/deep", { depth: 0 });
  expect(drain(site)).toEqual(["/deep", "/near"]);
});

test.each([
  ["https://other.test/", "external"],
  ["/private/a", "excluded"],
  ["/closed", "robots"],
  ["/logout", "action"],
  ["/photo.jpg", "not-checked"],
])("%s is listed as %s, and not queued", async (url, state) => {
  const robotsReason = (url) => (url.endsWith("/closed") ? { state: "robots" } : null);
  const { add, urls, frontier } = await newFrontier({ exclude: ["^/private/"] }, { robotsReason });
  expect([urls.state(add(url)), frontier.queues.hosts.size]).toEqual([state, 0]);
});

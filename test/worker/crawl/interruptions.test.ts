import { expect, test } from "vitest";
import { settled, start } from "../../support/api";
import { article, links, redirect, serve } from "../../support/sites";

const paths = (prefix, length) => Array.from({ length }, (_, n) => `${prefix}${n}`);
const PAGES = paths("/p", 12);

async function verdictOf(site, options) {
  const { summary } = await settled(await start({ url: site.url, concurrency: 1, ...options }));
  return [summary.completeness.state, ...summary.completeness.gaps.map(({ cause }) => cause)];
}

/** Serves six pages, and then sends every request to `destination(path)`. Only `/notice` stays up. */
function divertedSite(destination) {
  let served = 0;
  return serve((_, path) => {
    if (path.startsWith("/notice")) return article("Notice");
    if (served >= 6) return redirect(destination(path), 302);
    if (path !== "/" && !PAGES.includes(path)) return;
    served++;
    return article(path, links(...PAGES));
  });
}

test("a crawl broke off when the site begins to redirect everything to a maintenance page", async () => {
  expect(await verdictOf(divertedSite(() => "/notice"))).toEqual(["broken", "host-down"]);
});

test("a crawl broke off when the site begins to redirect everything to another host", async () => {
  const parked = serve(() => article("For sale"));
  expect(await verdictOf(divertedSite(() => parked.url))).toEqual(["broken", "host-down"]);
});

test("a crawl broke off when its session ends and the login form answers 200", async () => {
  const site = divertedSite((path) => `/notice?next=${path}`);
  expect(await verdictOf(site, { cookies: ["session=1"] })).toEqual(["broken", "credentials"]);
});

test("old URLs that redirect to one page leave a result whole", async () => {
  const old = paths("/old", 8);
  const site = serve({ "/": article("Home", links("/a", ...old)), "/a": article("A"), "/sale": article("Sale") });
  for (const path of old) site.routes[path] = redirect("/sale");
  expect(await verdictOf(site)).toEqual(["whole"]);
});

test.each([
  [{ auth: "me:secret" }, 403, ["whole"]],
  [{ headers: { "Accept-Language": "de" } }, 403, ["whole"]],
  [{ headers: { "Accept-Language": "de" } }, 401, ["whole"]],
  [{ auth: "me:secret" }, 401, ["broken", "credentials"]],
  [{ cookies: ["session=1"] }, 403, ["broken", "credentials"]],
  [{ headers: { "X-Preview": "key" } }, 403, ["broken", "credentials"]],
])("with %j, a closed area that answers %i makes the result %j", async (options, status, verdict) => {
  const closed = paths("/admin/", 6);
  const site = serve({ "/": article("Home", links(...PAGES, ...closed)) });
  for (const path of PAGES) site.routes[path] = article(path);
  for (const path of closed) site.routes[path] = { status };
  expect(await verdictOf(site, options)).toEqual(verdict);
});

test("a small site broke off when its start page is cached and all four others answer 500", async () => {
  const site = serve({ "/": article("Home", links(...paths("/p", 4))) });
  for (const path of paths("/p", 4)) site.routes[path] = { status: 500 };
  expect(await verdictOf(site)).toEqual(["broken", "host-down"]);
});

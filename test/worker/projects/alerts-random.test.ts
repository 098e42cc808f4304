// Drives a project through random states of a site. The model below knows the site's true state and no product code.
import { expect, test } from "vitest";
import { api } from "../../support/api";
import { kinds, NOINDEX, newProject, robotsTxt, untitled, WALLED } from "../../support/projects";
import { article, links, redirect, serve } from "../../support/sites";

const SEEDS = [1, 2, 3];
const STEPS = 14;
const PARENTS = { "/a/": "/", "/b/": "/", "/c": "/", "/a/1": "/a/", "/a/2": "/a/", "/b/1": "/b/" };
const PATHS = Object.keys(PARENTS);

function randomOf(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

const healthyWorld = () => ({
  site: "up",
  options: { ignoreRobots: false, exclude: [] },
  pages: Object.fromEntries(PATHS.map((path) => [path, { is: "fine", fault: null, isDisallowed: false }])),
});

function change(world, pick) {
  world.site = pick([...Array(9).fill("up"), "down", "parked", "closed"]);
  for (const page of Object.values(world.pages)) {
    // A page is likeliest to change just as it comes back into sight.
    if (pick(page.fault ? [true, true, false] : [true, false, false, false, false, false]))
      page.is = pick(["fine", "fine", "fine", "noindex", "untitled", "missing", "redirect", "unlinked"]);
    page.fault = pick([...Array(page.fault ? 4 : 12).fill(null), "wall", "forbidden"]);
    if (pick([true, ...Array(page.isDisallowed ? 2 : 19).fill(false)])) page.isDisallowed = !page.isDisallowed;
  }
  const option = pick(["ignoreRobots", "exclude", null, null, null, null]);
  if (option === "ignoreRobots") world.options.ignoreRobots = !world.options.ignoreRobots;
  if (option === "exclude") world.options.exclude = world.options.exclude.length ? [] : [`${pick(PATHS)}$`];
  if (world.site === "closed" && world.options.ignoreRobots) world.site = "up";
}

function answer({ site, pages }, path, parkedUrl) {
  if (path === "/robots.txt") {
    const closed = site === "closed" ? ["/"] : PATHS.filter((it) => pages[it].isDisallowed).map((it) => `${it}$`);
    return robotsTxt(["User-agent: *", ...closed.map((it) => `Disallow: ${it}`)].join("\n"));
  }
  if (site === "down") return undefined;
  if (site === "parked") return redirect(parkedUrl);
  const menu = links("/", ...PATHS.filter((it) => PARENTS[it] === path && pages[it].is !== "unlinked"));
  if (path === "/") return article("Home", menu);
  const { is = "missing", fault } = pages[path] ?? {};
  if (fault) return fault === "wall" ? WALLED : { status: 403 };
  if (is === "missing" || is === "redirect") return is === "redirect" ? redirect("/") : undefined;
  const page = article(`Page ${path}`, menu, is === "noindex" ? NOINDEX : "");
  return is === "untitled" ? untitled(page) : page;
}

/** What a visitor with the project's options meets at a path. */
function sight(world, path) {
  if (path === "/") return "fine";
  const { is, fault, isDisallowed } = world.pages[path];
  const parent = sight(world, PARENTS[path]);
  if (["hidden", "wall", "forbidden", "blocked"].includes(parent)) return "hidden";
  if (is === "unlinked" || ["unlinked", "missing", "redirect"].includes(parent)) return "unlinked";
  if (world.options.exclude.includes(`${path}$`)) return "hidden";
  return isDisallowed && !world.options.ignoreRobots ? "blocked" : (fault ?? is);
}

const isIndexable = (is) => is === "fine" || is === "untitled";
const isError = (is) => is === "missing" || is === "forbidden";

/** What the site's owner knows, and so what is news to them. */
class Owner {
  pages = new Map(PATHS.map((path) => [path, { is: "fine" }]));
  troubles = new Set();

  checkTrouble(world, alert) {
    const news = this.troubles.has(world.site) ? [] : [world.site === "parked" ? "moved" : "run-failed"];
    this.troubles.add(world.site);
    expect(kinds(alert)).toEqual(news);
    return news;
  }

  checkPages(world, alert) {
    const named = (name) =>
      (alert?.reasons ?? [])
        .filter(({ kind, rule }) => (rule ?? kind) === name)
        .flatMap(({ pages }) => pages.map(({ url }) => new URL(url).pathname));
    const sights = PATHS.map((path) => sight(world, path));
    // Where a page fails, a removal may wait for a run that can look at that page's links.
    const mayWait = sights.some((now) => now === "wall" || now === "forbidden");
    const [lost, removed, lostTitle] = [[], [], []];
    let hasNewError = false;
    for (const [at, path] of PATHS.entries()) {
      const [now, last] = [sights[at], this.pages.get(path) ?? {}];
      hasNewError ||= isError(now) && now !== (last.error ?? last.is);
      if (now === "hidden" || now === "wall") continue;
      if (now === "unlinked") {
        if (isIndexable(last.is) && mayWait && !named("removed").includes(path)) continue;
        if (isIndexable(last.is)) removed.push(path);
        this.pages.delete(path);
      } else if (now === "forbidden" || now === "blocked") {
        if (now === "blocked" && last.isDisallowed) continue;
        if (isIndexable(last.is) && last.told !== now) lost.push(path);
        this.pages.set(path, { ...last, told: now, error: now === "forbidden" ? now : last.error });
      } else {
        if (isIndexable(last.is) && !isIndexable(now)) lost.push(path);
        // A title can only be lost by a page that had one. On a page that is new in sight it may be old or new.
        const mayBeNew = last.is !== "untitled" && named("title-missing").includes(path);
        if (now === "untitled" && (last.is === "fine" || mayBeNew)) lostTitle.push(path);
        this.pages.set(path, { is: now, isDisallowed: world.pages[path].isDisallowed });
      }
    }
    const news = { "not-indexable": lost, removed, "title-missing": lostTitle };
    for (const [name, paths] of Object.entries(news)) expect([name, named(name).sort()]).toEqual([name, paths.sort()]);
    const others = (alert?.reasons ?? []).map(({ kind, rule }) => rule ?? kind).filter((name) => !(name in news));
    const recovery = this.troubles.size > 0 ? ["recovered"] : [];
    const followsFromError = (name) => hasNewError && ["http-4xx", "link-broken-internal"].includes(name);
    expect(others.filter((name) => !followsFromError(name))).toEqual(recovery);
    this.troubles.clear();
    return [...Object.keys(news).filter((name) => news[name].length > 0), ...recovery];
  }
}

test("every regression raises an alert, and nothing else does", { timeout: 600_000 }, async () => {
  const met = new Set();
  for (const seed of SEEDS) {
    const [pick, world, owner] = [randomOf(seed), healthyWorld(), new Owner()];
    const parked = serve({ "/": article("This domain is for sale") });
    const site = serve((_, path) => answer(world, path, parked.url));
    const project = await newProject(site, { keepRuns: 1, scoreDrop: 0 });
    expect((await project.run()).alert).toBeNull();
    const history = [];
    for (let step = 0; step < STEPS; step++) {
      const options = JSON.stringify(world.options);
      change(world, pick);
      if (options !== JSON.stringify(world.options)) await project.change({ options: world.options });
      const { run, alert } = await project.run();
      history.push(`${world.site}: ${PATHS.map((path) => `${path} ${sight(world, path)}`).join(", ")}`);
      try {
        const news = world.site === "up" ? owner.checkPages(world, alert) : owner.checkTrouble(world, alert);
        for (const name of news.length > 0 ? news : ["nothing"]) met.add(name);
      } catch (cause) {
        throw new Error(`Seed ${seed}: ${cause.message}\n${history.join("\n")}\n${JSON.stringify(alert)}`, { cause });
      }
      if (pick([true, ...Array(9).fill(false)])) await api(`/api/crawls/${run.id}`, { method: "DELETE" });
    }
  }
  const everyKind = ["moved", "not-indexable", "nothing", "recovered", "removed", "run-failed", "title-missing"];
  expect([...met].sort()).toEqual(everyKind);
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareCrawls } from "../../../src/audit/compare";
import { audit, finding, ORIGIN, other, page, source } from "../../support/export-source";

const STAGING = "http://staging.test:8080";
const RULES = ["title-long", "link-broken", "title-duplicate", "http-4xx", "http-5xx", "robots-missing"];
const CUT = { truncated: true, complete: false };

/** A crawl whose audit follows from its URLs' rules. */
function crawl(pages, { others = [], summary, siteRules = [], evidence = [], report } = {}) {
  const failed = new Set([...siteRules, ...[...pages, ...others].flatMap((row) => row.rules ?? [])]);
  const findings = [...failed].map((rule) => finding(rule, { evidence }));
  const passed = RULES.filter((rule) => !failed.has(rule));
  return source([page("/", {}, summary?.startUrl?.slice(0, -1)), ...pages], {
    others,
    summary,
    audit: audit({ findings, passed, ...report }),
  });
}

async function compare(before, after) {
  const job = compareCrawls(before, after);
  for (let last = 0; ; ) {
    const { done, value } = await job.next();
    if (done) return value;
    expect(value).toBeGreaterThanOrEqual(last);
    expect(value).toBeLessThanOrEqual(1);
    last = value;
  }
}

const changes = (list) => list.items.map(({ path, before, after }) => [path, before, after]);
const cases = (list) => list.items.flatMap(({ rule, urls }) => urls.map((url) => `${rule} ${new URL(url).pathname}`));
const long = { rules: ["title-long"] };

/** The same crawl, with the short cut that a stored one has. */
const skimming = (from, skipped) => ({
  ...from,
  async *skim(isRead) {
    const rows = [];
    for await (const batch of from.pages()) rows.push(...batch);
    const outline = ({ url, rules }) => skipped.push(url) && { url, rules, isOutline: true };
    yield rows.map((row, at) => (isRead(at) ? row : outline(row)));
  },
});

test("leaving unchanged pages unread gives the same comparison", async () => {
  const edits = [{}, {}, { title: "New" }, { textHash: "x" }, { noindex: true }, { status: 203 }, { state: "checked" }];
  const standings = [
    ["error", 404],
    ["error", 503],
    ["robots"],
    ["max-pages"],
    ["alias", 200, { duplicateOf: `${ORIGIN}/0` }],
  ];
  const rules = fc.subarray(RULES.slice(0, 3));
  const url = fc.option(fc.tuple(fc.constantFrom(...edits, ...standings), rules));
  const site = fc.tuple(fc.array(url, { minLength: 8, maxLength: 8 }), fc.boolean()).map(([urls, isCut]) => {
    const rows = urls.flatMap((it, at) => {
      if (!it) return [];
      return Array.isArray(it[0]) ? other(`/${at}`, ...it[0]) : page(`/${at}`, { ...it[0], rules: it[1] });
    });
    const others = rows.filter((row) => row.reason);
    return crawl(
      rows.filter((row) => !row.reason),
      { others, summary: isCut ? CUT : undefined },
    );
  });
  const skipped = [];
  const property = fc.asyncProperty(site, site, async (before, after) => {
    expect(await compare(skimming(before, skipped), skimming(after, skipped))).toEqual(await compare(before, after));
  });
  await fc.assert(property, { seed: 21, numRuns: 200 });
  expect(skipped.length).toBeGreaterThan(400);
});

describe("pages", () => {
  test("two hosts with the same paths, canonicals and redirects do not differ", async () => {
    const site = (origin) =>
      crawl([page("/a?x=1", long, origin), page("/b", { canonical: `${ORIGIN}/b` }, origin)], {
        others: [other("/old", "redirect", 301, { redirectTo: `${origin}/b` }, origin)],
        summary: { startUrl: `${origin}/` },
      });
    const result = await compare(site(ORIGIN), site(STAGING));
    expect(result).toMatchObject({ unchangedPages: 3, changedPages: 0, added: { count: 0 }, removed: { count: 0 } });
    expect(Object.values(result.changes).flatMap(changes)).toEqual([]);
    expect(cases(result.findings.remaining)).toEqual(["title-long /a"]);
  });

  test("each kind of change has its values", async () => {
    const edited = { title: "New", description: "Said", canonical: `${ORIGIN}/`, indexable: false };
    const result = await compare(
      crawl([page("/a"), page("/gone"), page("/unlinked")], {
        others: [other("/old", "redirect", 301, { redirectTo: `${ORIGIN}/a` })],
      }),
      crawl([page("/a", { ...edited, textHash: "x", wordCount: 7 }), page("/fresh")], {
        others: [other("/gone", "error", 404), other("/old", "redirect", 301, { redirectTo: "https://else.test/" })],
      }),
    );
    expect(Object.fromEntries(Object.entries(result.changes).map(([kind, list]) => [kind, changes(list)]))).toEqual({
      status: [["/gone", "200", "404"]],
      indexability: [["/a", "indexable", "canonicalised"]],
      title: [["/a", "Title of /a", "New"]],
      description: [["/a", null, "Said"]],
      canonical: [["/a", "/a", "/"]],
      redirect: [["/old", "/a", "https://else.test/"]],
      text: [["/a", "100 words", "7 words"]],
    });
    expect(changes(result.added)).toEqual([["/fresh", null, "200"]]);
    expect(changes(result.removed)).toEqual([
      ["/gone", "200", "404"],
      ["/unlinked", "200", null],
    ]);
  });

  test.each([
    ["noindex", [page("/a", { noindex: true })], []],
    ["noindex", [], [other("/a", "noindex", 200)]],
    ["blocked by robots.txt", [], [other("/a", "robots")]],
    ["503", [], [other("/a", "error", 503)]],
  ])("a page that is now %s is no longer indexable, but not removed or fixed", async (after, pages, others) => {
    const result = await compare(crawl([page("/a", long)]), crawl(pages, { others }));
    expect(changes(result.noLongerIndexable)).toEqual([["/a", "indexable", after]]);
    expect([result.removed.count, result.findings.fixed.count, result.changes.title.count]).toEqual([0, 0, 0]);
  });

  test.each([
    ["truncated", { others: [other("/a", "max-pages")], summary: CUT }],
    ["throttled", { others: [other("/a", "throttled", 429)], summary: { complete: false } }],
    ["timed out", { others: [other("/a", "failed")] }],
    ["excluded", { others: [other("/a", "excluded")], summary: { complete: false } }],
    ["a list", { summary: { mode: "list", complete: false } }],
  ])("what a crawl that was %s did not reach is left alone, in both directions", async (_, shorter) => {
    const whole = crawl([page("/a", long), page("/a/behind", { ...long, depth: 2 })]);
    const forward = await compare(whole, crawl([], shorter));
    const backward = await compare(crawl([], shorter), whole);
    expect([forward.removed, forward.noLongerIndexable, forward.findings.fixed].map((list) => list.count)).toEqual([
      0, 0, 0,
    ]);
    expect([backward.added.count, backward.findings.new.count]).toEqual([0, 0]);
    expect([forward.notCompared.onlyBefore.count, backward.notCompared.onlyAfter.count]).toEqual([2, 2]);
    expect(forward.notices[0]).toMatch(/later crawl did not reach 2 pages/);
  });

  test("one failed page does not hide a new page that cannot lie behind it", async () => {
    const before = crawl([], { others: [other("/a", "error", 503)] });
    const others = [other("/dead", "error", 404, { rules: ["http-4xx"] })];
    const result = await compare(before, crawl([page("/a"), page("/new", long)], { others }));
    expect(changes(result.added)).toEqual([["/new", null, "200"]]);
    expect(cases(result.findings.new)).toEqual(["title-long /new", "http-4xx /dead"]);
  });

  test("two crawls of the same narrow scope still show a removed page", async () => {
    const narrow = { others: [other("/private", "excluded")], summary: { complete: false } };
    expect((await compare(crawl([page("/a")], narrow), crawl([], narrow))).removed.count).toBe(1);
  });

  test("a subdomain that one crawl left out is not removed", async () => {
    const result = await compare(crawl([page("/", long, "https://blog.shop.test")]), crawl([]));
    expect([result.removed.count, result.findings.fixed.count]).toEqual([0, 0]);
    expect(result.notCompared.onlyBefore.items[0].path).toBe("https://blog.shop.test/");
  });

  test("a page that only the sitemap names is not removed by a crawl that read none", async () => {
    const before = crawl([page("/a", { depth: null, source: "SITEMAP_ONLY" })], { summary: { usedSitemap: true } });
    expect((await compare(before, crawl([]))).removed.count).toBe(0);
    expect((await compare(before, crawl([], { summary: { usedSitemap: true } }))).removed.count).toBe(1);
  });

  test("it does not matter which spelling of a page was met first", async () => {
    const plain = crawl([page("/a/")]);
    const aliased = crawl([{ ...page("/a/"), url: `${ORIGIN}/a/index.html` }], {
      others: [other("/a/", "alias", 200, { duplicateOf: `${ORIGIN}/a/index.html` })],
    });
    for (const result of [await compare(plain, aliased), await compare(aliased, plain)]) {
      expect([result.added.count, result.removed.count, result.unchangedPages]).toEqual([0, 0, 2]);
    }
  });

  test("a staging site whose noindex is muted shows only its real change", async () => {
    const production = crawl([page("/a"), page("/b"), page("/cart", { noindex: true })]);
    const pages = [page("/"), page("/a", { title: "New" }), page("/b"), page("/cart")];
    const staging = (muted) =>
      source(
        pages.map((it) => ({ ...it, noindex: true, indexable: false })),
        { summary: { whollyNoindex: true }, audit: audit({ muted }) },
      );
    for (const pair of [
      [production, staging(["noindex-sitewide"])],
      [staging(["noindex-sitewide"]), production],
    ]) {
      const result = await compare(...pair);
      expect([result.changedPages, result.changes.title.count, result.noLongerIndexable.count]).toEqual([1, 1, 0]);
    }
    expect((await compare(production, staging([]))).noLongerIndexable.count).toBe(3);
  });

  test.each([
    ["", "00000001", 0],
    ["00000001", "00000001", 0],
    ["00000001", "00000002", 1],
  ])("a text's details count only where both crawls have them: %j, %j", async (before, after, count) => {
    const site = (details) => crawl([page("/a", { textHash: `0123456789abcdef${details}` })]);
    expect((await compare(site(before), site(after))).changes.text.count).toBe(count);
  });

  test("a crawl that broke off is named", async () => {
    const completeness = { state: "broken", gaps: [{ cause: "host-down", message: "It died." }] };
    const result = await compare(crawl([page("/a")]), crawl([], { summary: { ...CUT, completeness } }));
    expect([result.after.completeness, result.removed.count]).toEqual([completeness, 0]);
    expect(result.notices[0]).toMatch(/later crawl broke off/);
  });

  test("counts are whole where lists are capped", async () => {
    const site = (title) => crawl(Array.from({ length: 5000 }, (_, id) => page(`/p${id}`, { title, ...long })));
    const result = await compare(site("Old"), site("New"));
    expect([result.changes.title.count, result.changes.title.items.length]).toEqual([5000, 1000]);
    expect(result.changes.title.items.at(-1)).toMatchObject({ path: "/p999", before: "Old", after: "New" });
    expect(result.findings.remaining.count).toBe(5000);
  });
});

describe("findings", () => {
  test("are new, fixed or remaining by rule and URL, and for the site as a whole", async () => {
    const result = await compare(
      crawl([page("/a", long), page("/b", long), page("/c")], { siteRules: ["robots-missing"] }),
      crawl([page("/a"), page("/b", long), page("/c", long)], {
        others: [other("/d", "error", 404, { rules: ["http-4xx"] })],
        report: { scores: { overall: 71, areas: { seo: 90, sea: 50 } } },
      }),
    );
    expect(cases(result.findings.new)).toEqual(["title-long /c", "http-4xx /d"]);
    expect(cases(result.findings.fixed)).toEqual(["robots-missing /", "title-long /a"]);
    expect(cases(result.findings.remaining)).toEqual(["title-long /b"]);
    expect(result.scoreChange).toMatchObject({ overall: -9, areas: { seo: 10, sea: null, content: null } });
  });

  test.each([
    { passed: [], muted: ["title-long"] },
    { passed: [], notMeasured: [{ rule: "title-long", reason: "no data" }] },
  ])("of a rule that one side did not run are neither fixed nor new: %j", async (report) => {
    const [failing, silent] = [crawl([page("/a", long)]), crawl([page("/a")], { report })];
    const result = await compare(failing, silent);
    expect([result.findings.fixed.count, (await compare(silent, failing)).findings.new.count]).toEqual([0, 0]);
    expect(result.notices.join()).toContain("title-long");
  });

  test.each(["title-long:/a$", " Title-Long:/a$"])("are compared wherever the mute %j does not reach", async (mute) => {
    const failing = crawl([page("/a", long), page("/b", long)]);
    const silent = crawl([page("/a"), page("/b")], { report: { passed: [], muted: [mute] } });
    expect(cases((await compare(failing, silent)).findings.fixed)).toEqual(["title-long /b"]);
    expect(cases((await compare(silent, failing)).findings.new)).toEqual(["title-long /b"]);
  });

  test.each([[[]], [[other("/a", "error", 404)]], [[other("/a", "redirect", 301, { redirectTo: `${ORIGIN}/` })]]])(
    "are not fixed by their page's going: %#",
    async (others) => {
      const { removed, findings } = await compare(crawl([page("/a", long)]), crawl([], { others }));
      expect([removed.count, findings.fixed.count]).toEqual([1, 0]);
    },
  );

  const broken = { rules: ["link-broken"] };
  const deadLinks = (...paths) =>
    crawl([page("/a", broken)], {
      others: paths.map((path) => other(path, "error", 404)),
      evidence: paths.map((path) => ({ url: `${ORIGIN}/a`, value: "404", target: ORIGIN + path, anchor: "Go" })),
    });

  test("are not fixed by a mute on the link's target", async () => {
    const silent = crawl([page("/a")], {
      others: [other("/old", "error", 404)],
      report: { passed: [], muted: ["link-broken:/old"] },
    });
    expect((await compare(deadLinks("/old"), silent)).findings.fixed.count).toBe(0);
    expect(cases((await compare(silent, deadLinks("/old", "/new"))).findings.new)).toEqual(["link-broken /a"]);
  });

  test("are new where a page that had one dead link gets another", async () => {
    const [one, two] = [deadLinks("/old"), deadLinks("/old", "/new")];
    expect(cases((await compare(one, two)).findings.new)).toEqual(["link-broken /a"]);
    expect((await compare(two, two)).findings.new.count).toBe(0);
    expect((await compare(two, one)).findings).toMatchObject({ fixed: { count: 0 }, remaining: { count: 1 } });
  });

  test("on a second spelling remain, whichever was met first", async () => {
    const site = (first, second) =>
      crawl([page(first)], { others: [other(second, "alias", 200, { duplicateOf: ORIGIN + first, ...long })] });
    for (const after of [site("/a", "/a/"), site("/a/", "/a")]) {
      const { findings } = await compare(site("/a", "/a/"), after);
      expect([findings.new.count, findings.fixed.count, findings.remaining.count]).toEqual([0, 0, 1]);
    }
  });

  test("on staging are neither new nor fixed where production keeps the page noindex", async () => {
    const staging = crawl([page("/a", { noindex: true, ...long })], { summary: { whollyNoindex: true } });
    const production = crawl([page("/a", { noindex: true })]);
    expect((await compare(production, staging)).findings.new.count).toBe(0);
    expect((await compare(staging, production)).findings.fixed.count).toBe(0);
  });

  test("on a wholly noindex staging site can be fixed", async () => {
    const staging = crawl([page("/a", { noindex: true })], { summary: { whollyNoindex: true } });
    expect(cases((await compare(crawl([page("/a", long)]), staging)).findings.fixed)).toEqual(["title-long /a"]);
  });

  test("a broken link is fixed when it is gone, but not when its target went unvisited", async () => {
    const before = crawl([page("/a", { rules: ["link-broken"] })], {
      others: [other("/dead", "error", 404)],
      evidence: [{ url: `${ORIGIN}/a`, value: "404", target: `${ORIGIN}/dead` }],
    });
    const unvisited = crawl([page("/a")], { others: [other("/dead", "max-pages")], summary: CUT });
    expect((await compare(before, unvisited)).findings.fixed.count).toBe(0);
    expect((await compare(before, crawl([page("/a")], { summary: CUT }))).findings.fixed.count).toBe(1);
  });

  test("a duplicate is not fixed because its twin went unvisited", async () => {
    const twin = { rules: ["title-duplicate"] };
    const shorter = crawl([page("/a")], { others: [other("/b", "max-pages")], summary: CUT });
    expect((await compare(crawl([page("/a", twin), page("/b", twin)]), shorter)).findings.fixed.count).toBe(0);
  });
});

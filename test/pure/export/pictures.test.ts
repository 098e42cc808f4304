import { createHash } from "node:crypto";
import fc from "fast-check";
import { XMLValidator } from "fast-xml-parser";
import { Parser } from "htmlparser2";
import { describe, expect, test } from "vitest";
import { buildTree } from "../../../src/export/tree/build";
import { layoutTree } from "../../../src/export/tree/layout";
import { audit, exportText, finding, ORIGIN, page, source } from "../../support/export-source";

const NASTY = `</title></text>"'><script>alert(1)</script><img src=x onerror=alert(1)>\u0001\uFFFF\uD800`;
const treeOf = (paths) =>
  buildTree([paths.map((path) => page(path))], { startUrl: `${ORIGIN}/`, totalPages: paths.length });

function elements(markup) {
  const found = [];
  new Parser({ onopentag: (tag, attributes) => found.push({ tag, ...attributes }) }).end(markup);
  return found;
}

describe("the tree", () => {
  test("is coloured by level, and a node has its facts and a badge", async () => {
    const svg = await exportText("svg", source([page("/"), page("/a/"), page("/a/b"), page("/a/c")]));
    const card = (id) => svg.split("<g ").find((group) => group.includes(`data-id="${id}"`));
    expect(["", "/a", "/a/b"].map((id) => /stroke="(.*?)"/.exec(card(id))[1])).toEqual([
      "#dc2626",
      "#7e22ce",
      "#2563eb",
    ]);
    const texts = card("/a").match(/(?<=>)[^<]+(?=<\/text)/g);
    expect(texts).toEqual(["Title of /a/", "/a/", "H1: Heading of /a/", "4 links · 2 images · 3 pages", "2"]);
  });

  test("stays well-formed whatever a page says", async () => {
    const svg = await exportText("svg", source([page("/%00%3C%ff", { title: NASTY, h1: NASTY })]));
    expect(XMLValidator.validate(svg)).toBe(true);
    expect(svg).not.toMatch(/<script|<img|\uFFFF|[^\P{Cc}\n]/u);
  });

  test("gives every page a card of its own, and no two overlap", async () => {
    const path = fc.array(fc.constantFrom("/", "/a", "/b", "/c", "/d", "/e", "/f", "/index.html", "?q"), {
      maxLength: 14,
    });
    const site = fc.uniqueArray(
      path.map((parts) => `/${parts.join("")}`),
      { maxLength: 60, size: "max" },
    );
    await fc.assert(
      fc.asyncProperty(site, async (paths) => {
        const { cards } = layoutTree(await treeOf(paths));
        expect(cards.flatMap(({ node }) => node.page?.url ?? []).sort()).toEqual(paths.map((p) => ORIGIN + p).sort());
        expect(new Set(cards.map(({ node }) => node.id)).size).toBe(cards.length);
        const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
        expect(cards.some((a) => cards.some((b) => overlap(a, b)))).toBe(false);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test("a folder's path does not take in its parent's index file", async () => {
    const root = await treeOf(["/index.html", "/a/b"]);
    expect([root.page.path, root.children.get("a").path]).toEqual(["/index.html", "/a"]);
  });

  test("a folded node hides what is below it", async () => {
    const { cards } = layoutTree(await treeOf(["/", "/a/1", "/a/2", "/b"]), new Set(["/a"]));
    expect(cards.map(({ node, kind }) => `${node.path} ${kind}`)).toEqual(["/ open", "/b open", "/a folded"]);
  });

  test("is bounded on a large site, and accounts for every page", async () => {
    const at = (id) => page(id < 300 ? `/p${id}` : `/s${Math.floor(id / 2000)}/d${id % 90}/p${id}`);
    const svg = await exportText("svg", source({ length: 40_000, at }, { batch: 1000 }));
    const drawn = svg.match(/>H1: /g).length;
    const folded = svg.match(/(?<=>)[\d,]+(?=( more pages?)? folded)/g);
    const omitted = folded.reduce((sum, count) => sum + Number(count.replace(",", "")), 0);
    expect(Number(/height="(\d+)/.exec(svg)[1])).toBeLessThan(41_000);
    expect(drawn + omitted).toBe(40_000);
    expect(svg.match(/data-id/g).length).toBeLessThanOrEqual(3000);
    expect(svg).toContain('data-id="/s19"');
    expect(svg).toContain(`${omitted.toLocaleString("en")} folded`);
  });
});

describe("the report", () => {
  const evidence = [{ url: "javascript:alert(1)", value: NASTY, target: `${ORIGIN}/"onclick="x`, anchor: NASTY }];
  const report = audit({
    findings: [finding("r", { title: NASTY, count: 40, evidence })],
    fixes: [{ title: `Once ${NASTY}`, rules: ["r"], severity: "high", clears: 40, impact: 9, evidence }],
    notMeasured: [{ rule: "link-external", reason: "Outside links were not checked.", option: "checkExternal" }],
  });
  const completeness = { state: "partial", gaps: [{ cause: "cap", message: "The crawl stopped before the end." }] };
  const from = source([page("/")], { audit: report, summary: { completeness, truncated: true, notices: [NASTY] } });

  test("runs and loads nothing, and its policy allows only its own style", async () => {
    const html = await exportText("html", from);
    const all = elements(html);
    expect(all.map(({ tag }) => tag)).toContain("a");
    expect(all.filter(({ tag }) => /^(script|img|link|iframe)$/.test(tag))).toEqual([]);
    expect(all.flatMap(Object.keys).filter((name) => /^(on|src|style)/.test(name))).toEqual([]);
    expect(all.filter(({ href }) => href && !/^(https:|#)/.test(href))).toEqual([]);
    const hash = createHash("sha256")
      .update(/<style>(.*)<\/style>/s.exec(html)[1])
      .digest("base64");
    expect(all.find((meta) => meta["http-equiv"]).content).toContain(`default-src 'none'; style-src 'sha256-${hash}'`);
  });

  test("has the fixes first, and says what it leaves out", async () => {
    const html = await exportText("html", from);
    expect(html.match(/(?<=<section id=")\w+/g)).toEqual(["fixes", "site", "findings", "coverage"]);
    for (const said of [
      "Clears 40 cases",
      "of 40 cases",
      "Paid search: not measured",
      "stopped before the end",
      "Outside links were not checked.",
    ]) {
      expect(html).toContain(said);
    }
  });

  test("names each unmeasured rule's own option", async () => {
    const notMeasured = ["checkHosts", "checkExposed"].map((option) => ({ rule: "r", reason: "Not asked.", option }));
    expect(await exportText("html", source([page("/")], { audit: audit({ notMeasured }) }))).toMatch(
      /checkHosts.*checkExposed/s,
    );
  });

  test("shows a PageSpeed failure as a failure", async () => {
    const pagespeed = [
      { url: `${ORIGIN}/`, pages: 1, measures: { score: 93, lcp: { ms: 1840, element: null } }, error: null },
      { url: `${ORIGIN}/a`, pages: 7, measures: null, error: "The quota is used up." },
    ];
    const html = await exportText("html", source([page("/")], { audit: audit({ pagespeed }) }));
    expect(html).toMatch(/>93<.*1\.8 s.*The test failed\. The quota is used up\./s);
  });

  test("without an audit gives no score", async () => {
    const html = await exportText("html", source([page("/")], { audit: null }));
    expect(html).toContain("nothing was measured");
    expect(html).not.toContain("out of 100");
  });
});

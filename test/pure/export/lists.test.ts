import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { writeExport } from "../../../src/export/write";
import { FORMAT_NAMES, FORMATS, hasFormat } from "../../../src/model/formats";
import { audit, exportText, finding, ORIGIN, other, page, source } from "../../support/export-source";

const rowsOf = async (format, from) => parse(await exportText(format, from), { bom: true, columns: true });
const logo = other("/logo.png", "file", 200, { kind: "resource", contentType: "image/png" });

test("the JSON export has the public shape, a page a line, behind any leading fields", async () => {
  const from = source([page("/"), page("/a"), page("/b")], {
    others: [logo],
    audit: audit({ findings: [finding("x")] }),
  });
  const text = await exportText("json", from, { leading: { success: true } });
  expect(text.startsWith('{"success":true,"summary":')).toBe(true);
  expect(JSON.parse(text)).toMatchObject({ summary: { totalPages: 3 }, otherUrls: [logo], findings: [{ rule: "x" }] });
  expect(JSON.parse(text.split("\n")[3])).toEqual(page("/b"));
  expect(JSON.parse(await exportText("json", source([], { audit: null })))).toMatchObject({ pages: [], findings: [] });
});

test.each([
  ["pages", ["/"]],
  ["resources", ["/logo.png"]],
  ["both", ["/", "/logo.png"]],
])("discover=%s decides what csv, txt and jsonl list", async (discover, paths) => {
  const from = source([page("/")], { discover, others: [other("/gone", "error", 404), logo] });
  const urls = paths.map((path) => ORIGIN + path);
  const lines = async (format) => (await exportText(format, from)).trimEnd().split("\n");
  expect(await lines("txt")).toEqual(urls);
  expect((await lines("jsonl")).map((line) => JSON.parse(line).url)).toEqual(urls);
  expect((await rowsOf("csv", from)).map(({ url }) => url)).toEqual(urls);
});

test("CSV is marked as UTF-8, defuses formulas and has the user's fields as columns", async () => {
  const fields = { price: ["-5", "9 €"], title: ["@own"] };
  const texts = { title: '=HYPERLINK("x")', description: 'a,"b"\nü', h1: "x".repeat(40_000), fields };
  const from = source([page("/", texts)], { fields: ["price", "title", "constructor"] });
  expect(await exportText("csv", from)).toMatch(/^\uFEFFurl,status,.*\r\n/);
  const [row] = await rowsOf("csv", from);
  expect(row).toMatchObject({ title: `'=HYPERLINK("x")`, description: 'a,"b"\nü', noindex: "false", constructor: "" });
  expect([row.price, row["field:title"], row.h1.length]).toEqual(["'-5 | 9 €", "'@own", 32_000]);
});

test("a list's CSV answers for every URL of the list", async () => {
  const hops = [
    { url: `${ORIGIN}/old`, status: 301 },
    { url: `${ORIGIN}/gone`, status: 404 },
  ];
  const others = [
    other("/old", "redirect", 301, { foundBy: "list", redirectTo: hops[1].url, redirectChain: hops }),
    other("/slow", "failed", null, { foundBy: "list", cause: "timeout" }),
    other("/linked", "not-followed"),
  ];
  expect(await rowsOf("csv", source([page("/")], { others, summary: { mode: "list" } }))).toMatchObject([
    { status: "200", state: "page", finalStatus: "200" },
    { status: "301", state: "redirect", finalUrl: `${ORIGIN}/gone`, finalStatus: "404" },
    { status: "", state: "failed", problem: "timeout" },
  ]);
});

test("the findings CSV names every URL at fault, also past the capped evidence", async () => {
  const evidence = [{ url: `${ORIGIN}/a`, value: "+1", target: `${ORIGIN}/x`, anchor: "=x" }];
  const from = source([page("/"), page("/a", { rules: ["r"] }), page("/b", { rules: ["r"] })], {
    others: [other("/c", "error", 404, { rules: ["r"] })],
    audit: audit({ findings: [finding("r", { count: 3, evidence }), finding("site")] }),
  });
  expect(await rowsOf("findings-csv", from)).toMatchObject([
    { rule: "r", url: `${ORIGIN}/a`, value: "'+1", anchor: "'=x" },
    { rule: "site", url: "" },
    { rule: "r", url: `${ORIGIN}/b` },
    { rule: "r", url: `${ORIGIN}/c` },
  ]);
});

test.each(FORMAT_NAMES.filter((format) => format !== "pdf" && hasFormat(format) && !FORMATS[format].table))(
  "%s starts before it has read much",
  async (format) => {
    let read = 0;
    // A stored crawl knows how many files its sitemap takes. With one, the first bytes are URLs and not an index.
    const from = source({ length: 60_000, at: (id) => page(`/${read++ && id}`) }, { batch: 100, sitemapParts: 1 });
    const first = await writeExport(format, from)[Symbol.asyncIterator]().next();
    expect(first.value.length).toBeGreaterThan(0);
    expect(read).toBeLessThanOrEqual(200);
  },
);

test.each(["csv", "txt", "sitemap", "svg", "llms", "html", "findings-csv"])(
  "%s reads no costly detail",
  async (format) => {
    const from = source([page("/"), page("/a")]);
    await exportText(format, from);
    expect(from.reads.flat()).toEqual([]);
  },
);

import { expect, test } from "vitest";
import { Sample } from "../../../src/audit/sample";
import { CaseWriter, storedCases } from "../../../src/store/cases";

const urls = { size: 20_000, url: (id) => `https://a.test/${id}`, find: (url) => Number(url.split("/").pop()) };
const reportOf = (...rules) => ({ findings: rules.map((rule) => ({ rule, severity: "high", evidence: [] })) });

async function all(list, query) {
  let cases = [];
  for await (const batch of list.scan(query)) cases = cases.concat(batch);
  return cases;
}

async function store(cases, earlier = null) {
  const rows = new Map();
  const writer = new CaseWriter({ put: async (_, piece, bytes) => void rows.set(piece, bytes) }, urls, earlier);
  for (const found of cases) writer.add(found, found.rule === "rare" ? 1 : 0);
  const index = await writer.finish({ rare: [-1, 7] });
  const reads = [];
  const load = async (piece) => reads.push(piece) && (rows.get(piece) ?? null);
  return {
    rows,
    index,
    reads,
    list: storedCases(reportOf(...["rare", "menu", "title"].filter((rule) => index.runs[rule])), index, urls, load),
  };
}

test("every case comes back, by rule or by page, from few rows", async () => {
  const cases = [];
  for (let id = 0; id < 20_000; id++) {
    const page = { id, url: urls.url(id), severity: "high" };
    cases.push({
      ...page,
      rule: "menu",
      value: "answers 404",
      target: "https://a.test/gone",
      anchor: id ? "News" : "",
    });
    cases.push({ ...page, rule: "title", value: `"Line\nbreak ${id}" 🌱`.repeat(4) });
    if (id % 5000 === 0)
      cases.push({ id: -1, rule: "rare", fix: 7, severity: "low", url: "https://a.test/x", value: `${id}` });
  }
  const { list, rows, reads } = await store(cases);
  expect(rows.size).toBeLessThan(15);
  const byRule = ["rare", "menu", "title"].flatMap((rule) => cases.filter((found) => found.rule === rule));
  expect(await all(list)).toEqual(byRule);
  reads.length = 0;
  expect(await all(list, { id: 12_345 })).toEqual(cases.filter(({ id }) => id === 12_345));
  expect(await all(list, { rules: ["rare"] })).toHaveLength(4);
  expect(reads.length).toBeLessThanOrEqual(3);
});

test("a second audit does not overwrite the first one's rows, and a reader of deleted rows gets an error", async () => {
  const cases = [{ id: 1, rule: "menu", severity: "high", url: urls.url(1), value: "x" }];
  const first = await store(cases);
  expect([...(await store(cases, first.index)).rows.keys()]).toEqual([1]);
  first.rows.clear();
  await expect(all(first.list)).rejects.toThrow("audited again");
});

test("an audit without stored cases lists its samples", async () => {
  const report = { findings: [{ rule: "menu", severity: "low", evidence: [{ url: urls.url(3), value: "x" }] }] };
  const list = storedCases(report, null, urls, null);
  expect(list.isComplete).toBe(false);
  expect(await all(list, { id: 3 })).toEqual([{ rule: "menu", severity: "low", id: 3, url: urls.url(3), value: "x" }]);
});

test("a sample shows each distinct target before it repeats one", () => {
  const sample = new Sample(4);
  for (let page = 0; page < 50; page++) sample.add({ url: `/${page}`, value: "404", target: "/menu" }, 10 + page);
  sample.add({ url: "/deep", value: "404", target: "/rare" }, 1);
  expect(sample.evidence.map(({ url }) => url)).toEqual(["/49", "/deep", "/48", "/47"]);
});

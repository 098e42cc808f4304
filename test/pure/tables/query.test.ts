import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeWorkbook } from "../../../src/export/tables/xlsx";
import { checkOf } from "../../../src/tables/query/conditions";
import { formatFilter, formatNames, OPERATORS, parseFilter, parseNames } from "../../../src/tables/query/filter-syntax";
import { Sorter } from "../../../src/tables/query/sorter";
import { collect } from "../../support/export-source";

const seeded = { seed: 19, numRuns: 300 };
const awkward = fc.string({ unit: fc.constantFrom(..."ab ,\"'\\=!<~^$ü\n", "and", "or", "not") });

test("any filter and any names read back as they were written", () => {
  const condition = fc.oneof(
    fc.record({ column: awkward, operator: fc.constantFrom("is", "not"), values: fc.constant([]) }),
    fc.record({
      column: awkward,
      operator: fc.constantFrom(...OPERATORS),
      values: fc.array(awkward, { minLength: 1 }),
    }),
  );
  fc.assert(
    fc.property(
      fc.array(condition),
      (conditions) => void expect(parseFilter(formatFilter(conditions))).toEqual(conditions),
    ),
    seeded,
  );
  fc.assert(
    fc.property(
      fc.array(awkward, { minLength: 1 }),
      (names) => void expect(parseNames(formatNames(names))).toEqual(names),
    ),
    seeded,
  );
});

test.each([
  ["status >= 400 AND not internal", "status>=400 !internal"],
  ["status==404, 410", "status=404,410"],
  ["anchor='read more'", 'anchor="read more"'],
  ["anchor=“read more”", 'anchor="read more"'],
  ["url=/p?a=1&b=2", "url=/p?a=1&b=2"],
  ["  ", ""],
])("the filter %s is read as people type it", (typed, meant) => expect(formatFilter(parseFilter(typed))).toBe(meant));

test.each([
  ['title="shoes', /never closed/],
  ["status=404 or status=410", /has no "or"/],
  ["status=", /should be a value after/],
  ["=404", /should be a column's name at "=404"/],
  ["!status=404", /use != or !~/],
])("the filter %s is refused", (typed, message) => expect(() => parseFilter(typed)).toThrow(message));

test.each([
  ["number", "x=4xx,500", [399, 404, 500, 503, null], [404, 500]],
  ["number", "x!=200", [200, 404, null], [404, null]],
  ["number", "x<1", [0, 1, null], [0]],
  ["number", "x", [0, null], [0]],
  ["text", "x~ÜBER", ["über uns", "U\u0308ber", "uber", null], ["über uns", "U\u0308ber"]],
  ["text", 'x=""', ["", "a", null], [""]],
  ["text", "!x", ["", "a", null], ["", null]],
  ["url", "x=/About", ["https://a.test/About", "https://a.test/about"], ["https://a.test/About"]],
  ["url", "x=https://a.test", ["https://a.test/", "https://a.test/b"], ["https://a.test/"]],
  [
    "url",
    "x^=/日本",
    ["https://a.test/%E6%97%A5%E6%9C%AC/%E9", "https://a.test/x/日本"],
    ["https://a.test/%E6%97%A5%E6%9C%AC/%E9"],
  ],
  ["url", "x$=.PDF", ["https://a.test/a.pdf", "https://a.test/a.pdf.html"], ["https://a.test/a.pdf"]],
  ["list", "x!=a", [["a", "b"], ["ab"], []], [["ab"], []]],
  ["list", "x>1", [["a", "b"], ["a"]], [["a", "b"]]],
  ["boolean", "x=no", [true, false], [false]],
])("on a %s column, %s picks its values", (type, filter, values, picked) =>
  expect(values.filter(checkOf(parseFilter(filter)[0], { type }))).toEqual(picked),
);

test("a sort that takes several merges equals a stable sort in memory, and leaves no block behind", () => {
  const keys = fc.oneof(...[fc.nat(20), awkward].map((key) => fc.array(fc.option(key), { size: "large" })));
  const property = fc.property(
    keys,
    fc.boolean(),
    fc.integer({ min: 2, max: 6 }),
    (list, isDescending, runsPerMerge) => {
      const blocks = new Map();
      let count = 0;
      const scratch = {
        put: (text) => blocks.set(++count, text) && count,
        get: (block) => blocks.get(block),
        remove: (block) => blocks.delete(block),
      };
      const sorter = new Sorter(scratch, isDescending, { memoryBytes: 600, blockCharacters: 20, runsPerMerge });
      for (const [at, key] of list.entries()) sorter.add(key, String(at));
      const sorted = [];
      Array.from(sorter.finish((row) => sorted.push(Number(row))));
      const order = (a, b) => (Number(list[a] > list[b]) - Number(list[a] < list[b])) * (isDescending ? -1 : 1);
      const places = (isEmpty) => [...list.keys()].filter((at) => (list[at] === null) === isEmpty);
      expect(sorted).toEqual([...places(false).sort(order), ...places(true)]);
      expect(blocks.size).toBe(0);
    },
  );
  fc.assert(property, { ...seeded, numRuns: 100 });
});

test.each([
  [0, [[]]],
  [3, [[0, 1, 2]]],
  [7, [[0, 1, 2], [3, 4, 5], [6]]],
])("a table of %i rows goes on in further sheets, each with the header", async (count, expected) => {
  async function* rows() {
    for (let at = 0; at < count; at += 2) yield* [[[at], [at + 1]].filter(([n]) => n < count), []];
  }
  const table = { label: "Links", columns: [{ name: "n", type: "number" }], rows };
  const files = unzipSync(Buffer.concat(await collect(writeWorkbook([table], new Date(0), 4))));
  const names = [...strFromU8(files["xl/workbook.xml"]).matchAll(/name="(.*?)"/g)].map(([, name]) => name);
  expect(names).toEqual(["Links", "Links 2", "Links 3"].slice(0, expected.length));
  for (const [at, numbers] of expected.entries()) {
    const sheet = strFromU8(files[`xl/worksheets/sheet${at + 1}.xml`]);
    expect(sheet).toContain("<t>n</t>");
    expect([...sheet.matchAll(/<v>(\d+)/g)].map(([, n]) => Number(n))).toEqual(numbers);
  }
});

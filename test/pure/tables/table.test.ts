import { expect, test } from "vitest";
import * as z from "zod";
import { readSaved } from "../../../src/export/saved";
import { csvColumnsOf, writeRowsAsCsv } from "../../../src/export/table-csv";
import { columnMaker, defineTable } from "../../../src/tables/table";
import { collect, exportText, page, source } from "../../support/export-source";

const column = columnMaker();
const squares = defineTable({
  columns: {
    side: column("Side", z.number().describe("In metres"), (id) => id),
    area: column("Area", z.number(), (id) => id * id),
    note: column("Note", z.string().optional(), (id) => (id === 2 ? "=even" : undefined)),
    corners: column("Corners", z.number(), () => 4, { inCsv: false }),
  },
  csvOrder: ["area"],
  scan: (_, ids) => ids.map((id) => [id]),
});

test("one definition gives a table's JSON, CSV and schema", async () => {
  expect((await collect(squares.rows({}, [3, 2]))).flat()).toStrictEqual([
    { side: 3, area: 9, corners: 4 },
    { side: 2, area: 4, corners: 4, note: "=even" },
  ]);
  const csv = await collect(writeRowsAsCsv(csvColumnsOf(squares), squares.rows({}, [3, 2])));
  expect(csv.join("")).toBe("\uFEFFarea,side,note\r\n9,3,\r\n4,2,'=even\r\n");
  expect(z.toJSONSchema(squares.schema())).toMatchObject({
    properties: { side: { type: "number", title: "Side", description: "In metres" } },
    required: ["side", "area", "corners"],
  });
});

async function readWith(fields) {
  const json = await exportText("json", source([page("/", fields)]));
  return readSaved(async function* () {
    yield Buffer.from(json);
  });
}

test("a saved export may lack a column, unless formats need it", async () => {
  expect(await exportText("csv", await readWith({ h3Count: undefined }))).toContain("https://shop.test/,200");
  await expect(readWith({ title: undefined })).rejects.toThrow("page 1: title");
});

test("a saved export with a wrong value in a CSV column is refused", () =>
  expect(readWith({ wordCount: { many: true } })).rejects.toThrow("page 1: wordCount"));

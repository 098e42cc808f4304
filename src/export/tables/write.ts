import type { TableFormat } from "../../model/formats";
import { csvHeader, csvRows } from "../spreadsheet";
import { cellOf, type ExportedTable, rowObject } from "./rows";
import { writeWorkbook } from "./xlsx";

async function* writeCsv(table: ExportedTable): AsyncIterable<string> {
  yield csvHeader(table.columns.map(({ name }) => name));
  for await (const rows of table.rows()) yield csvRows(rows.map((row) => row.map(cellOf)));
}

async function* writeJsonLines({ columns, rows }: ExportedTable): AsyncIterable<string> {
  for await (const batch of rows()) yield batch.map((row) => `${JSON.stringify(rowObject(columns, row))}\n`).join("");
}

/** Only a workbook takes more than one table. Chunks may be empty, so that a caller who counts them limits the work. */
export function writeTables(
  type: TableFormat,
  tables: ExportedTable[],
  time: Date,
): AsyncIterable<string | Uint8Array> {
  if (type === "xlsx") return writeWorkbook(tables, time);
  return (type === "csv" ? writeCsv : writeJsonLines)(tables[0]!);
}

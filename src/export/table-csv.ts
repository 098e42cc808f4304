import type { Table } from "../tables/table";
import { type Cell, csvHeader, csvRows } from "./spreadsheet";

export interface CsvColumn<Row = object> {
  name: string;
  cell(row: Row): Cell;
}

/** The column that shows a row's field. A list, such as that of the failed rules, is joined by spaces. */
export const fieldColumn = (name: string): CsvColumn => ({
  name,
  cell(row) {
    const value = (row as Record<string, Cell | Cell[]>)[name];
    return Array.isArray(value) ? value.join(" ") : value;
  },
});

export const csvColumnsOf = (table: Table): CsvColumn[] => table.csvColumns.map(fieldColumn);

export async function* writeRowsAsCsv<Row>(
  columns: CsvColumn<Row>[],
  batches: AsyncIterable<Row[]>,
): AsyncIterable<string> {
  yield csvHeader(columns.map(({ name }) => name));
  for await (const batch of batches) yield csvRows(batch.map((row) => columns.map(({ cell }) => cell(row))));
}

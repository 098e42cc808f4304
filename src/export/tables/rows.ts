import { textOf } from "../../tables/query/cells";
import type { Cell } from "../spreadsheet";

/** A table's rows on their way to a file. */
export interface ExportedTable {
  label: string;
  columns: { name: string; type: string }[];
  /** Each row has its values in the order of `columns`. A batch may be empty. */
  rows(): AsyncIterable<unknown[][]>;
}

/** A value as a spreadsheet holds it. */
export const cellOf = (value: unknown): Cell => (Array.isArray(value) ? textOf(value) : (value as Cell));

export const rowObject = (columns: { name: string }[], values: unknown[]): Record<string, unknown> =>
  Object.fromEntries(columns.map(({ name }, at) => [name, values[at]]));

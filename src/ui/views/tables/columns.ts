import type { ColumnDescription, TableDescription } from "../../../model/schemas/tables";
import type { Condition } from "../../../tables/query/filter-syntax";
import { storedCell } from "../../core/storage";

/** The columns that the user chose in this browser, by table. */
export const pickedColumns = storedCell<Record<string, string[] | undefined>>("sitewalk-columns", {});

/** Where a table's own default is more than a screen holds. Names that a crawl lacks, such as `clicks`, are skipped. */
const USUAL_COLUMNS: Record<string, string> = {
  pages: "url title pageType indexable inSitemap depth inlinks wordCount pageRank clicks",
  "other-urls": "url status state kind inlinks foundOn note clicks",
  urls: "url status state kind inlinks foundOn note clicks",
  cases: "severity title url value target anchor",
  traffic: "url state status clicks impressions ctr position hits googlebotHits aiBotHits inlinks",
  migration: "row url expected verdict hops finalUrl finalStatus suggestion",
};

export const chosenNames = ({ name, columns }: TableDescription): string[] =>
  pickedColumns.value[name] ??
  USUAL_COLUMNS[name]?.split(" ") ??
  columns.filter((it) => it.isShown).map((it) => it.name);

/** The column that says what a row is about, such as a link's source. The text field searches it. */
export const mainColumn = ({ columns }: TableDescription): ColumnDescription =>
  columns.find(({ type }) => type === "url") ?? columns[0]!;

/** Every row that passes such a condition has the same value, so its column would say nothing. */
const fixesValue = ({ operator, values }: Condition, { type }: ColumnDescription): boolean =>
  operator === "not" || type === "boolean" || (operator === "=" && values.length === 1);

/** The columns that show whatever the user chose: the main one, and those that explain the order and the filter. */
export function neededNames(table: TableDescription, sort: string | undefined, conditions: Condition[]): string[] {
  const isNeeded = (column: ColumnDescription): boolean =>
    column.name === sort || conditions.some((it) => it.column === column.name && !fixesValue(it, column));
  return [mainColumn(table).name, ...table.columns.filter(isNeeded).map(({ name }) => name)];
}

export function shownColumns(table: TableDescription, needed: string[]): ColumnDescription[] {
  const names = new Set([...chosenNames(table), ...needed]);
  return [...names].flatMap((name) => table.columns.find((column) => column.name === name) ?? []);
}

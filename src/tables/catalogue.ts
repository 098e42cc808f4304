import { Problem } from "../model/problem";
import type { ColumnDescription } from "../model/schemas/tables";
import { casesTable } from "./cases";
import type { FinishedCrawl } from "./crawl";
import { imagesTable } from "./images";
import { linksTable } from "./links";
import { shownColumns } from "./query/plan";
import { kindOf, type QueryTable } from "./query/query-table";
import { allPagesTable, allUrlsTable, nonPagesTable, redirectsTable } from "./url-lists";

/** Every table of a crawl, in the order of a workbook's sheets. */
export const tablesOf = (crawl: FinishedCrawl): QueryTable[] =>
  [allPagesTable, nonPagesTable, allUrlsTable, linksTable, imagesTable, redirectsTable, casesTable].map(
    (make) => make(crawl) as QueryTable,
  );

export function tableNamed(crawl: FinishedCrawl, name: string): QueryTable {
  const tables = tablesOf(crawl);
  const table = tables.find((it) => it.name === name.toLowerCase());
  if (table) return table;
  const names = tables.map((it) => it.name).join(", ");
  throw new Problem("not-found", `This crawl has no table "${name.slice(0, 60)}". Its tables are ${names}.`);
}

export function describeColumns(table: QueryTable): ColumnDescription[] {
  const shown = shownColumns(table);
  return [...new Set([...shown, ...Object.keys(table.columns)])].map((name) => {
    const column = table.columns[name]!;
    const { label, schema } = column;
    return { name, label, ...kindOf(column), description: schema.description, isShown: shown.includes(name) };
  });
}

/** A table's number of rows, or null if only a scan can tell. */
export const knownTotal = (table: QueryTable): number | null =>
  table.hasManyRowsPerId ? (table.total ?? null) : table.ids().length;

import { Problem } from "../model/problem";
import type { ColumnDescription } from "../model/schemas/tables";
import { casesTable } from "./cases";
import type { FinishedCrawl } from "./crawl";
import { imagesTable } from "./images";
import { itemsTable } from "./items";
import { linksTable } from "./links";
import { migrationTable } from "./migration";
import { otherUrlsTable } from "./other-urls";
import { outsideColumns, TRAFFIC_NAMES, trafficTable } from "./outside";
import { pagesTable } from "./pages";
import { shownColumns } from "./query/plan";
import { kindOf, type QueryTable } from "./query/query-table";
import { allPagesTable, allUrlsTable, nonPagesTable, redirectsTable } from "./url-lists";

/** Every table of a crawl, in the order of a workbook's sheets. */
export function tablesOf(crawl: FinishedCrawl): QueryTable[] {
  const { outside, migration } = crawl;
  const added = outsideColumns(crawl);
  const withAdded = (table: QueryTable): QueryTable => ({
    ...table,
    columns: { ...table.columns, ...added },
    shown: table.shown && [...table.shown, ...Object.keys(added)],
  });
  return [
    ...[allPagesTable, nonPagesTable, allUrlsTable].map((make) => withAdded(make(crawl) as QueryTable)),
    ...[linksTable, imagesTable].map((make) => make(crawl) as QueryTable),
    withAdded(redirectsTable(crawl) as QueryTable),
    casesTable(crawl) as QueryTable,
    ...(crawl.options.item ? [itemsTable(crawl) as QueryTable] : []),
    ...(outside ? [trafficTable(crawl, outside)] : []),
    ...(migration ? [migrationTable(migration, crawl.urls) as QueryTable] : []),
  ];
}

/** The names that the columns of an attached file must not take. */
export const builtInNames = (crawl: FinishedCrawl): string[] => [
  ...[pagesTable, otherUrlsTable].flatMap(({ columns }) => columns.map(({ name }) => name)),
  ...[allPagesTable, allUrlsTable, redirectsTable].flatMap((make) => Object.keys(make(crawl).columns)),
  ...TRAFFIC_NAMES,
  // The CSV export of a list has this column too.
  "problem",
];

export function tableNamed(crawl: FinishedCrawl, name: string): QueryTable {
  const tables = tablesOf(crawl);
  const table = tables.find((it) => it.name === name.toLowerCase());
  if (table) return table;
  if (name === "items")
    throw new Problem("not-found", "This crawl has no items. Crawl again with `item` and `fields`.");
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

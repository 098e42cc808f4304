import { Problem } from "../../model/problem";
import type { FinishedCrawl } from "../crawl";
import type { Column } from "../table";
import { checkOf } from "./conditions";
import { parseFilter, parseNames } from "./filter-syntax";
import { type Item, kindOf, type QueryTable, type Test } from "./query-table";

/** Which rows of a table are wanted, in what order, and with which columns. */
export interface TableQuery {
  where?: string;
  sort?: string;
  order?: "asc" | "desc";
  /** Names, separated by commas. */
  columns?: string;
}

export interface NamedColumn extends Column<Item> {
  name: string;
}

/** A query that has been checked against its table. */
export interface Plan {
  crawl: FinishedCrawl;
  table: QueryTable;
  columns: NamedColumn[];
  /** The conditions that an id alone decides, with no read. */
  idTests: ((id: number) => boolean)[];
  /** The other conditions, and their columns. */
  tests: Test<Item>[];
  testedColumns: NamedColumn[];
  sort: NamedColumn | null;
  isDescending: boolean;
}

export const shownColumns = (table: QueryTable): string[] => table.shown ?? Object.keys(table.columns);

function columnNamed(table: QueryTable, typed: string, advice = ""): NamedColumn {
  const names = Object.keys(table.columns);
  const name = names.find((it) => it === typed) ?? names.find((it) => it.toLowerCase() === typed.toLowerCase());
  if (name !== undefined) return { ...table.columns[name]!, name };
  const sentence = `The table ${table.name} has no column "${typed.slice(0, 60)}"${advice}`;
  throw new Problem("invalid", `${sentence}. Its columns are ${names.join(", ")}.`);
}

/** Throws a `Problem` that names an unknown column or a condition that cannot be used. */
export function planQuery(crawl: FinishedCrawl, table: QueryTable, query: TableQuery): Plan {
  const names = query.columns?.trim() ? parseNames(query.columns) : shownColumns(table);
  const columns = new Map(names.map((name) => columnNamed(table, name)).map((column) => [column.name, column]));
  const plan: Plan = {
    crawl,
    table,
    columns: [...columns.values()],
    idTests: [],
    tests: [],
    testedColumns: [],
    sort: query.sort ? columnNamed(table, query.sort) : null,
    isDescending: query.order === "desc",
  };
  const conditions = parseFilter(query.where ?? "");
  for (const [at, typed] of conditions.entries()) {
    const mayBeRestOfValue = typed.operator === "is" && conditions[at - 1]?.values.length;
    const advice = mayBeRestOfValue ? ' (a value with spaces needs quotes, as in anchor="read more")' : "";
    const column = columnNamed(table, typed.column, advice);
    const { byId, value } = column;
    const condition = { ...typed, column: column.name };
    const check = checkOf(condition, kindOf(column));
    if (byId) {
      plan.idTests.push((id) => check(byId(id, crawl)));
    } else {
      plan.tests.push({ ...condition, passes: (item) => check(value(item, crawl)) });
      plan.testedColumns.push(column);
    }
  }
  return plan;
}

/** Keeps only the rows of the URLs in a segment. `members` has a flag for each URL. */
export function withinSegment(plan: Plan, members: Uint8Array): Plan {
  const isMember = (id: number): boolean => members[id] === 1;
  const { urlOf } = plan.table;
  if (!urlOf) return { ...plan, idTests: [isMember, ...plan.idTests] };
  const test: Test<Item> = { column: "", operator: "is", values: [], passes: (item) => isMember(urlOf(item)) };
  return { ...plan, tests: [test, ...plan.tests] };
}

/** An item's values in the order of the plan's columns, with null for each that it lacks. */
export const valuesOf = ({ columns, crawl }: Plan, item: Item): unknown[] =>
  columns.map(({ value }) => value(item, crawl) ?? null);

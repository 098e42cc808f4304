import * as z from "zod";
import type { PageDetail } from "../model/export";
import type { FinishedCrawl } from "./crawl";

/** An order by text. Texts are not in memory, so these orders are worked out once for a crawl and then kept. */
export type TextSort = "url" | "title";

export interface ColumnOptions {
  /** The same value from the row's id alone. A query then filters and sorts by the column without a read. */
  byId?: (id: number, crawl: FinishedCrawl) => unknown;
  /** The value is a URL, which filters match by its path too, and as people see it. */
  isUrl?: true;
  /** The column sorts in the order of its schema's values, and not by the alphabet. */
  isOrdered?: true;
  /** How the route `/pages` sorts by the column: by a whole number below 2^32 that is known without a read, or by an order by text. */
  sortBy?: ((id: number, crawl: FinishedCrawl) => number) | TextSort;
  /** The column has a value only when a scan is asked for this detail. Lists and CSV files leave it out. */
  detail?: PageDetail;
  /** False leaves the column out of CSV files. */
  inCsv?: false;
  /**
   * How a saved export is checked. By default the value must fit the schema, but may be missing, as it is from a file
   * that is older than the column. `required` is for a value that a format cannot do without. `unchecked` is for a
   * large value that formats only copy.
   */
  saved?: "required" | "unchecked";
}

/** One field of a row. An `Item` is what the table's scan reads for one row, such as a stored page. */
export interface Column<Item, Schema extends z.ZodType = z.ZodType> extends ColumnOptions {
  /** The heading in the web UI, and the title in OpenAPI. */
  label: string;
  schema: Schema;
  /** Undefined leaves the field out of the row. */
  value(item: Item, crawl: FinishedCrawl): z.output<Schema>;
}

export type Filter = (id: number, crawl: FinishedCrawl) => boolean;

export interface TableDefinition<Item, Columns> {
  /** By field name, in the order of the fields in JSON. */
  columns: Columns;
  /** The columns that come first in a CSV file. The others follow in the order of `columns`. */
  csvOrder?: NoInfer<keyof Columns & string>[];
  /** By the name that `?filter=` takes. A filter is asked about every URL of the crawl, so it must be cheap. */
  filters?: Record<string, Filter>;
  /** Reads the items of the given URLs in the given order, a batch at a time. A URL may have any number of items. */
  scan(crawl: FinishedCrawl, ids: number[], details: PageDetail[]): AsyncIterable<Item[]> | Iterable<Item[]>;
}

/** What the rest of the program knows of a column. */
export interface ColumnInfo extends Omit<Column<never>, "value"> {
  name: string;
}

export interface Table<Row = object> {
  columns: ColumnInfo[];
  /** The names of the columns of a CSV file, in order. */
  csvColumns: string[];
  filters: Record<string, Filter>;
  /** Builds the schema of one row. */
  schema(): z.ZodType<Row>;
  /** The rows of the given URLs in the given order, a batch at a time. */
  rows(crawl: FinishedCrawl, ids: number[], details?: PageDetail[]): AsyncIterable<Row[]>;
}

export type RowOfTable<T> = T extends Table<infer Row> ? Row : never;

type ShapeOf<Columns extends Record<string, { schema: z.ZodType }>> = {
  [Name in keyof Columns]: Columns[Name]["schema"];
};

type RowOf<Columns extends Record<string, { schema: z.ZodType }>> = z.output<z.ZodObject<ShapeOf<Columns>>>;

/** Gives the function that declares a table's columns. The compiler then checks each value against its schema. */
export const columnMaker =
  <Item>() =>
  <Schema extends z.ZodType>(
    label: string,
    schema: Schema,
    value: (item: Item, crawl: FinishedCrawl) => NoInfer<z.output<Schema>>,
    options?: ColumnOptions,
  ): Column<Item, Schema> => ({ label, schema, value, ...options });

/** Declares a column whose value follows from the row's id, such as a URL's rank. It fits any table with such ids. */
export const urlColumn = <Schema extends z.ZodType>(
  label: string,
  schema: Schema,
  byId: (id: number, crawl: FinishedCrawl) => NoInfer<z.output<Schema>>,
  options?: ColumnOptions,
): Column<{ id: number }, Schema> => ({ label, schema, value: ({ id }, crawl) => byId(id, crawl), byId, ...options });

function rowBuilder<Item>(columns: Record<string, Column<Item>>): (item: Item, crawl: FinishedCrawl) => object {
  const names = Object.keys(columns);
  const readers = Object.values(columns).map(({ value }) => value);
  // An object that gets many fields one by one becomes a hash table in V8, which is larger and slower to serialise.
  // So each row starts as a copy of one that already has the fields that every row has. That one comes from
  // JSON.parse, because a copy of what Object.fromEntries returns still becomes a hash table when it gains a field.
  const required = names.filter((name) => !(columns[name]!.schema instanceof z.ZodOptional));
  const blank: object = JSON.parse(JSON.stringify(Object.fromEntries(required.map((name) => [name, null]))));
  return (item, crawl) => {
    const row: Record<string, unknown> = { ...blank };
    for (let at = 0; at < names.length; at++) {
      const value = readers[at]!(item, crawl);
      if (value !== undefined) row[names[at]!] = value;
    }
    return row;
  };
}

/** Makes a table from its columns and its scan. `row` builds one row from an item that is already at hand. */
export function defineTable<Item, Columns extends Record<string, Column<Item>>>(
  definition: TableDefinition<Item, Columns>,
): Table<RowOf<Columns>> & {
  definition: TableDefinition<Item, Columns>;
  row(item: Item, crawl: FinishedCrawl): RowOf<Columns>;
} {
  const { csvOrder = [], filters = {}, scan } = definition;
  const columns = Object.entries(definition.columns).map(([name, column]) => ({ name, ...column }));
  const inCsv = columns.filter((column) => column.inCsv !== false && !column.detail).map(({ name }) => name);
  const row = rowBuilder<Item>(definition.columns) as (item: Item, crawl: FinishedCrawl) => RowOf<Columns>;
  return {
    definition,
    columns,
    csvColumns: [...new Set([...csvOrder, ...inCsv])],
    filters,
    schema() {
      const fields = columns.map(({ name, schema, label }) => [name, schema.meta({ ...schema.meta(), title: label })]);
      return z.object(Object.fromEntries(fields)) as z.ZodType as z.ZodType<RowOf<Columns>>;
    },
    row,
    async *rows(crawl, ids, details = []) {
      for await (const items of scan(crawl, ids, details)) yield items.map((item) => row(item, crawl));
    },
  };
}

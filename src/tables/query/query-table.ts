import type * as z from "zod";
import type { ColumnDescription } from "../../model/schemas/tables";
import type { Column } from "../table";
import type { Condition } from "./filter-syntax";

/** What a scan reads for one row. Rows with the same id are read together, as the links of one page are. */
export interface Item {
  id: number;
}

/** A condition of a filter, ready to be asked about rows. */
export interface Test<T> extends Condition {
  passes(item: T): boolean;
}

/** One crawl's table, as filters, sorts and exports see it. */
export interface QueryTable<T extends Item = Item> {
  name: string;
  label: string;
  columns: Record<string, Column<T>>;
  /** The columns that are shown when none are asked for. By default they all are. */
  shown?: string[];
  /** A sentence for the user, such as what an older crawl lacks. */
  notice?: string;
  /** Its rows are all in other tables, so a workbook of every table leaves it out. */
  isRepeated?: true;
  /** An id may have up to some thousand rows. Items must then be small, plain JSON, because a sort stores them. */
  hasManyRowsPerId?: true;
  /** For such a table, its number of rows, where that is known without a scan. */
  total?: number;
  /** For such a table, an id's number of rows, where that is known without a scan. */
  rowCountOf?(id: number): number;
  /** How many ids one scan is given. The default suits the ids of URLs. */
  idsPerScan?: number;
  /** The table's ids, in its own order. */
  ids(): number[];
  /** The items of these ids, in their order. `columns` are those whose values will be asked for. */
  scan(ids: number[], columns: Column<T>[]): AsyncIterable<T[]> | Iterable<T[]>;
  /** May give a cheap way to rule out ids before they are scanned. The items of the other ids are still tested. */
  shortcut?(tests: Test<T>[]): ((ids: number[]) => Promise<number[]>) | null;
  /** The id of the URL that puts a row in a segment. It is needed where the table's ids are not those of URLs. */
  urlOf?(item: T): number;
}

export type ValueKind = Pick<ColumnDescription, "type" | "values">;

const TYPES: Record<string, ValueKind["type"]> = { number: "number", boolean: "boolean", array: "list" };

/** What a column's schema says of its values, apart from whether they may be missing. */
export function kindOf({ schema, isUrl }: Pick<Column<never>, "schema" | "isUrl">): ValueKind {
  let { def } = (schema as z.core.$ZodType as z.core.$ZodTypes)._zod;
  while (def.type === "optional" || def.type === "nullable") ({ def } = (def.innerType as z.core.$ZodTypes)._zod);
  if (def.type === "enum") return { type: "text", values: Object.values(def.entries).map(String) };
  if (def.type === "literal") return { type: "text", values: def.values.filter((it) => typeof it === "string") };
  return { type: isUrl ? "url" : (TYPES[def.type] ?? "text") };
}

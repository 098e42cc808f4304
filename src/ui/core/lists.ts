import { formatFilter } from "../../tables/query/filter-syntax";
import { type Loaded, useJob } from "./load";

/** Some rows of one of a crawl's tables. A number and its link are made from the same list, so that they agree. */
export interface List {
  table: string;
  where?: string;
  segment?: string;
  sort?: string;
  order?: "asc" | "desc";
}

/** A filter for the rows whose columns have exactly these values. */
export const having = (values: Record<string, string | number>): string =>
  formatFilter(Object.entries(values).map(([column, value]) => ({ column, operator: "=", values: [String(value)] })));

export type TableRow = Record<string, unknown>;

/** A list's total and its first rows. They are undefined until the server has worked them out. */
export function useList(
  id: string,
  { table, ...query }: List,
  limit = 0,
  columns?: string[],
): Loaded<{ total: number; rows: TableRow[] }> {
  const loaded = useJob("GET /api/crawls/:id/tables/:table", {
    id,
    table,
    query: { ...query, limit, columns: columns?.join() },
  });
  return { ...loaded, data: loaded.data && "rows" in loaded.data ? loaded.data : undefined };
}

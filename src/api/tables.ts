import type { Selection } from "../export/stored/source";
import { FORMATS, type Format, TABLE_FORMATS } from "../model/formats";
import type { JsonText } from "../model/json";
import { Problem } from "../model/problem";
import type { SegmentResults, TableRows } from "../model/schemas/tables";
import type { Polled } from "../objects/background-tasks";
import type { RowsRequest, TableExportRequest, TableRequest } from "../objects/table-reads";
import type { CrawlRow } from "../store/crawls";
import { crawlOf, LONGEST_WAIT_MS } from "./crawls";
import type { Call } from "./route";
import { segmentFilter, segmentsOfCrawl } from "./segments";

/** Rows as JSON, or how far the query is after `waitMs`. Here `request.segment` is a segment's name. */
export async function queryTable(
  call: Call,
  id: string,
  request: RowsRequest,
  waitMs: number,
): Promise<Polled<JsonText<TableRows>>> {
  const { row, object } = await crawlOf(call, id);
  const segment = await segmentFilter(call, row, request.segment);
  return object.tableRows({ ...request, segment }, Math.min(waitMs, LONGEST_WAIT_MS));
}

export async function measureSegments(
  call: Call,
  id: string,
  waitMs: number,
): Promise<Polled<JsonText<SegmentResults>>> {
  const { row, object } = await crawlOf(call, id);
  return object.segments(await segmentsOfCrawl(call, row), Math.min(waitMs, LONGEST_WAIT_MS));
}

/** What an export asks of the tables, or null if it is one of the other exports. */
export async function tableExportOf(
  call: Call,
  row: CrawlRow,
  request: Partial<TableRequest> & Selection & { format: Format },
): Promise<TableExportRequest | null> {
  const { format, where, sort, order, columns } = request;
  const { table: ownTable, extension } = FORMATS[format];
  if (!ownTable && !request.table && !where && !columns && !request.segment) return null;
  const type = TABLE_FORMATS.find((it) => it === (ownTable ? extension : format));
  if (!type) throw new Problem("invalid", `A table is written as csv, jsonl or xlsx, and not as ${format}.`);
  if (request.q || request.filter || request.rule || request.canonicalOnly)
    throw new Problem(
      "invalid",
      "A table is filtered by `where`, and not by `q`, `filter`, `rule` or `canonicalOnly`.",
    );
  if (typeof ownTable === "string" && request.table && request.table !== ownTable)
    throw new Problem("invalid", `The format ${format} is of the table ${ownTable}; for another table, use csv.`);
  const table = request.table || (ownTable === true ? undefined : (ownTable ?? "pages"));
  if (!table && (where || sort || columns))
    throw new Problem("invalid", "Name the `table` that the filter, the sort or the columns are for.");
  return { type, table, where, sort, order, columns, segment: await segmentFilter(call, row, request.segment) };
}

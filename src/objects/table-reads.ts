import type { Queries } from "../crawl/results/queries";
import { measureSegments } from "../crawl/results/segments";
import { type ExportedTable, rowObject } from "../export/tables/rows";
import { writeTables } from "../export/tables/write";
import { longRead } from "../memory/shares";
import type { TableFormat } from "../model/formats";
import { type JsonText, toJson } from "../model/json";
import type { Segment, SegmentResults, TableList, TableRows } from "../model/schemas/tables";
import type { Job } from "../model/stored";
import { listAttachments } from "../store/attachments";
import type { CrawlRow } from "../store/crawls";
import { describeColumns, knownTotal, tableNamed, tablesOf } from "../tables/catalogue";
import type { FinishedCrawl } from "../tables/crawl";
import { type Plan, planQuery, type TableQuery, withinSegment } from "../tables/query/plan";
import { kindOf } from "../tables/query/query-table";
import type { Scratch } from "../tables/query/runs";
import { inSteps, type Matches, readRows, selectRows, streamRows } from "../tables/query/select";
import { segmentMembers } from "../tables/segments";
import { BackgroundTasks, type Polled } from "./background-tasks";
import type { DownloadSpec } from "./downloads";
import type { ScratchSpace } from "./scratch";

export interface TableRequest extends TableQuery {
  table: string;
  /** The filter of the segment that was asked for. */
  segment?: string;
}

export interface RowsRequest extends TableRequest {
  offset: number;
  limit: number;
}

/** Without a table, it is for a workbook of them all. */
export type TableExportRequest = Partial<TableRequest> & { type: TableFormat };

/** What a query's job leaves behind, from which any part of its rows is then read. */
interface Selection {
  matches: Matches;
  members: Uint8Array | null;
  scratch: Scratch;
}

/** An overview asks for many counts at once. A finished query holds about a megabyte at most. */
const KEPT_QUERIES = 12;

function planOf(crawl: FinishedCrawl, request: TableRequest, members: Uint8Array | null = null): Plan {
  const plan = planQuery(crawl, tableNamed(crawl, request.table), request);
  return members ? withinSegment(plan, members) : plan;
}

/** Answers queries on one crawl's tables. */
export class TableReads {
  private readonly tasks = new BackgroundTasks(KEPT_QUERIES);

  constructor(
    private readonly queries: Queries,
    private readonly scratchSpace: ScratchSpace,
    private readonly db: D1Database,
  ) {}

  /** The crawl as its tables see it. */
  private open(row: CrawlRow): Promise<FinishedCrawl> {
    return this.queries.open(row);
  }

  /** Equal for two requests that have the same result. A running crawl's result is used once, and then dropped. */
  private async keyOf(row: CrawlRow, ...request: unknown[]): Promise<string> {
    const attached = (await listAttachments(this.db, row)).flatMap(({ id, is_ready }) => (is_ready ? id : []));
    return JSON.stringify([row.no, row.summary ? row.revision : "running", attached, ...request]);
  }

  private briefly<T>(row: CrawlRow, read: (crawl: FinishedCrawl) => Promise<T> | T): Promise<T> {
    return this.queries.briefly(row, async () => read(await this.open(row)));
  }

  async list(): Promise<JsonText<TableList>> {
    return this.briefly(await this.queries.storedRow(), (crawl) => {
      const tables = tablesOf(crawl).map((table) => {
        const { name, label, notice } = table;
        return { name, label, total: knownTotal(table), notice, columns: describeColumns(table) };
      });
      return toJson<TableList>({ tables });
    });
  }

  private async *select(row: CrawlRow, request: TableRequest, scratch: Scratch): Job<Selection> {
    const crawl = await this.open(row);
    // A mistake in the query is reported before any time goes into the segment.
    planOf(crawl, request);
    const members = request.segment === undefined ? null : yield* segmentMembers(crawl, request.segment, scratch);
    return { matches: yield* selectRows(planOf(crawl, request, members), scratch), members, scratch };
  }

  async rows(request: RowsRequest, waitMs: number): Promise<Polled<JsonText<TableRows>>> {
    const row = await this.queries.storedRow();
    const { table, where, segment, sort, order } = request;
    const key = await this.keyOf(row, table, where, segment, sort, order);
    const scratch = this.scratchSpace.open();
    const start = (): Job<Selection> => this.select(row, request, scratch);
    const polled = await this.tasks.poll(key, longRead(row), waitMs, start, scratch.clear);
    if ("progress" in polled) return polled;
    const { matches, members, scratch: blocks } = polled.value;
    const value = await this.briefly(row, async (crawl) => {
      const plan = planOf(crawl, request, members);
      const rows = (await readRows(plan, matches, blocks, request)).map((values) => rowObject(plan.columns, values));
      const columns = plan.columns.map(({ name }) => name);
      return toJson<TableRows>({ total: matches.total, columns, rows, notice: plan.table.notice });
    });
    if (!row.summary) this.tasks.drop(key);
    return { value };
  }

  /** Throws the `Problem` that the query would meet. */
  async check(request: TableRequest): Promise<void> {
    await this.briefly(await this.queries.storedRow(), (crawl) => planOf(crawl, request));
  }

  async segments(segments: Segment[], waitMs: number): Promise<Polled<JsonText<SegmentResults>>> {
    const row = await this.queries.finishedRow();
    const scratch = this.scratchSpace.open();
    const opening = (): Promise<FinishedCrawl> => this.open(row);
    async function* measure(): Job<JsonText<SegmentResults>> {
      return toJson({ segments: yield* measureSegments(await opening(), segments, scratch) });
    }
    return this.tasks.poll(await this.keyOf(row, segments), longRead(row), waitMs, measure, scratch.clear);
  }

  /** How to write an export of a finished crawl's tables. `tell` gets their notices. */
  download(
    row: CrawlRow,
    request: TableExportRequest,
    tell: (notice: string) => void,
  ): Pick<DownloadSpec, "write" | "cleanUp"> {
    const scratch = this.scratchSpace.open();
    const { segment } = request;
    const write = async (): Promise<AsyncIterable<string | Uint8Array>> => {
      const crawl = await this.open(row);
      const tables = request.table
        ? [tableNamed(crawl, request.table)]
        : tablesOf(crawl).filter((it) => !it.isRepeated);
      // A mistake must be reported before the first byte. Running the segment's first step checks its filter.
      if (segment !== undefined) await segmentMembers(crawl, segment, scratch).next();
      tell(tables.flatMap(({ notice }) => notice ?? []).join(" "));
      let members: Uint8Array | undefined;
      const exported = tables.map((table): ExportedTable => {
        const plan = planQuery(crawl, table, request);
        return {
          label: table.label,
          columns: plan.columns.map((column) => ({ name: column.name, type: kindOf(column).type })),
          async *rows() {
            if (segment !== undefined) members ??= yield* inSteps(segmentMembers(crawl, segment, scratch));
            yield* streamRows(members ? withinSegment(plan, members) : plan, scratch);
          },
        };
      });
      return writeTables(request.type, exported, new Date(crawl.startedAt));
    };
    return { write, cleanUp: scratch.clear };
  }

  dropAll(): void {
    this.tasks.dropAll();
  }
}

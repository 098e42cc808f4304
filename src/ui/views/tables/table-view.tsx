import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ColumnDescription, TableDescription } from "../../../model/schemas/tables";
import { counted, grouped } from "../../../model/wording";
import { formatFilter, formatNames } from "../../../tables/query/filter-syntax";
import { useCell } from "../../core/cell";
import { refresh } from "../../core/load";
import { useQuery } from "../../core/router";
import { token } from "../../core/storage";
import { Button } from "../../parts/button";
import { SearchBox } from "../../parts/filters";
import { Note, Notices } from "../../parts/note";
import { Pager, useOffset } from "../../parts/pager";
import { Sentence } from "../../parts/sentence";
import { Empty, Skeleton } from "../../parts/states";
import type { CrawlProps } from "../run/props";
import { isAtWork } from "../start/crawl-list";
import { ColumnPicker } from "./column-picker";
import { mainColumn, neededNames, pickedColumns, shownColumns } from "./columns";
import { conditionsOf } from "./conditions";
import { TableExport } from "./export";
import { FilterBar } from "./filter-bar";
import { Grid } from "./grid";
import { useRanges } from "./ranges";
import { SaveSegment, SegmentSelect } from "./segments";
import { useWindow } from "./window";

const LIVE_MS = 2000;
/** A browser's page can be only about 17 million pixels tall, so a longer list is shown in parts. */
const PART_ROWS = 200_000;

interface SortProps {
  columns: ColumnDescription[];
  sort: string | undefined;
  isFalling: boolean;
  onSort(column?: ColumnDescription): void;
}

/** A narrow screen has no headings to click. */
function SortSelect({ columns, sort, isFalling, onSort }: SortProps): JSX.Element {
  const named = (name?: string): ColumnDescription | undefined => columns.find((column) => column.name === name);
  return (
    <span class="sort-select">
      <select
        class="compact"
        aria-label="Sort by"
        value={sort ?? ""}
        onChange={(event) => onSort(named(event.currentTarget.value))}
      >
        <option value="">Not sorted</option>
        {columns.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      {sort && (
        <Button
          isSmall
          icon={isFalling ? "down" : "up"}
          label="Reverse the order"
          onClick={() => onSort(named(sort))}
        />
      )}
    </span>
  );
}

/** One of a crawl's tables, with the filter, the order and the segment that the address names. */
export function TableView({ crawl, table }: CrawlProps & { table: TableDescription }): JSX.Element {
  const [{ q = "", where = "", sort, order, segment }, setQuery] = useQuery();
  const narrow = (change: Parameters<typeof setQuery>[0]): void => setQuery({ ...change, offset: null });
  const [dialog, setDialog] = useState<"columns" | "export" | "segment" | null>(null);
  const close = (): void => setDialog(null);
  useCell(pickedColumns);

  const main = mainColumn(table);
  const searched = q.trim() ? formatFilter([{ column: main.name, operator: "~", values: [q.trim()] }]) : "";
  const filter = `${where} ${searched}`.trim();
  const needed = neededNames(table, sort, conditionsOf(where));
  const columns = shownColumns(table, needed);
  const isFalling = order === "desc";
  const query = {
    table: table.name,
    where: filter,
    segment,
    sort,
    order: isFalling ? ("desc" as const) : undefined,
    columns: formatNames(columns.map(({ name }) => name)),
  };

  const body = useRef<HTMLTableSectionElement>(null);
  const [offset, visible] = [useOffset(), useWindow(body)];
  const near = { from: offset + visible.from, to: offset + visible.to };
  const list = useRanges(crawl.id, query, near.from, near.to, isAtWork(crawl) ? Math.floor(Date.now() / LIVE_MS) : 0);
  const { total, progress, error } = list;
  const part = { from: offset, to: Math.max(offset, Math.min(offset + PART_ROWS, total ?? 0)) };

  function onSort(column?: ColumnDescription): void {
    // The largest numbers are the interesting ones, except for a depth or a row's number.
    const startsFalling = column?.type === "number" && !["depth", "row"].includes(column.name);
    narrow({ sort: column?.name, order: (column?.name === sort ? !isFalling : startsFalling) && "desc" });
    if (visible.from > 0) scrollTo(0, 0);
  }
  const clear = (filter || segment) && (
    <Button isSmall onClick={() => narrow({ q: null, where: null, segment: null })}>
      Clear the filters
    </Button>
  );

  return (
    <>
      <div class="toolbar table-tools">
        <SearchBox
          label={`Filter by ${main.label.replace(/^[A-Z][a-z]/, (start) => start.toLowerCase())}`}
          value={q}
          onChange={(value) => narrow({ q: value })}
        />
        <FilterBar crawl={crawl} table={table} where={where} onChange={(value) => narrow({ where: value })} />
      </div>
      <Notices sentences={table.notice ? [table.notice] : []} />
      <div class="list-head">
        <p role="status">
          <b>{total === undefined || progress !== undefined ? "Working…" : counted(total, "row")}</b>
          {total !== undefined && total > PART_ROWS && (
            <small>{` ${grouped(part.from + 1)} to ${grouped(part.to)} are on this page`}</small>
          )}
        </p>
        <div class="actions">
          <SegmentSelect crawl={crawl} value={segment ?? ""} onChange={(name) => narrow({ segment: name })} />
          {table.name === "pages" && filter && !segment && token.value && (
            <Button isSmall onClick={() => setDialog("segment")}>
              Save as a segment
            </Button>
          )}
          <SortSelect columns={table.columns} {...{ sort, isFalling, onSort }} />
          <Button isSmall onClick={() => setDialog("columns")}>
            Columns
          </Button>
          {crawl.summary && !!total && (
            <Button isSmall icon="download" onClick={() => setDialog("export")}>
              Export<span class="wide-only"> this list</span>
            </Button>
          )}
        </div>
      </div>
      {progress !== undefined && <progress class="tone-accent stuck" value={progress} aria-label="Progress" />}
      {error && (
        <div class="stuck">
          <Note tone="high">
            <Sentence text={error.message} />
            {total === undefined && (filter || segment || sort) ? (
              <Button isSmall onClick={() => narrow({ q: null, where: null, segment: null, sort: null })}>
                Show the whole table
              </Button>
            ) : (
              <Button isSmall onClick={refresh}>
                Try again
              </Button>
            )}
          </Note>
        </div>
      )}
      {total === undefined && !error && <Skeleton />}
      {total === 0 && !list.isStale && (
        <Empty icon="search" title={clear ? "No row matches" : "This table is empty"}>
          {/\borphan\b/.test(where) && !crawl.summary?.complete && (
            <p>Orphans are judged only after a crawl of the whole site by its links.</p>
          )}
          {clear}
        </Empty>
      )}
      {!!total && <Grid label={table.label} {...{ crawl, columns, list, part, near, body, sort, isFalling, onSort }} />}
      <Pager size={PART_ROWS} hasMore={part.to < (total ?? 0)} />
      {dialog === "columns" && <ColumnPicker table={table} needed={needed} onClose={close} />}
      {dialog === "export" && <TableExport crawl={crawl} list={query} total={total ?? 0} onClose={close} />}
      {dialog === "segment" && (
        <SaveSegment
          crawl={crawl}
          where={filter}
          onSaved={(name) => narrow({ q: null, where: null, segment: name })}
          onClose={close}
        />
      )}
    </>
  );
}

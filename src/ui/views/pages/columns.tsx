import type { ComponentChildren } from "preact";
import { grouped } from "../../../model/wording";
import type * as outline from "../../../tables/outline";
import type { ExportPage } from "../../../tables/pages";
import { isPageRow, type Row, standingOf, statusTone } from "../../core/url-states";
import { shortUrl } from "../../core/wording";
import { Badge, Dot } from "../../parts/marks";

/** The build puts the value here. */
declare const PAGE_LIST_OUTLINE: typeof outline.PAGE_LIST_OUTLINE;

export const { sorts: PAGE_SORTS, filters: PAGE_FILTERS } = PAGE_LIST_OUTLINE;

export interface Column {
  name: string;
  label: string;
  isNumber?: boolean;
  /** Its first click sorts the largest to the top. */
  isFalling?: boolean;
  /** Its values are known only once the crawl has ended. */
  isRank?: boolean;
  cell(row: Row, site: string): ComponentChildren;
}

const ofPage =
  (cell: (page: ExportPage) => ComponentChildren) =>
  (row: Row): ComponentChildren =>
    isPageRow(row) && cell(row);

function describe(row: Row, site: string): ComponentChildren {
  if (isPageRow(row)) return row.title || <i>{row.state === "checked" ? "Not downloaded" : "No title"}</i>;
  if (row.redirectTo) return `Leads to ${shortUrl(row.redirectTo, site)}`;
  return row.note ?? (row.foundOn && `Found on ${shortUrl(row.foundOn, site)}`);
}

function standing(row: Row): ComponentChildren {
  const [label, tone] = standingOf(row);
  return <Dot tone={tone}>{label}</Dot>;
}

const status = ({ status: code }: Row): ComponentChildren =>
  !code || code === 200 ? code || "–" : <Badge tone={statusTone(code)}>{code}</Badge>;

/** Shows any field's value. A list of objects, such as the alternates, shows as their number. */
function plainCell(value: unknown): ComponentChildren {
  if (value === undefined) return null;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return Number.isInteger(value) ? grouped(value) : value;
  if (!Array.isArray(value)) return String(value ?? "–");
  return typeof value[0] === "object" ? value.length : value.join(", ") || "–";
}

/** The columns that show by default, in order, and how each differs from a plain column. */
const DEFAULTS: Record<string, Partial<Column>> = {
  url: { cell: (row, site) => shortUrl(row.url, site) },
  title: { cell: describe },
  standing: {},
  status: { cell: status },
  depth: { isRank: true, isFalling: false },
  inlinks: { isRank: true },
  wordCount: {},
  pageRank: { isRank: true, cell: ofPage((page) => page.pageRank.toFixed(2)) },
  priority: { isRank: true, cell: ofPage((page) => page.priority.toFixed(1)) },
};

export const DEFAULT_COLUMNS = Object.keys(DEFAULTS);

const tableColumns = PAGE_LIST_OUTLINE.columns.map(
  (column): Column => ({
    ...column,
    isFalling: column.isNumber,
    cell: (row) => plainCell(Reflect.get(row, column.name)),
    ...DEFAULTS[column.name],
  }),
);

/** Only the UI has this column. It sums up several fields in a word. */
const standingColumn: Column = { name: "standing", label: "Indexing", cell: standing };

const position = ({ name }: Column): number =>
  name in DEFAULTS ? DEFAULT_COLUMNS.indexOf(name) : DEFAULT_COLUMNS.length;

/** Every column that the list can show: the default ones, and then the others of the pages table. */
export const COLUMNS: Column[] = [...tableColumns, standingColumn].sort((a, b) => position(a) - position(b));

// A sheet is a CSV file, or a like table of text, with a column of URLs or paths.
import { ATTACHMENT_LIMITS } from "../model/attachments";
import { Problem } from "../model/problem";
import { grouped } from "../model/wording";
import { type Row, readTable, type Table } from "../web/list/table";
import { isUrlOrPath } from "./site";

export interface Sheet extends Pick<Table, "delimiter" | "column" | "rows"> {
  name: string;
  /** Null where the file has no header. */
  headings: string[] | null;
}

/** Leaves room for blank lines, and for cells that have several lines. */
const MOST_LINES = 3 * ATTACHMENT_LIMITS.sheetRows;

export const unusable = (name: string, why: string): Problem => new Problem("invalid", `${name} ${why}.`);

export const tooManyRows = (name: string, most: number): Problem =>
  new Problem("too-large", `${name} has over ${grouped(most)} rows; split it.`);

/** A list of old URLs may be Apache's rules, such as `Redirect 301 /old /new`. */
const namesUrl = (cell: string): boolean => isUrlOrPath(cell) || /^Redirect(Permanent)? (\w+ )?\//.test(cell);

const hasUrl = (row: Row): boolean => row.urlColumns.length > 0;

/** A row of totals would count everything twice. A fence is left by a table that was copied out of markdown. */
const isDecoration = (row: Row): boolean =>
  !hasUrl(row) && row.cells.some((cell) => /^((grand )?totals?|summe|gesamt\w*|totale|totaal):?$|^```/i.test(cell));

/** Finds a sheet's header and its URL column. Returns null if it has no such column. */
export function readSheet(name: string, text: string): Sheet | null {
  if (text.split(/[\r\n]+/, MOST_LINES + 1).length > MOST_LINES) throw tooManyRows(name, ATTACHMENT_LIMITS.sheetRows);
  const { delimiter, header, column, rows: all } = readTable(text, namesUrl);
  // Without a header, the lines above the first URL are a title or a heading such as "Old URLs".
  const rows = (header ? all : all.slice(Math.max(0, all.findIndex(hasUrl)))).filter((row) => !isDecoration(row));
  if (rows.length > ATTACHMENT_LIMITS.sheetRows) throw tooManyRows(name, ATTACHMENT_LIMITS.sheetRows);
  // A few search queries look like URLs too, and so does a filter in the summary of an export.
  if (rows.length === 0 || rows.filter(hasUrl).length < rows.length / 2) return null;
  return { name, delimiter, column, rows, headings: header?.cells ?? null };
}

export function lacksUrls(name: string, text: string): Problem {
  if (!/[\r\n]/.test(text.trim())) return unusable(name, "has only one line, and no URL on it");
  const advice = "From Search Console, take the whole zip or its table of pages";
  return unusable(name, `has no column of URLs, such as https://example.com/page or /page. ${advice}`);
}

/** Throws if a URL has a character that was lost when the file was decoded, since that URL would match nothing. */
export function checkEncoding({ name, rows }: Sheet): void {
  const damaged = rows.find(({ cells, urlColumns }) => urlColumns.some((at) => cells[at]!.includes("\uFFFD")));
  if (damaged)
    throw unusable(name, `is not UTF-8, so the URL on line ${damaged.line} is garbled; save it as CSV UTF-8`);
}

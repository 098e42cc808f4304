import { parse } from "csv-parse/sync";

export interface Row {
  /** The line on which the row starts, counted from 1. */
  line: number;
  cells: string[];
  /** The cells before they were tidied. */
  written: string[];
  /** The positions of the cells that look like URLs. */
  urlColumns: number[];
  /** Some cell starts with a space, as after a comma in a sentence. */
  spaced: boolean;
}

export interface Table {
  delimiter: string;
  header: Row | undefined;
  /** The column that holds the URLs. */
  column: number;
  /** The rows of data, without titles, headers, comments and blank lines. */
  rows: Row[];
  /** The rows that were taken for titles although they name a site. */
  titles: Row[];
}

/** Whether a cell looks like a URL. */
type UrlTest = (cell: string) => boolean;

/** Plain text is read as a table with a delimiter that it cannot contain. */
export const NO_DELIMITER = "\0";
const SAMPLE_LENGTH = 16 * 1024;
const HOST =
  /^(\/\/)?(([\p{L}\p{N}_-]+\.)+(\p{L}{2,}|xn--[\w-]+)\.?|localhost|(\d{1,3}\.){3}\d{1,3}|\[[\da-f:]+\]|[a-z][\w-]*(?=:\d{2,5}(\/|$)))(:\d+)?([/?#]|$)/iu;
const FILE_NAME = /^[^/]*\.(html?|php|aspx?|csv|txt|xml|xlsx?|pdf|jpe?g|png|gif|css|js)([?#]|$)/i;
const URL_HEADING =
  /^((top|landing|page|full) )?(urls?|uri|address(es)?|adressen?|pages?|seiten?|links?|loc|permalink)( path\b.*| \+ query string)?$/i;
/** If two delimiters fit equally well, the earlier one is chosen. */
const DELIMITERS = ["\t", ";", ",", "|"];
const QUOTED_CELL = /(?<=^|[\t;,|] ?)"(?:[^"]|"")*"(?=[\t;,|]|$)/gm;
const SPREADSHEET_ERROR = /^#(N\/A|NV|[A-Z\d/]+[!?])$/;

export const isUrlLike = (cell: string): boolean =>
  /^https?:\/\/\S/i.test(cell) || (HOST.test(cell.slice(0, 300)) && !FILE_NAME.test(cell));

const hasUrl = (row: Row): boolean => row.urlColumns.length > 0;

const filledCells = (row: Row): string[] => row.cells.filter(Boolean);

/** Whether a row starts with #. A cell of just `#` does not count, since it heads a column of row numbers. */
const startsWithHash = ({ cells: [first] }: Row): boolean => first!.startsWith("#") && first !== "#";

/** Whether a row holds nothing but a site's name or its home page. */
function namesSite(row: Row): boolean {
  const [only = "", ...more] = filledCells(row);
  return !more.length && isUrlLike(only) && /^(https?:\/\/)?[^/?]*\/?(\s|$)/i.test(only);
}

/** Removes invisible characters, a list's bullet, and any quotes, markdown link or spreadsheet formula around a URL. */
function tidy(cell: string): string {
  return cell
    .replace(/[\u200B\u200E\u200F\u2060\uFEFF]/g, "")
    .trim()
    .replace(/^([-*•]|\d+[.)])\s+/, "")
    .replace(/^\[[^\]]*\]\((https?:\S+)\)$/, "$1")
    .replace(/^=HYPERLINK\("([^"]*)".*/i, "$1")
    .replace(/^["'<“](.*)["'>”]$/, "$1");
}

function recordsOf(text: string, delimiter: string, width: number): string[][] {
  const unquoted = (): string[][] => text.split("\n").map((line) => line.split(delimiter));
  if (!text.includes('"')) return unquoted();
  try {
    // csv-parse builds an error for each row that is not as wide as the first, which is slow under a title row.
    const options = { delimiter, record_delimiter: "\n", relax_quotes: true, relax_column_count: true };
    return parse(`${delimiter.repeat(width - 1)}\n${text}`, options).slice(1);
  } catch {
    // A quote that never closes would swallow every line after it, so each line is read alone.
    const lines = text.split("\n");
    return lines.length === 1 ? unquoted() : lines.flatMap((line) => recordsOf(line, delimiter, width));
  }
}

function rowsOf(text: string, delimiter: string, isUrl: UrlTest, width = 1): Row[] {
  const rows: Row[] = [];
  let line = 1;
  for (const record of recordsOf(text, delimiter, width)) {
    const cells = record.map(tidy);
    const spaced = record.some((cell) => cell.startsWith(" "));
    const urlColumns = cells.flatMap((cell, at) => (isUrl(cell) ? at : []));
    // A row of dashes is a rule, as under the header of a markdown table.
    if (!cells.every((cell) => /^[-=:]*$/.test(cell))) rows.push({ line, cells, written: record, urlColumns, spaced });
    line += record.join("").split("\n").length;
  }
  return rows;
}

/**
 * The rows from which to work out a table's shape. Rows that start with # may be comments, so they are a last resort.
 */
function plainRows(rows: Row[]): Row[] {
  const plain = rows.filter((row) => !startsWithHash(row) || row.cells.slice(1).some((cell) => URL_HEADING.test(cell)));
  return plain.some(hasUrl) ? plain : rows;
}

/** Whether a row without a URL is data all the same, as `(not set),12` is under `Page,Views`. */
const isDataUnder = (row: Row, above: Row): boolean =>
  row.cells.some((cell) => /^[\d.,% ]+$/.test(cell)) &&
  above.cells.length === row.cells.length &&
  filledCells(above).length >= filledCells(row).length &&
  !hasUrl(above);

/**
 * Finds the header: a row with a heading such as "URL", or else the row just above the URLs if it has as many cells.
 */
function headerOf(rows: Row[]): Row | undefined {
  const named = rows.slice(0, 20).find((row) => !hasUrl(row) && row.cells.some((cell) => URL_HEADING.test(cell)));
  if (named && rows.some((row) => row.line > named.line && hasUrl(row))) return named;
  const firstPage = rows.findIndex((row) => hasUrl(row) && !namesSite(row));
  const first = firstPage < 0 ? rows.findIndex(hasUrl) : firstPage;
  let top = first - 1;
  while (top > 0 && isDataUnder(rows[top]!, rows[top - 1]!)) top--;
  const above = rows[top];
  return above && !hasUrl(above) && above.cells.length > 1 && above.cells.length === rows[first]!.cells.length
    ? above
    : named;
}

/**
 * Whether a row really has several cells. `example.com/a?ids=1,2` is more likely one URL that contains the delimiter.
 */
function isSplit({ cells, urlColumns, spaced }: Row): boolean {
  const [first = "", second = ""] = cells;
  if (urlColumns[0] !== 0 || !second || spaced || cells.slice(1).some((cell) => /\s/.test(cell))) return true;
  if (first.startsWith("/") && urlColumns.includes(1)) return true;
  if (first.includes("?") || /^\w+=/.test(second)) return false;
  return /^https?:/i.test(second) || /(\/|\.html?|\.php)$|^(https?:\/\/)?[^/]*$/.test(first);
}

/**
 * Whether a row starts with a word and ends with a number or a capitalised word, as `example.com/tea,12` does. That
 * suggests columns, if every row has the same number of cells.
 */
const looksSplit = ({ cells }: Row): boolean =>
  /^[^?]*\p{L}$/u.test(cells[0]!) && /^([\d.,%-]+|\p{Lu}\p{L}*)$/u.test(cells.at(-1)!);

function isTable(rows: Row[], delimiter: string): boolean {
  const data = rows.filter((row, at) => hasUrl(row) && !(at === 0 && row.cells.length === 1 && namesSite(row)));
  const wide = data.filter((row) => row.cells.length > 1);
  if (!wide.length) return false;
  if (delimiter === "\t") return true;
  const header = headerOf(rows);
  if (header) return header.cells.length > 1;
  const even = data.length > 1 && data.every((row) => row.cells.length === wide[0]!.cells.length);
  return (wide.length >= data.length * 0.8 && wide.some(isSplit)) || (even && wide.some(looksSplit));
}

/** How well a delimiter explains a list: by the header that it finds, then by the share of rows that it splits. */
function fitOf(sample: string, delimiter: string, isUrl: UrlTest): number {
  if (!sample.replace(QUOTED_CELL, "").includes(delimiter)) return 0;
  const rows = plainRows(rowsOf(sample, delimiter, isUrl));
  if (!isTable(rows, delimiter)) return 0;
  const headings = headerOf(rows)?.cells ?? [];
  const headerFit = headings.length < 2 ? 0 : headings.some((cell) => URL_HEADING.test(cell)) ? 2 : 1;
  return headerFit + rows.filter((row) => row.cells.length > 1 && hasUrl(row)).length / rows.length;
}

function delimiterOf(sample: string, isUrl: UrlTest): string {
  const fits = DELIMITERS.map((delimiter) => fitOf(sample, delimiter, isUrl));
  const best = Math.max(...fits);
  return best > 0 ? DELIMITERS[fits.indexOf(best)]! : NO_DELIMITER;
}

/** How much a URL under this heading counts when the column of pages is chosen. */
function weightOf(heading: string, cell: string): number {
  if (URL_HEADING.test(heading)) return 1000;
  if (/\.(jpe?g|png|gif|webp|avif|svg)(\?|$)/i.test(cell)) return 0.5;
  return cell.includes("/") ? 2 : 1;
}

function columnOf(rows: Row[], header: Row | undefined): number {
  const scores: number[] = [];
  for (const { cells, urlColumns } of rows.slice(0, 1000)) {
    cells.forEach((cell, column) => {
      const weight = urlColumns.includes(column) ? weightOf(header?.cells[column] ?? "", cell) : 0;
      scores[column] = (scores[column] ?? 0) + weight;
    });
  }
  return scores.reduce((best, score, column) => (score > scores[best]! ? column : best), 0);
}

/** A row that starts with # is a comment, unless that is a cell of the table, as in `#1 best seller;example.com/tea`. */
function isComment(row: Row, header: Row | undefined, column: number): boolean {
  const { cells } = row;
  if (!startsWithHash(row) || SPREADSHEET_ERROR.test(cells[0]!)) return false;
  if (column === 0 || !cells[column]) return true;
  return !row.urlColumns.includes(column) && cells.length !== header?.cells.length;
}

/** Tells a title from a row of data. Pages may stand above a header too, where two lists were joined. */
function isTitle(row: Row, next: Row | undefined, header: Row | undefined, column: number): boolean {
  if (header) return row.line < header.line && (column > 0 || row.urlColumns[0] !== 0 || namesSite(row));
  const isBareName = row.line === 1 && namesSite(row) && !filledCells(row)[0]!.includes("/");
  return isBareName && next !== undefined && filledCells(next).length > 1;
}

/** Finds a list's delimiter, header and URL column. */
export function readTable(written: string, isUrl: UrlTest = isUrlLike): Table {
  const text = written.replace(/\r\n?/g, "\n").replace(/^"?sep=.*/i, "");
  const sample = text.slice(0, text.indexOf("\n", SAMPLE_LENGTH) + 1 || undefined);
  const delimiter = delimiterOf(sample, isUrl);
  const all = rowsOf(text, delimiter, isUrl, rowsOf(sample, delimiter, isUrl).at(-1)?.cells.length);
  const plain = plainRows(all);
  const header = headerOf(plain);
  const column = columnOf(plain, header);
  const heading = header?.cells.join();
  const table: Table = { delimiter, header, column, rows: [], titles: [] };
  all.forEach((row, at) => {
    if (isComment(row, header, column) || (header && row.cells.join() === heading)) return;
    if (!isTitle(row, all[at + 1], header, column)) table.rows.push(row);
    else if (namesSite(row)) table.titles.push(row);
  });
  return table;
}

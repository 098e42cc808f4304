// Turns a sheet into typed columns and rows.
import { ATTACHMENT_LIMITS, knownColumn } from "../model/attachments";
import { Problem } from "../model/problem";
import type { Cell, DataColumn, DataRow, Dataset } from "../model/schemas/attachments";
import { counted } from "../model/wording";
import type { Row } from "../web/list/table";
import { cleanUrl } from "../web/url";
import { isIpAddress } from "./addresses";
import { type DecimalMark, fittingMarks, isBlank, isPercentage, parseNumber } from "./numbers";
import { type Metrics, metricValue, searchMetrics } from "./search-console";
import { checkEncoding, type Sheet, unusable } from "./sheet";
import type { Site } from "./site";

interface ReadColumn extends DataColumn {
  read(row: Row): Cell;
}

/** One of the user's own columns, before its type is decided. */
interface Candidate {
  at: number;
  label: string;
  /** The cells that have a value. */
  cells: string[];
  /** The decimal marks with which it is a column of numbers. */
  marks: DecimalMark[];
}

/** Adding up these would make no sense. */
const AVERAGED = /\b(position|rank|ranking|rate|ratio|avg|average|mean|per|score|price|rating|difficulty|ctr|cpc)\b/i;
const AMOUNT = /revenue|sales|cost|total|umsatz|\p{Sc}/iu;
/** An article number or a postcode would lose its zeros, or its last digits, as a number. */
const IDENTIFIER = /^(0\d+|\d{16,})$/;
const IDENTIFIER_HEADING = /\b(id|sku|ean|gtin|isbn|status|code|year)\b/i;

const cellAt = (row: Row, at: number): string => row.written[at]?.trim() ?? "";
const quoted = (columns: { label: string }[]): string =>
  columns.map(({ label }) => `"${label.slice(0, 30)}"`).join(", ");

function candidatesOf({ rows, headings, column }: Sheet, taken: number[]): Candidate[] {
  const width = headings?.length ?? rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  return Array.from({ length: width }, (_, at) => at)
    .filter((at) => at !== column && !taken.includes(at))
    .map((at) => {
      const cells = rows.map((row) => cellAt(row, at)).filter((cell) => !isBlank(cell));
      const label = (headings?.[at] || `Column ${at + 1}`).replace(/\s+/g, " ").slice(0, 200);
      return { at, label, cells, marks: cells.some((cell) => IDENTIFIER.test(cell)) ? [] : fittingMarks(cells) };
    })
    .filter(({ cells }) => cells.length > 0);
}

function textColumn({ at, label }: Candidate): ReadColumn {
  const read = (row: Row): Cell => cellAt(row, at).slice(0, ATTACHMENT_LIMITS.cellLength).toWellFormed() || null;
  return { label, type: "text", combine: "list", read };
}

function numberColumn({ at, label, cells }: Candidate, mark: DecimalMark): ReadColumn {
  const words = label.replaceAll("_", " ");
  const isCount = cells.every((cell) => !isPercentage(cell) && Number.isInteger(parseNumber(cell, mark)));
  const isSummed = !AVERAGED.test(words) && (isCount || AMOUNT.test(label));
  const combine = IDENTIFIER_HEADING.test(words) ? "largest" : isSummed ? "sum" : "mean";
  const read = (row: Row): Cell => (isBlank(cellAt(row, at)) ? null : parseNumber(cellAt(row, at), mark));
  return { label, type: "number", combine, read };
}

/** Types the user's own columns. A column that fits both decimal marks follows the other columns. */
function ownColumns(sheet: Sheet, taken: number[], notices: string[]): ReadColumn[] {
  const all = candidatesOf(sheet, taken);
  const addresses = all.filter(({ cells }) => cells.filter(isIpAddress).length >= cells.length / 2);
  if (addresses.length > 0) notices.push(`Left out ${quoted(addresses)}, because IP addresses are not kept.`);
  const candidates = all.filter((candidate) => !addresses.includes(candidate));

  const proven = new Set(candidates.flatMap(({ marks }) => (marks.length === 1 ? marks : [])));
  // Spreadsheets separate cells with semicolons in the countries where the comma is the decimal mark.
  const usual: DecimalMark = proven.size === 1 ? [...proven][0]! : sheet.delimiter === ";" ? "," : ".";
  return candidates.map((candidate) => {
    const { cells, marks, label } = candidate;
    if (cells.some((cell) => cell.length > ATTACHMENT_LIMITS.cellLength))
      notices.push(`Cut the texts of ${quoted([candidate])} to ${counted(ATTACHMENT_LIMITS.cellLength, "character")}.`);
    if ([label, ...cells].some((text) => text.includes("\uFFFD")))
      notices.push(`${quoted([candidate])} has garbled letters. To mend them, save the file as CSV UTF-8.`);
    if (marks.length === 0) {
      const words = cells.filter((cell) => fittingMarks([cell]).length === 0);
      if (words.length > 0 && words.length < cells.length / 2)
        notices.push(`${quoted([{ label }])} is read as text, because "${words[0]!.slice(0, 50)}" is not a number.`);
      return textColumn(candidate);
    }
    const unclear = marks.length === 2 && proven.size !== 1 && cells.find((cell) => /[.,]/.test(cell));
    if (unclear) {
      const reading = `Read ${unclear} in ${quoted([candidate])} as ${parseNumber(unclear, usual)}`;
      notices.push(`${reading}. If that is wrong, save the file without thousands separators.`);
    }
    return numberColumn(candidate, marks.length === 1 ? marks[0]! : usual);
  });
}

/** The CTR is not read, because it is worked out again once the rows for each URL have been added up. */
const searchColumns = (sheet: Sheet, metrics: Metrics): ReadColumn[] =>
  (["clicks", "impressions", "position"] as const).flatMap((metric) => {
    const at = metrics[metric];
    return at === undefined ? [] : { ...knownColumn(metric), read: (row: Row) => metricValue(sheet, row, metric, at) };
  });

/** A comma that is not quoted, in a number or a URL, moves all the later values into the wrong columns. */
function checkWidths({ name, headings, rows, delimiter }: Sheet): void {
  const wide =
    headings && rows.find((row) => row.urlColumns.length > 0 && row.cells.slice(headings.length).some(Boolean));
  if (!wide) return;
  const found = `has ${counted(wide.cells.length, "cell")} on line ${wide.line}, but ${counted(headings.length, "heading")}`;
  throw unusable(name, `${found}; put quotes around each value that has ${JSON.stringify(delimiter)} in it`);
}

function repeatNotice(rows: DataRow[], columns: DataColumn[]): string[] {
  const repeats = rows.length - new Set(rows.map(([url]) => url)).size;
  if (repeats === 0) return [];
  const ways = Object.entries({ sum: "added up", mean: "averaged" }).flatMap(([combine, done]) => {
    const combined = columns.filter((column) => column.combine === combine);
    return combined.length > 0 ? ` ${quoted(combined)}: ${done}.` : [];
  });
  return [`Combined ${counted(repeats, "row")} with an earlier row for the same URL.${ways.join("")}`];
}

/** Reads a Search Console export, or any other sheet. */
export function sheetData(sheet: Sheet, site: Site): Dataset {
  const { name, column } = sheet;
  checkEncoding(sheet);
  checkWidths(sheet);
  const notices: string[] = [];
  const [nameless] = sheet.rows.filter((row) => !row.cells[column]);
  const named = { ...sheet, rows: sheet.rows.filter((row) => row.cells[column]) };
  if (nameless) {
    const rows = counted(sheet.rows.length - named.rows.length, "row");
    notices.push(`Left out ${rows} with an empty URL cell, as on line ${nameless.line}.`);
  }
  if ((sheet.headings ?? sheet.rows[0]!.cells).findLastIndex(Boolean) > ATTACHMENT_LIMITS.columns)
    throw new Problem("too-large", `${name} has over ${ATTACHMENT_LIMITS.columns} columns; delete some.`);

  const metrics = searchMetrics(named);
  const columns = [...searchColumns(named, metrics ?? {}), ...ownColumns(named, Object.values(metrics ?? {}), notices)];
  // A bare list of URLs still tells which pages are on it.
  if (columns.length === 0)
    columns.push({ label: `In ${name}`.slice(0, 200), type: "number", combine: "largest", read: () => 1 });
  const rows = named.rows.map((row): DataRow => {
    const url = site.resolve(row.cells[column]!);
    // A cell such as "(not set)" is kept as it is, and is listed among the rows that match no page.
    const key = url ? site.shorten(cleanUrl(url)) : row.cells[column]!.slice(0, 200).toWellFormed();
    return [key, ...columns.map(({ read }) => read(row))];
  });
  return {
    kind: metrics ? "search" : "table",
    name,
    columns: columns.map(({ read: _, ...described }) => described),
    rows,
    notices: [...notices, ...repeatNotice(rows, columns)],
    from: null,
    to: null,
  };
}

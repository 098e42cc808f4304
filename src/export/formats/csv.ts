import type { OtherUrl } from "../../tables/other-urls";
import { type ExportPage, pagesTable } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { listing } from "../listing";
import { type CsvColumn, csvColumnsOf, fieldColumn, writeRowsAsCsv } from "../table-csv";

type Row = ExportPage | OtherUrl;

/** The last response of a URL's redirects. A page's `redirectChain` is not that: it holds the redirects before it. */
const lastHop = (row: Row): Pick<Row, "url" | "status"> => ("reason" in row && row.redirectChain?.at(-1)) || row;

/** What became of a URL. A file has these columns when some of its rows may not be pages. */
const OUTCOME_COLUMNS: CsvColumn<Row>[] = [
  { name: "state", cell: (row) => ("reason" in row ? row.reason : row.state) },
  { name: "kind", cell: (row) => ("reason" in row ? row.kind : "page") },
  fieldColumn("redirectTo"),
  { name: "finalUrl", cell: (row) => lastHop(row).url },
  { name: "finalStatus", cell: (row) => lastHop(row).status || null },
  { name: "problem", cell: (row) => ("reason" in row ? (row.note ?? row.cause) : null) },
  fieldColumn("contentType"),
  fieldColumn("foundOn"),
];

/** The column of one of the user's `--field` selectors. */
const extractedColumn = (name: string, builtIn: CsvColumn<Row>[]): CsvColumn<Row> => ({
  name: builtIn.some((column) => column.name === name) ? `field:${name}` : name,
  cell: (row) =>
    "fields" in row && row.fields && Object.hasOwn(row.fields, name) ? row.fields[name]!.join(" | ") : null,
});

const cameFromList = ({ foundBy, status }: OtherUrl): boolean =>
  foundBy === "list" || foundBy === "start" || (foundBy === "redirect" && status !== null);

export function write(source: ExportSource): AsyncIterable<string> {
  // Whoever crawls a list wants a row for each of its URLs, above all for those that gave no page.
  const isList = source.summary.mode === "list";
  const builtIn: CsvColumn<Row>[] = csvColumnsOf(pagesTable);
  if (isList || source.isNarrowed || source.discover !== "pages") {
    builtIn.splice(pagesTable.csvColumns.indexOf("status") + 1, 0, ...OUTCOME_COLUMNS);
  }
  const extracted = source.fields.map((name) => extractedColumn(name, builtIn));
  const rows = listing(source, extracted.length ? ["data"] : [], isList ? cameFromList : undefined);
  return writeRowsAsCsv([...builtIn, ...extracted, ...(source.attached ?? []).map(fieldColumn)], rows);
}

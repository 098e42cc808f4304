import { extname } from "node:path";
import { type Command, Option } from "commander";
import type { Client } from "../../client/client";
import type { QueryOf } from "../../client/types";
import { clip } from "../../export/escape";
import { TRAFFIC_LISTS } from "../../model/attachments";
import { TABLE_FORMATS, type TableFormat } from "../../model/formats";
import { Problem } from "../../model/problem";
import type { TableDescription, TableRows } from "../../model/schemas/tables";
import { counted, grouped } from "../../model/wording";
import { textOf } from "../../tables/query/cells";
import { formatNames } from "../../tables/query/filter-syntax";
import { tellNotice } from "../completeness";
import { storedExporter, targetsOf, writeTargets } from "../exports";
import { wholeNumber } from "../flags";
import { isFolder } from "../output";
import { withSession } from "../session";
import { isLive, note, print, printJson, tick } from "../terminal";
import { table as aligned } from "../wording";

type Query = QueryOf<"GET /api/crawls/:id/tables/:table">;

interface Flags {
  sort?: string;
  desc?: boolean;
  columns?: string;
  segment?: string;
  limit?: number;
  offset?: number;
  json?: boolean;
  format?: TableFormat;
  output?: string;
  partial?: boolean;
}

const SHOWN_ROWS = 20;
const CELL_WIDTH = 70;
/** A table has up to forty columns, and a terminal has room for few. */
const SHOWN_COLUMNS: Record<string, string> = {
  pages: "url,status,depth,inlinks,indexable,title",
  cases: "rule,severity,url,value",
  migration: "url,verdict,hops,finalUrl,suggestion",
};
/** The columns of `traffic` depend on the attached files, so here the ones to leave out are named. */
const MINOR_COLUMNS: Record<string, string[]> = {
  traffic: [
    ...Object.keys(TRAFFIC_LISTS),
    ..."state finalUrl files ctr lastGooglebotHit botHits redirectHits errorHits".split(" "),
  ],
};

const HELP = `
Examples:
  sitewalk table ID                                the tables and their columns
  sitewalk table ID links broken -o broken.xlsx    every broken link, with its source and anchor
  sitewalk table ID links status=301,302 internal  every condition must hold; a comma means "or"
  sitewalk table ID links 'anchor="read more"'     a value with a space
  sitewalk table ID pages title~shoes url^=/blog/  contains, starts with
  sitewalk table ID pages 'depth>3' '!description' greater than, empty`;

function terminalColumns(table: string, sort: string | undefined): string | undefined {
  const usual = SHOWN_COLUMNS[table];
  return usual && sort ? `${usual},${formatNames([sort])}` : usual;
}

function printTables(tables: TableDescription[]): Promise<void> {
  const rows = tables.map(({ name, total, columns }) => [
    name,
    total === null ? "" : counted(total, "row"),
    columns.map((column) => column.name).join(", "),
  ]);
  return print(...aligned(rows));
}

function rowsOf(client: Client, id: string, table: string, query: Query): Promise<TableRows> {
  const onProgress = (progress: number): void => tick(`Reading the table ${Math.floor(progress * 100)}%`);
  const options = { waitMs: isLive ? 500 : 5000, onProgress };
  return client.awaitJob("GET /api/crawls/:id/tables/:table", { id, table, query }, options);
}

async function printRows({ total, columns, rows }: TableRows): Promise<void> {
  const cells = rows.map((row) => columns.map((name) => textOf(row[name])));
  // A URL stays whole, so that it can be opened.
  const clipped = cells.map((row) => row.map((cell) => (/^https?:\S*$/.test(cell) ? cell : clip(cell, CELL_WIDTH))));
  if (rows.length > 0) await print(...aligned([columns, ...clipped]));
  const all = counted(total, "row");
  note(rows.length < total ? `${grouped(rows.length)} of ${all}; -o FILE writes them all.` : `${all}.`);
}

function formatOfFile(path: string): TableFormat {
  const format = path === "-" ? "csv" : TABLE_FORMATS.find((it) => `.${it}` === extname(path).toLowerCase());
  if (!format) throw new Problem("invalid", `The name ${path} does not end in .csv, .jsonl or .xlsx; add --format.`);
  return format;
}

async function run(
  id: string,
  table: string | undefined,
  filter: string[],
  flags: Flags,
  command: Command,
): Promise<void> {
  const { sort, desc, columns, segment, limit, offset, json, format, output, partial } = flags;
  const query = { where: filter.join(" "), sort, order: desc ? "desc" : "asc", columns, segment } as const;
  if (desc && !sort) throw new Problem("invalid", "--desc needs --sort COLUMN.");
  if (format || output) {
    if (limit !== undefined || offset !== undefined || json)
      throw new Problem("invalid", "A file gets every row, so it takes no --limit, --offset or --json.");
    if (output && isFolder(output)) throw new Problem("invalid", `${output} is a folder; name the file to write.`);
    const chosen = format ?? formatOfFile(output!);
    if (!table && chosen !== "xlsx")
      throw new Problem("invalid", `Name the table to write as ${chosen}, such as links.`);
    const targets = targetsOf({ format: [chosen], output: [output ?? "-"], partial })!;
    return withSession(command, {}, ({ client }) =>
      writeTargets(targets, storedExporter(client, id, undefined, { ...query, table })),
    );
  }
  await withSession(command, {}, async ({ client }) => {
    if (!table) {
      const list = await client.call("GET /api/crawls/:id/tables", { id });
      return json ? printJson(list) : printTables(list.tables);
    }
    const shown = columns ?? (json ? undefined : terminalColumns(table, sort));
    const found = await rowsOf(client, id, table, { ...query, columns: shown, offset, limit: limit ?? SHOWN_ROWS });
    const major = found.columns.filter((name) => columns || name === sort || !MINOR_COLUMNS[table]?.includes(name));
    await (json ? printJson(found) : printRows({ ...found, columns: major }));
    if (found.notice) tellNotice(found.notice);
  });
}

export function table(program: Command): void {
  program
    .command("table")
    .description("Filter, sort and export a crawl's pages, links, images, redirects or cases")
    .argument("<id>", "The crawl")
    .argument("[table]", "pages, other-urls, urls, links, images, redirects, cases, traffic or migration")
    .argument("[filter...]", "Conditions, such as status=404")
    .option("--sort <COLUMN>", "Sort by this column")
    .option("--desc", "Put the greatest first")
    .option("--columns <A,B>", "The columns, in this order")
    .option("--segment <NAME>", "Only the rows of the pages in this segment of the crawl's project")
    .option("--limit <N>", `Most rows to show (default: ${SHOWN_ROWS})`, wholeNumber("--limit", 0, 1000))
    .option("--offset <N>", "Rows to skip", wholeNumber("--offset", 0, Number.MAX_SAFE_INTEGER))
    .option("--json", "Print JSON")
    .option("-o, --output <FILE>", "Write every row to a .csv, .jsonl or .xlsx file")
    .addOption(new Option("-f, --format <FORMAT>", "Write every row; alone, to stdout").choices(TABLE_FORMATS))
    .option("--partial", "Accept a crawl that broke off or met a cap: replace a file with it, and exit with 0")
    .addHelpText("after", HELP)
    .action(run);
}

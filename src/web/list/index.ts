import { getEncoding } from "encoding-sniffer/sniffer";
import { LIMITS } from "../../model/limits";
import { Problem } from "../../model/problem";
import { counted, grouped } from "../../model/wording";
import { typedUrl } from "../url";
import { isUrlLike, type Row, readTable, type Table } from "./table";

export interface UrlList {
  /** Absolute URLs without repeats, in the file's order. */
  urls: string[];
  unusable: { line: number; text: string }[];
  /** Sentences about URLs that were skipped for another reason, such as being in a second column. */
  notices: string[];
}

/** A file with more lines is refused before it is parsed. This leaves room for repeats and comments. */
const MOST_LINES = 3 * LIMITS.listUrls;

const tooLong = (): Problem =>
  new Problem("too-large", `The list is too long: it may have ${grouped(LIMITS.listUrls)} URLs. Split it.`);

function urlOf(cell: string): string | null {
  // U+FFFD stands for a byte that was not UTF-8, so the URL is no longer the one that was saved.
  if (!isUrlLike(cell) || /[\n\uFFFD]/.test(cell)) return null;
  try {
    const { href } = typedUrl(cell.replace(/\s#.*/, ""));
    return href.length <= LIMITS.urlLength ? href : null;
  } catch {
    return null;
  }
}

/** The cells of a row that should be URLs. */
function wantedCells({ cells, spaced }: Row, { header, column, delimiter }: Table): string[] {
  const filled = cells.filter(Boolean);
  if (!header) {
    const words = filled.flatMap((cell) => cell.split(/\s+/)).map((word) => word.replace(/[,;]$/, ""));
    if (words.length > 1 && words.every(isUrlLike)) return words;
  }
  // Cells beyond the header's come from a comma in a URL that was not quoted.
  const surplus = header && !spaced ? cells.findLastIndex(Boolean) + 1 - header.cells.length : 0;
  const parts = cells.slice(column, column + 1 + Math.max(surplus, 0));
  return [parts.slice(1).some((part) => /\s/.test(part)) ? parts[0]! : parts.join(delimiter)];
}

/** Names the other columns that hold URLs which are not in the list. */
function otherColumns({ rows, header, column }: Table, urls: Set<string>): string[] {
  const missed = new Map<number, Set<string>>();
  for (const { cells } of rows) {
    cells.forEach((cell, at) => {
      // A name such as Shop.com looks like a URL too, so only a cell with a slash counts.
      const url = at !== column && cell.includes("/") && !urls.has(cell) && urlOf(cell);
      if (url && !urls.has(url)) missed.set(at, (missed.get(at) ?? new Set<string>()).add(url));
    });
  }
  if (!missed.size) return [];
  const nameOf = (at: number): string => `column ${header?.cells[at] ? `"${header.cells[at].slice(0, 50)}"` : at + 1}`;
  const others = [...missed].slice(0, 5).map(([at, { size }]) => `${counted(size, "more URL")} in ${nameOf(at)}`);
  return [
    `Read ${nameOf(column)} of the list, and left out ${others.join(", ")}. To crawl those, move them to the same column.`,
  ];
}

const titleNotices = ({ titles }: Table): string[] =>
  titles
    .slice(0, 3)
    .map(({ line, cells }) => `Took line ${line} of the list for a title: ${cells.join("").slice(0, 100)}`);

/** Refuses formats that hold URLs but would be misread as lines of text. */
function refuseOtherFormats(text: string): void {
  const refuse = (what: string): never => {
    throw new Problem("unsupported", `The list is ${what}.`);
  };
  if (text.includes("\0")) refuse("a binary file, such as an Excel workbook; save it as CSV UTF-8");
  if (text.startsWith("{\\rtf")) refuse("rich text; save it as plain text");
  if (/^\s*<(\?xml|!doctype|html|urlset|sitemapindex)/i.test(text))
    refuse("XML or HTML; give text or CSV, or crawl a sitemap by its address");
}

/** Turns a JSON array of strings into one string on each line. Any other text is returned unchanged. */
function withoutJson(text: string): string {
  if (!/^\s*\[\s*"/.test(text)) return text;
  try {
    return (JSON.parse(text) as unknown[]).join("\n");
  } catch {
    return text;
  }
}

/** Reads a list of URLs as people save one: plain text, or a table from a spreadsheet or Search Console. */
export function readUrlList(bytes: Uint8Array): UrlList {
  if (bytes.length > 4 * LIMITS.requestBytes) {
    throw new Problem("too-large", `The list is larger than ${(4 * LIMITS.requestBytes) / 1024 / 1024} MB; split it.`);
  }
  const text = withoutJson(new TextDecoder(getEncoding(bytes, { defaultEncoding: "utf-8" })).decode(bytes));
  refuseOtherFormats(text);
  if (text.split(/[\r\n]+/, MOST_LINES + 1).length > MOST_LINES) throw tooLong();
  const table = readTable(text);
  const urls = new Set<string>();
  const unusable: UrlList["unusable"] = [];
  for (const row of table.rows) {
    const found = wantedCells(row, table).map(urlOf);
    for (const url of found) if (url) urls.add(url);
    if (found.includes(null)) unusable.push({ line: row.line, text: row.cells.join(table.delimiter).slice(0, 200) });
    if (urls.size > LIMITS.listUrls) throw tooLong();
  }
  if (urls.size) return { urls: [...urls], unusable, notices: [...titleNotices(table), ...otherColumns(table, urls)] };
  const [first] = unusable;
  if (!first) throw new Problem("invalid", "The list has no URLs.");
  const hint = text.includes("\uFFFD") ? "save it as UTF-8" : "each needs its host, as in example.com/page";
  throw new Problem(
    "invalid",
    `The list has no usable URL (line ${first.line} is ${JSON.stringify(first.text)}); ${hint}.`,
  );
}

export interface FormatInfo {
  /** Without the dot. */
  extension: string;
  contentType: string;
  description: string;
  fileName: string;
  /** What a crawl must have kept: its pages' text, word counts, or a scan's entries. */
  needs?: "text" | "counts" | "entries";
  /** It is written from a stored crawl's tables: from the one of this name, or from all of them. */
  table?: string | true;
}

const format = (
  fileName: string,
  contentType: string,
  description: string,
  needs?: FormatInfo["needs"],
): FormatInfo => ({
  extension: fileName.slice(fileName.lastIndexOf(".") + 1),
  contentType,
  description,
  fileName,
  needs,
});

const TEXT = "text/plain; charset=utf-8";
const XLIFF = "application/xliff+xml; charset=utf-8";
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const CSV = "text/csv; charset=utf-8";

/**
 * Every export format. `export/formats/NAME.ts` writes it, unless it has a `table`. Where several formats share an extension, a file name with
 * that extension means the first of them.
 */
export const FORMATS = {
  json: format("crawl.json", "application/json; charset=utf-8", "The whole crawl: pages, other URLs and the audit"),
  jsonl: format("pages.jsonl", "application/x-ndjson; charset=utf-8", "A page a line, as JSON"),
  csv: format("pages.csv", CSV, "A page a row, for a spreadsheet"),
  txt: format("urls.txt", TEXT, "A URL a line"),
  sitemap: format("sitemap.xml", "application/xml; charset=utf-8", "An XML sitemap with priorities"),
  svg: format("tree.svg", "image/svg+xml; charset=utf-8", "The site as a tree, by path"),
  markdown: format("site.md", "text/markdown; charset=utf-8", "Every page's main content in one markdown file", "text"),
  "markdown-zip": format("markdown.zip", "application/zip", "A markdown file a page, with front matter", "text"),
  text: format("site.txt", TEXT, "Every page's main content as plain text", "text"),
  llms: format("llms.txt", TEXT, "An index of the site for language models"),
  "llms-full": format("llms-full.txt", TEXT, "The site's content for language models, by priority", "text"),
  chunks: format(
    "chunks.jsonl",
    "application/x-ndjson; charset=utf-8",
    "The content in cited chunks, a line of JSON each",
    "text",
  ),
  html: format("report.html", "text/html; charset=utf-8", "The audit as one self-contained page"),
  pdf: format("report.pdf", "application/pdf", "The audit, printed"),
  "findings-csv": format("findings.csv", CSV, "Each finding and URL a row"),
  "links-csv": { ...format("links.csv", CSV, "Each link a row, with its source, anchor and status"), table: "links" },
  "images-csv": { ...format("images.csv", CSV, "Each image a row, with its page and alt text"), table: "images" },
  "redirects-csv": { ...format("redirects.csv", CSV, "Each redirect a row, with where it ends"), table: "redirects" },
  "items-csv": { ...format("items.csv", CSV, "Each item a row, with its extracted fields"), table: "items" },
  xlsx: { ...format("tables.xlsx", XLSX, "An Excel workbook with a sheet for each table"), table: true },
  bundle: format(
    "bundle.jsonl.gz",
    "application/gzip",
    "Each page's URL, title and text in one file, to import",
    "text",
  ),
  "words-csv": format("words.csv", CSV, "Word counts of the site, each path and each page", "counts"),
  xliff: format("entries.xlf", XLIFF, "A scan's entries as XLIFF 1.2", "entries"),
  "xliff-new": format("new-entries.xlf", XLIFF, "A scan's new entries as XLIFF 1.2", "entries"),
  xliff2: format("entries-2.0.xlf", XLIFF, "A scan's entries as XLIFF 2.0", "entries"),
  "xliff2-new": format("new-entries-2.0.xlf", XLIFF, "A scan's new entries as XLIFF 2.0", "entries"),
} satisfies Record<string, FormatInfo>;

export type Format = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as [Format, ...Format[]];

/** The formats in which any one table can be written. */
export const TABLE_FORMATS = ["csv", "jsonl", "xlsx"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** Whether a crawl with this `words` option can be written in a format. */
export function hasFormat(name: Format, words?: "discovery" | "scan"): boolean {
  const { needs } = FORMATS[name];
  return !needs || { text: words !== "discovery", counts: words !== undefined, entries: words === "scan" }[needs];
}

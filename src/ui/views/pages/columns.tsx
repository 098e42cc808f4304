import type { ComponentChildren } from "preact";
import type { ListQuery } from "../../../model/api";
import type { ExportPage } from "../../../model/export";
import { grouped } from "../../../model/wording";
import { isPageRow, type Row, standingOf, statusTone } from "../../core/url-states";
import { shortUrl } from "../../core/wording";
import { Badge, Dot } from "../../parts/marks";

export type Sort = ListQuery["sort"];

export interface Column {
  name: Sort | "standing";
  label: string;
  /** Its first click sorts the largest to the top. */
  isFalling?: boolean;
  /** It is worked out when the crawl ends. */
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

/** The URL's own cell is a link, which the table makes. */
export const COLUMNS: Column[] = [
  { name: "url", label: "URL", cell: (row, site) => shortUrl(row.url, site) },
  { name: "title", label: "Title", cell: describe },
  { name: "standing", label: "Indexing", cell: standing },
  { name: "status", label: "Status", isFalling: true, cell: status },
  { name: "depth", label: "Depth", isRank: true, cell: ofPage((page) => page.depth ?? "–") },
  { name: "inlinks", label: "Links in", isFalling: true, isRank: true, cell: ofPage((page) => grouped(page.inlinks)) },
  { name: "wordCount", label: "Words", isFalling: true, cell: ofPage((page) => grouped(page.wordCount)) },
  {
    name: "pageRank",
    label: "PageRank",
    isFalling: true,
    isRank: true,
    cell: ofPage((page) => page.pageRank.toFixed(2)),
  },
  {
    name: "priority",
    label: "Priority",
    isFalling: true,
    isRank: true,
    cell: ofPage((page) => page.priority.toFixed(1)),
  },
];

import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import type { Tone } from "../parts/marks";

export type Row = ExportPage | OtherUrl;

export const isPageRow = (row: Row): row is ExportPage => "state" in row;

export const STATE_NAMES: Record<OtherUrl["reason"], string> = {
  page: "Page",
  "needs-javascript": "Needs JavaScript",
  checked: "Checked",
  file: "File",
  redirect: "Redirect",
  alias: "Second spelling",
  error: "Error",
  failed: "No answer",
  throttled: "Throttled",
  challenged: "Bot wall",
  queued: "Still queued",
  "max-pages": "Past the page limit",
  "max-depth": "Past the depth limit",
  "max-hosts": "Past the host limit",
  "max-host-pages": "Past a host's limit",
  "max-redirects": "Too many redirects",
  robots: "Closed by robots.txt",
  excluded: "Excluded",
  "outside-directory": "Outside the directory",
  external: "On another host",
  "not-followed": "Not followed",
  "not-checked": "Not checked",
  trap: "In a trap",
  action: "Would act on the site",
  private: "Private address",
  frozen: "Not in the frozen list",
  "host-down": "Host stopped answering",
  noindex: "Noindex",
  duplicate: "Duplicate",
};

/** The one thing to know about whether a URL can be in a search index. */
export function standingOf(row: Row): [label: string, tone: Tone] {
  if (!isPageRow(row)) {
    const isBroken = row.reason === "error" || row.reason === "failed";
    return [STATE_NAMES[row.reason], isBroken ? "high" : row.reason === "redirect" ? "low" : "info"];
  }
  if (row.noindex) return ["Noindex", "medium"];
  if (!row.indexable) return ["Canonicalised", "low"];
  if (row.isDuplicate) return ["Duplicate", "medium"];
  if (row.state !== "page") return [STATE_NAMES[row.state], "info"];
  return row.orphan ? [row.orphan === "near" ? "Nearly an orphan" : "Orphan", "medium"] : ["Indexable", "good"];
}

export const statusTone = (status: number): Tone =>
  (["info", "info", "good", "low", "high", "critical"] as const)[Math.floor(status / 100)] ?? "info";

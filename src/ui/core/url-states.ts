import { STATE_WORDING } from "../../model/url-wording";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import type { Tone } from "../parts/marks";

export type Row = ExportPage | OtherUrl;

export const isPageRow = (row: Row): row is ExportPage => "state" in row;

export const STATE_NAMES = Object.fromEntries(
  Object.entries(STATE_WORDING).map(([state, { label }]) => [state, label]),
) as Record<OtherUrl["reason"], string>;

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

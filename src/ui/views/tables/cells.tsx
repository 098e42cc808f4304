import type { ComponentChildren } from "preact";
import { capitalised } from "../../../export/report/names";
import type { CrawlStatus } from "../../../model/api";
import type { Severity } from "../../../model/audit";
import type { ColumnDescription } from "../../../model/schemas/tables";
import { textOf } from "../../../tables/query/cells";
import { STATE_NAMES, statusTone } from "../../core/url-states";
import { withPaths } from "../../core/wording";
import { crawlHref, siteOf, UrlLink } from "../../parts/links";
import { Badge, SeverityBadge } from "../../parts/marks";

const numbers = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 3 });

/** One of a column's fixed values, as people read it. */
export const valueName = (column: string, value: string): string =>
  (column === "state" && STATE_NAMES[value as keyof typeof STATE_NAMES]) ||
  (column === "element" ? value : capitalised(value.includes(" ") ? value : value.toLowerCase().replace(/[-_]/g, " ")));

export const statusCell = (status: unknown): ComponentChildren =>
  typeof status !== "number" || status === 200 ? (
    (status as number | null)
  ) : (
    <Badge tone={statusTone(status)}>{status}</Badge>
  );

/** Shows any value of a table. */
export function cellOf(
  crawl: CrawlStatus,
  { name, type, values }: Pick<ColumnDescription, "name" | "type" | "values">,
  value: unknown,
): ComponentChildren {
  if (value === null || value === undefined || value === "") return null;
  if (name === "status" || name === "finalStatus") return statusCell(value);
  if (name === "severity" && values) return <SeverityBadge of={value as Severity} />;
  if (name === "rule")
    return <a href={crawlHref(crawl.id, "findings", { rule: value as string })}>{value as string}</a>;
  if (typeof value === "boolean") return value ? "Yes" : <span class="soft">No</span>;
  if (name === "ctr") return `${((value as number) * 100).toFixed(1)}%`;
  if (typeof value === "number") return name === "pageRank" ? value.toFixed(2) : numbers.format(value);
  if (type === "url") return <UrlLink crawl={crawl} url={value as string} />;
  const text = values ? valueName(name, textOf(value)) : textOf(value);
  return text && <span title={text.slice(0, 1000)}>{withPaths(text.slice(0, 300), siteOf(crawl))}</span>;
}

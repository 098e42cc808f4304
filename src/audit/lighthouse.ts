import type { PageSpeedMeasures, Waste } from "../model/checks";

/** A row, a table or a node: Lighthouse nests them all under `items`. */
interface Item {
  type?: string;
  items?: Item[];
  url?: unknown;
  wastedMs?: number;
  wastedBytes?: number;
  node?: Item;
  selector?: string;
  label?: string;
  duration?: number;
  phase?: string;
  timing?: number;
}

interface LighthouseAudit {
  scoreDisplayMode?: string;
  numericValue?: number;
  details?: Item;
}

export interface LighthouseResult {
  audits?: Record<string, LighthouseAudit | undefined>;
  categories?: { performance?: { score?: number | null } };
  runtimeError?: { code?: string; message?: string };
}

const rowsOf = (item?: Item): Item[] =>
  Array.isArray(item?.items) ? item.items.flatMap((child) => [child, ...rowsOf(child)]) : [];

/** The files listed by the first of the named audits that the result has. Returns null if it has none of them. */
function wasteOf({ audits }: LighthouseResult, ...names: string[]): Waste[] | null {
  const audit = names.map((name) => audits?.[name]).find((found) => found && found.scoreDisplayMode !== "error");
  if (!audit) return null;
  return rowsOf(audit.details)
    .filter((row) => typeof row.url === "string")
    .slice(0, 10)
    .map(({ url, wastedMs, wastedBytes }) => ({
      url: String(url).slice(0, 500),
      ...(wastedMs && { ms: Math.round(wastedMs) }),
      ...(wastedBytes && { bytes: Math.round(wastedBytes) }),
    }));
}

function lcpOf({ audits }: LighthouseResult): PageSpeedMeasures["lcp"] {
  const ms = audits?.["largest-contentful-paint"]?.numericValue;
  if (typeof ms !== "number") return null;
  const now = rowsOf(audits?.["lcp-breakdown-insight"]?.details);
  const before = rowsOf(audits?.["largest-contentful-paint-element"]?.details);
  const phases = (now.length > 0 ? now : before).flatMap((row) => {
    const name = row.label ?? row.phase;
    const time = row.duration ?? row.timing;
    return name && time !== undefined ? [{ name, ms: Math.round(time) }] : [];
  });
  const element = [...now, ...before].map((row) => (row.node ?? row).selector).find(Boolean);
  return { ms: Math.round(ms), element: element?.slice(0, 200) ?? null, phases };
}

/**
 * Reads a result of Lighthouse 12 or 13. Version 13 renamed most of these audits, so each is tried under both names.
 */
export function mineLighthouse(result: LighthouseResult): PageSpeedMeasures {
  const score = result.categories?.performance?.score;
  return {
    score: typeof score === "number" ? Math.round(score * 100) : null,
    lcp: lcpOf(result),
    renderBlocking: wasteOf(result, "render-blocking-insight", "render-blocking-resources"),
    unusedJavascript: wasteOf(result, "unused-javascript"),
    fontDisplay: wasteOf(result, "font-display-insight", "font-display"),
    shortCache: wasteOf(result, "cache-insight", "uses-long-cache-ttl"),
  };
}

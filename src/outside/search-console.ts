// Search Console translates the headings of its exports, and leaves out the metrics that were switched off.
import type { Row } from "../web/list/table";
import { isBlank, parseCount, parseSmall } from "./numbers";
import { type Sheet, unusable } from "./sheet";

export type Metric = "clicks" | "impressions" | "ctr" | "position";

/** The column of each metric that a sheet has. */
export type Metrics = Partial<Record<Metric, number>>;

/** A comparison of two periods puts each period's name before or after the metric's: "Last 28 days Clicks". */
const heading = (names: string): RegExp => new RegExp(`^(${names})(?![\\p{L}-])|(?<![\\p{L}-])(${names})$`, "iu");

const HEADINGS: Record<Metric, RegExp> = {
  clicks: heading("clicks|klicks?|clics?|cliques|klikken|kliknięcia|tıklamalar|клики|クリック数|클릭수|点击次数"),
  impressions: heading(
    "impressions|impressionen|impresiones|impressioni|impressões|vertoningen|wyświetlenia|gösterimler|показы|表示回数|노출수?|展示(次数)?",
  ),
  ctr: heading("ctr|(平均)?点击率|클릭률"),
  position: heading(
    "position|posición|posizione|posição|positie|pozycja|konum|позиция|掲載順位|게재 ?순위|(平均)?排名",
  ),
};
const METRICS = Object.keys(HEADINGS) as Metric[];

/** Whether a row's CTR is its clicks over its impressions, as far as rounding allows. */
function addsUp({ cells }: Row, at: Required<Metrics>): boolean {
  const rate = parseCount(cells[at.clicks] ?? "") / parseCount(cells[at.impressions] ?? "");
  return Math.abs(rate - parseSmall(cells[at.ctr] ?? "")) <= 0.006;
}

/**
 * Recognises an export in any language by its numbers. The URL is followed by clicks, impressions, CTR and position,
 * and a comparison has each of them twice.
 */
function byLayout({ rows, column, headings }: Sheet): Metrics | null {
  const width = (headings ?? rows[0]!.cells).findLastIndex(Boolean) - column;
  if (width !== 4 && width !== 8) return null;
  const [first, step] = [column + 1, width / 4];
  const at = { clicks: first, impressions: first + step, ctr: first + 2 * step, position: first + 3 * step };
  const shown = rows.filter(({ cells }) => parseCount(cells[at.impressions] ?? "") > 0);
  return shown.length > 0 && shown.filter((row) => addsUp(row, at)).length >= 0.9 * shown.length ? at : null;
}

function byHeadings({ headings, column }: Sheet): Metrics | null {
  const titles = (headings ?? []).map((title, at) => (at === column ? "" : title.normalize().replaceAll("_", " ")));
  const found: Metrics = {};
  for (const metric of METRICS) {
    const at = titles.findIndex((title) => HEADINGS[metric].test(title));
    if (at >= 0) found[metric] = at;
  }
  const counts = [found.clicks, found.impressions].filter((at) => at !== undefined).length;
  // A table of ads or of newsletters has a column "Clicks" too, among others that Search Console does not have.
  const hasOnlyMetrics = titles.every((title) => !title || METRICS.some((metric) => HEADINGS[metric].test(title)));
  return counts === 2 || (counts === 1 && hasOnlyMetrics) ? found : null;
}

/** Where a sheet has Search Console's metrics, or null if it is another kind of table. */
export const searchMetrics = (sheet: Sheet): Metrics | null => byHeadings(sheet) ?? byLayout(sheet);

/** One value of a metric. A cell that is no such number stops the reading, since the totals would be wrong without it. */
export function metricValue(sheet: Sheet, row: Row, metric: Metric, column: number): number | null {
  const cell = row.written[column]?.trim() ?? "";
  if (isBlank(cell)) return null;
  const value = metric === "position" ? parseSmall(cell) : parseCount(cell);
  // A page that was not shown has the position 0. A spreadsheet writes a date as a number above 10,000.
  if (metric !== "position" ? value >= 0 : value >= 0 && value < 10_000)
    return metric === "position" ? value || null : value;
  const found = `has ${JSON.stringify(cell.slice(0, 50))} as the ${metric} on line ${row.line}`;
  const advice = "A spreadsheet may have changed it, as by making a date of 8.4; attach the file as it was downloaded";
  throw unusable(
    sheet.name,
    `${found}, which is not ${metric === "position" ? "a position" : "a whole number"}. ${advice}`,
  );
}

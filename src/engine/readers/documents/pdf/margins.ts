// Running headers, footers and page numbers.
import { type Line, onOneBaseline, type PdfPage, runsOf } from "./lines";

/** The share of a page's height, at its top and at its bottom, in which they are looked for. */
const MARGIN = 0.16;
const MOST_ROWS = 4;
const PAGE_NUMBER = /^[-–— ]*(page )?(\d{1,4}|[ivx]{1,6})( ?(\/|of) ?\d+)?[-–— ]*$/i;

/** The lines on one baseline in a margin. */
interface Row {
  page: PdfPage;
  lines: Line[];
  /** Its distance from the top edge, or from the bottom one as a negative number. */
  place: number;
  /** Two rows with a key in common are the same header. */
  keys: string[];
}

/** A row's text, and for each number in it the difference from the page's own. That is constant for a page number. */
function keysOf(lines: Line[], page: number): string[] {
  const text = lines.map((line) => line.text).join(" ");
  return [text, ...[...text.matchAll(/(?<![\d.,])\d{1,4}(?![.,]?\d)/g)].map(([number]) => `+${Number(number) - page}`)];
}

/** The outermost rows at one edge, as far as a gap sets them apart from the page's text. */
function rowsAt(edge: "top" | "bottom", page: PdfPage): Row[] {
  const distance = ({ y }: Line): number => (edge === "top" ? y : page.height - y);
  const sorted = page.lines.toSorted((a, b) => distance(a) - distance(b));
  const rows = runsOf(sorted, (line, run) => !onOneBaseline(line, run[0]!));
  const last = rows.findLastIndex(([line], at) => {
    if (at >= MOST_ROWS || distance(line!) > MARGIN * page.height) return false;
    const next = rows[at + 1]?.[0];
    return !next || distance(next) - distance(line!) > 1.6 * line!.size;
  });
  return rows.slice(0, last + 1).map((lines) => ({
    page,
    lines: lines.sort((a, b) => a.x - b.x),
    place: distance(lines[0]!) * (edge === "top" ? 1 : -1),
    keys: [...new Set(keysOf(lines, page.number))],
  }));
}

/** The running ones among the rows that stand at one height. */
function runningAmong(rows: Row[], pageCount: number, bodySize: number): Row[] {
  const counts = new Map<string, number>();
  for (const key of rows.flatMap(({ keys }) => keys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const repeats = ({ keys }: Row): number => Math.max(...keys.map((key) => counts.get(key)!));
  const isLarge = ({ lines }: Row): boolean => lines.some(({ size }) => size > 1.15 * bodySize);
  // "Chapter 2" and a slide's title stand at one height too, so large type must have the same text on most pages.
  const repeated = rows.filter((row) =>
    isLarge(row) ? counts.get(row.keys[0]!)! > Math.max(2, pageCount / 2) : repeats(row) > 1,
  );
  if (repeated.length <= rows.length / 2 || repeated.length < Math.min(10, pageCount / 3)) return [];
  // A chapter of one page has a header that no other page shares.
  return rows.filter((row) => !isLarge(row) || repeated.includes(row));
}

/** Takes the running headers, the footers and the page numbers out of the pages. */
export function dropMargins(pages: PdfPage[], bodySize: number): void {
  const edges = pages.flatMap((page) => [rowsAt("top", page), rowsAt("bottom", page)]);
  const rows = edges.flat().sort((a, b) => a.place - b.place);
  const numbers = edges.flatMap(([outer]) =>
    outer?.lines.length === 1 && PAGE_NUMBER.test(outer.lines[0]!.text) && outer.lines[0]!.size < 1.3 * bodySize
      ? [outer]
      : [],
  );
  const running = runsOf(rows, (row, run) => row.place - run[0]!.place > 2).flatMap((level) =>
    runningAmong(level, pages.length, bodySize),
  );
  const dropped = new Set([...numbers, ...running].flatMap(({ lines }) => lines));
  for (const page of pages) page.lines = page.lines.filter((line) => !dropped.has(line));
}

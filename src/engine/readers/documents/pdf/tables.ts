// A table is found by the order of its lines: they go down within a cell, right to the next cell, and left to a new row.
import type { Line } from "./lines";

/** A cell is its lines, and an empty one has none. */
export type Table = Line[][][];

interface Row {
  cells: Line[][];
  /** The indexes of its first line, and of the line after its last. */
  first: number;
  end: number;
}

const MOST_CELL_LINES = 25;
/** Dots that lead to a page number or a price. */
export const LEADER = /(?: ?[.·…]){5,} ?/;

const leftOf = (cell: Line[]): number => Math.min(...cell.map(({ x }) => x));
const rightOf = (cell: Line[]): number => Math.max(...cell.map(({ right }) => right));
const bottomOf = ({ cells }: Row): number => Math.max(...cells.map((cell) => cell.at(-1)!.y));
const topOf = ({ cells }: Row): number => Math.min(...cells.map((cell) => cell[0]!.y));

const isBeside = (cell: Line[], line: Line): boolean =>
  line.x > rightOf(cell) + 0.3 * line.size && line.y < cell.at(-1)!.y + 0.9 * line.size;

const isBelow = (above: Line, line: Line, most: number): boolean =>
  line.y > above.y && line.y - above.y < most * line.size && line.x < above.right && above.x < line.right;

/** The row whose second cell starts at `second`. Its first cell reaches back no further than `least`. */
function rowAt(lines: Line[], second: number, least: number): Row {
  const cells = [[lines[second - 1]!], [lines[second]!]];
  let end = second + 1;
  for (; end < lines.length && cells.at(-1)!.length <= MOST_CELL_LINES; end++) {
    const [line, cell] = [lines[end]!, cells.at(-1)!];
    if (isBeside(cell, line)) cells.push([line]);
    else if (line.x > rightOf(cells.at(-2)!) && isBelow(cell.at(-1)!, line, 2.6)) cell.push(line);
    else break;
  }
  let first = second - 1;
  const top = Math.min(...cells.slice(1).map((cell) => cell[0]!.y));
  for (; first > least && cells[0]!.length <= MOST_CELL_LINES; first--) {
    const [above, line] = [lines[first - 1]!, lines[first]!];
    // Where cells are centred, the first starts as far above the others as it ends below them.
    const overhang = Math.max(0, lines[second - 1]!.y - cells[1]!.at(-1)!.y);
    const isInRow = above.y > top - overhang - 0.5 * line.size && above.right < lines[second]!.x;
    if (!isInRow || !isBelow(above, line, 2.6)) break;
    cells[0]!.unshift(above);
  }
  return { cells, first, end };
}

function rowsOf(lines: Line[]): Row[] {
  const rows: Row[] = [];
  for (let at = 1; at < lines.length; at++) {
    if (!isBeside([lines[at - 1]!], lines[at]!)) continue;
    const row = rowAt(lines, at, rows.at(-1)?.end ?? 0);
    // Two columns of prose are no row.
    if (row.cells.some((cell) => cell.length > MOST_CELL_LINES || cell.some(({ text }) => LEADER.test(text)))) continue;
    rows.push(row);
    at = row.end;
  }
  return rows;
}

type Column = [left: number, right: number];

const overlap = ([left, right]: Column, cell: Line[]): number =>
  Math.min(right, rightOf(cell)) - Math.max(left, leftOf(cell));

/** The fullest rows come first, so that a cell which spans two columns does not make them one. */
function columnsOf(rows: Line[][][]): Column[] {
  const columns: Column[] = [];
  for (const cells of rows.toSorted((a, b) => b.length - a.length)) {
    for (const cell of cells) {
      const [column, other] = columns.filter((one) => overlap(one, cell) > 0);
      if (!column) columns.push([leftOf(cell), rightOf(cell)]);
      else if (!other) column.splice(0, 2, Math.min(column[0], leftOf(cell)), Math.max(column[1], rightOf(cell)));
    }
  }
  return columns.sort((a, b) => a[0] - b[0]);
}

/** The rows as a grid, or null if their cells do not line up. */
function gridOf(rows: Line[][][]): Table | null {
  const columns = columnsOf(rows);
  let misfits = 0;
  const grid = rows.map((cells) => {
    const row = columns.map((): Line[] => []);
    for (const cell of cells) {
      const [own, other] = columns.flatMap((column, at) => (overlap(column, cell) > 0 ? [row[at]!] : []));
      if (other || own?.length) misfits++;
      (own ?? row[0]!).push(...cell);
    }
    return row;
  });
  const isLinedUp =
    misfits <= rows.flat().length / 5 && columns.length <= 2 * Math.max(...rows.map((row) => row.length));
  return isLinedUp && columns.length > 1 ? grid : null;
}

/** Whether `row` belongs to the table of `above`. Rows that fill only their first cell may lie between them. */
function follows(above: Row, row: Row, lines: Line[]): boolean {
  const between = lines.slice(above.end, row.first);
  const { size } = row.cells[0]![0]!;
  const heights = [bottomOf(above), ...between.map(({ y }) => y), topOf(row)];
  return (
    // A line of justified prose may have one wide gap.
    !(row.cells.length < above.cells.length && rightOf(row.cells[0]!) > rightOf(above.cells.at(-1)!)) &&
    between.length <= 3 &&
    between.every(
      (line) =>
        line.right < Math.min(leftOf(above.cells[1]!), leftOf(row.cells[1]!)) && Math.abs(line.size - size) < 0.5,
    ) &&
    heights.every((y, at) => at === 0 || (y > heights[at - 1]! && y - heights[at - 1]! < 3.5 * size))
  );
}

/** A page's lines, with a table in the place of those that make one. */
export function withTables(lines: Line[]): (Line | Table)[] {
  const parts: (Line | Table)[] = [];
  const rows = rowsOf(lines);
  let done = 0;
  for (let from = 0, to = 1; from < rows.length; from = to++) {
    const cells = [rows[from]!.cells];
    for (; to < rows.length && follows(rows[to - 1]!, rows[to]!, lines); to++)
      cells.push(...lines.slice(rows[to - 1]!.end, rows[to]!.first).map((line) => [[line]]), rows[to]!.cells);
    const own = lines.slice(rows[from]!.first, rows[to - 1]!.end);
    const isCode = own.every(({ isMono }) => isMono);
    const grid = to - from > 1 && !isCode && gridOf(cells);
    if (!grid) continue;
    parts.push(...lines.slice(done, rows[from]!.first), grid);
    done = rows[to - 1]!.end;
  }
  return [...parts, ...lines.slice(done)];
}

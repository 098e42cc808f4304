// A PDF has no paragraphs, only pieces of text with their places. Here the pieces of a page become lines.
import type { Role } from "./tags";

/** Text in one font. Places are in points from the page's top left corner, and `y` is the baseline. */
export interface Piece {
  text: string;
  x: number;
  right: number;
  y: number;
  size: number;
  font: string;
  isMono: boolean;
  href?: string;
  role?: Role;
}

/** Text on one baseline, up to a wide gap. Its `size` and `font` are those of most of its characters. */
export interface Line extends Omit<Piece, "href"> {
  page: number;
  /** Its parts, where it has code or a link among its text. */
  spans?: Span[];
  /** It has no other font than `font`. */
  isUniform: boolean;
}

export type Span = Pick<Piece, "text" | "isMono" | "href">;

export interface PdfPage {
  number: number;
  height: number;
  /** In the order in which the file draws them, which is nearly always the order of reading. */
  lines: Line[];
}

/** Word draws its bullets with characters from the private use area. */
export const BULLET = /^[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆\uE000-\uF8FF]\s*|^[-–—*∗]\s+/;
export const ITEM_NUMBER = /^(\d{1,3})[.)]\s+(?=\S)/;
export const LABEL = /^([^\p{L}\p{N}]|o|\(?\w{1,3}[.)]|\[\d+\]|[\dA-Z]{1,2}(\.\d+)+\.?)$/u;

/** These are shares of the font's size. */
const WORD_GAP = 0.12;
const CELL_GAP = 0.8;

/** The value with the greatest total weight. */
export function commonest<Item, Value>(
  items: Item[],
  value: (item: Item) => Value,
  weight: (item: Item) => number = () => 1,
): Value | undefined {
  const totals = new Map<Value, number>();
  for (const item of items) totals.set(value(item), (totals.get(value(item)) ?? 0) + weight(item));
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const lengthOf = ({ text }: { text: string }): number => text.length;

export const onOneBaseline = (a: Pick<Piece, "y" | "size">, b: Pick<Piece, "y" | "size">): boolean =>
  Math.abs(a.y - b.y) < 0.5 * Math.max(a.size, b.size);

/** Splits a list before each item for which `starts` is true. */
export function runsOf<Item>(items: Item[], starts: (item: Item, run: Item[]) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    if (runs.length === 0 || starts(item, runs.at(-1)!)) runs.push([item]);
    else runs.at(-1)!.push(item);
  }
  return runs;
}

function lineOf(pieces: Piece[], page: number): Line {
  const spans: Span[] = [];
  for (const [at, { text, x, size, isMono, href }] of pieces.entries()) {
    const space = at > 0 && x - pieces[at - 1]!.right > WORD_GAP * size ? " " : "";
    const last = spans.at(-1);
    if (last && last.isMono === isMono && last.href === href) last.text += space + text;
    else spans.push({ text: space + text, isMono, href });
  }
  const font = commonest(pieces, (piece) => piece.font, lengthOf)!;
  const size = commonest(pieces, (piece) => piece.size, lengthOf)!;
  const first = pieces[0]!;
  return {
    text: spans.map(({ text }) => text).join(""),
    x: first.x,
    right: pieces.at(-1)!.right,
    y: pieces.find((piece) => piece.size === size)!.y,
    size,
    font,
    isMono: pieces.every((piece) => piece.isMono),
    role: first.role,
    page,
    spans: spans.length > 1 || first.href ? spans : undefined,
    isUniform: pieces.every((piece) => piece.font === font),
  };
}

/** Splits the pieces of one baseline at wide gaps. The gap after a bullet or a number is none, unless others follow. */
function splitAtGaps(pieces: Piece[]): Piece[][] {
  const parts = runsOf(pieces, ({ x, size }, run) => x - run.at(-1)!.right > CELL_GAP * size);
  const [first, second] = parts as [Piece[], Piece[]?];
  const isLabel = first.length === 1 && LABEL.test(first[0]!.text);
  return parts.length === 2 && isLabel && second![0]!.x - first[0]!.right < 3.5 * second![0]!.size ? [pieces] : parts;
}

/** Some programs make bold type by drawing the text twice. */
const isOverprint = (piece: Piece, before?: Piece): boolean =>
  piece.text === before?.text && piece.x - before.x < 0.1 * piece.size;

export function linesOf(pieces: Piece[], page: number): Line[] {
  return runsOf(pieces, (piece, run) => !onOneBaseline(piece, run.at(-1)!))
    .map((row) => row.sort((a, b) => a.x - b.x).filter((piece, at) => !isOverprint(piece, row[at - 1])))
    .flatMap(splitAtGaps)
    .map((part) => lineOf(part, page));
}

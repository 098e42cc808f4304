import { countsUp } from "./code-lines";
import { type Block, type Box, type BoxAttributes, IN, type Outline } from "./outline";

// Gists and other code viewers show a file as a table with no `pre`. Each row has a cell for a number and a cell for a line.
const NUMBER_CLASS = /(?:^|[ _-])(?:gutter|(?:line)?num(?:ber)?s?|lineno)(?: |$)/i;
const LINE_CLASS = /(?:^|[ _-])(?:code|line-content)(?: |$)/i;

/** Whether a cell that is opening is the second of its row, and is named as a line of code beside its number. */
export function mayBeCodeLine(cell: Box, { boxes }: Outline): boolean {
  const row = cell.parent!;
  // With a box inside the first cell, such as a `pre` of numbers, the second holds a whole listing.
  if (cell.index !== row.index + 2 || row.name !== "tr" || cell.attributes.class === undefined) return false;
  return LINE_CLASS.test(cell.attributes.class) && NUMBER_CLASS.test(boxes[row.index + 1]!.attributes.class ?? "");
}

/**
 * Whether a cell that is about to open in `row` holds a whole listing with a `div` for each line, as SyntaxHighlighter
 * writes it. If so, the line numbers in the cell before it are taken out of the outline.
 */
export function startsListing(cell: BoxAttributes, row: Box, { boxes, blocks }: Outline): boolean {
  if (cell.class === undefined || row.name !== "tr" || !LINE_CLASS.test(cell.class)) return false;
  const table = row.parent!.name === "table" ? row.parent! : row.parent!.parent;
  const isInHighlighter = /highlighter/i.test(table?.parent?.attributes.class ?? "");
  const gutter = boxes[row.index + 1];
  if (!gutter) return isInHighlighter;
  if (gutter.next !== boxes.length || !NUMBER_CLASS.test(gutter.attributes.class ?? "")) return false;
  const numbers = blocks.slice(gutter.first);
  if (numbers.length < (isInHighlighter ? 1 : 2) || numbers.some(({ box }) => box.name !== "div")) return false;
  if (!countsUp(numbers.map(({ text }) => text).join(" "))) return false;
  blocks.length = gutter.end = gutter.first;
  boxes.length = gutter.next = gutter.index + 1;
  return true;
}

/** Whether each row has only a line of code and its number. The numbers count up, or are all left to CSS. */
function isOnlyCode(table: Box, lines: Box[], { boxes, blocks }: Outline): boolean {
  const cells = boxes.slice(table.index, table.next).filter(({ name }) => name === "td" || name === "th");
  const numbers = lines.map((line) => {
    const before = blocks.slice(line.parent!.first, line.first);
    return Number(before.map(({ text }) => text).join(""));
  });
  const held = lines.reduce((sum, line) => sum + line.end - line.parent!.first, 0);
  return (
    lines[0]!.index > table.index &&
    cells.length === 2 * lines.length &&
    lines.every(({ within }) => ((within ^ table.within) & (IN.hidden | IN.kept | IN.dropped)) === 0) &&
    held === table.end - table.first &&
    (numbers.every((number) => number === 0) || numbers.every((number, at) => number === numbers[0]! + at))
  );
}

function endLine(block: Block): void {
  block.text += "\n";
  block.runs.at(-1)!.text += "\n";
}

/**
 * Turns a table that has just closed into a `pre` of its `lines`, the cells for which `mayBeCodeLine` held. Where the
 * table has anything else, they become ordinary cells again.
 */
export function settleCodeTable(table: Box, lines: Box[], outline: Outline): void {
  const { boxes, blocks } = outline;
  if (!isOnlyCode(table, lines, outline)) {
    for (const line of lines) line.within &= ~IN.pre;
    return;
  }
  const code: Block[] = [];
  for (const line of lines) {
    for (let at = line.first; at < line.end; at++) code.push(blocks[at]!);
    const last = code.at(-1);
    // A blank line has no block, so it is added to the line before it.
    if (last && (line.end === line.first || !last.text.endsWith("\n"))) endLine(last);
  }
  blocks.length = table.first;
  for (const block of code) {
    block.box = table;
    block.index = blocks.push(block) - 1;
  }
  boxes.length = table.next = table.index + 1;
  table.end = blocks.length;
  table.name = "pre";
  table.within |= IN.pre;
}

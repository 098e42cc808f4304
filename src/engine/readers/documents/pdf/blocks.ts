// Groups lines into paragraphs, list items and code, also across columns and pages.
import { BULLET, commonest, ITEM_NUMBER, LABEL, type Line, lengthOf, onOneBaseline, type PdfPage } from "./lines";
import { LEADER, type Table, withTables } from "./tables";

export interface Block {
  kind: "text" | "code" | "table";
  lines: Line[];
  table?: Table;
  /** Set on a heading, from 1. */
  level?: number;
}

/** How most of a document's text is set. */
export interface Body {
  size: number;
  font: string;
  /** From one baseline to the next, as a multiple of the size. */
  leading: number;
}

export function bodyOf(pages: PdfPage[]): Body {
  const lines = pages.flatMap((page) => page.lines);
  const size = commonest(lines, (line) => line.size, lengthOf) ?? 10;
  const own = lines.filter((line) => line.size === size);
  // Only a long line that stops in the middle of a sentence is sure to have its paragraph's next line below it.
  const leadings = own
    .map((line, at) => (line.text.length > 30 && !isFinished(line) ? ((own[at + 1]?.y ?? 0) - line.y) / size : 0))
    .filter((leading) => leading > 0.9 && leading < 2.6);
  const leading = commonest(leadings, (one) => Math.round(one * 20) / 20) ?? 1.2;
  return { size, font: commonest(own, (line) => line.font, lengthOf) ?? "", leading };
}

export const isFinished = ({ text }: Line): boolean => /[.!?:;。！？：][)"'”’»]*$/.test(text);
/** An item with a label such as "(b)" or "4.2" is a paragraph that keeps it. */
export const isItem = ({ text, role }: Line): boolean =>
  BULLET.test(text) || ITEM_NUMBER.test(text) || (role === "item" && !LABEL.test(text.split(" ", 1)[0]!));

/** Whether the next line's first word would have fitted on this one, which was then ended on purpose. */
export function endsEarly(line: Line, next: Line, edge: number): boolean {
  const word = /^[\u3000-\u9FFF]|^\S*/.exec(next.text)![0].length;
  return line.right + ((word + 2) * (next.right - next.x)) / next.text.length + line.size < edge;
}

/** Lines on one baseline that are not cells of a table are one line after all. Code keeps its columns. */
function joined(line: Line, next: Line): Line {
  const isMono = line.isMono && next.isMono;
  const columns = ((next.x - line.right) * line.text.length) / (line.right - line.x || 1);
  const space = " ".repeat(isMono ? Math.min(80, Math.max(1, Math.round(columns))) : 1);
  const text = line.text + space + next.text;
  const spans = [line, { text: space, isMono }, next].flatMap((part) => (part as Line).spans ?? [part]);
  const isUniform = line.isUniform && next.isUniform && line.font === next.font;
  return {
    ...(next.text.length > line.text.length ? next : line),
    x: line.x,
    right: next.right,
    text,
    spans,
    isMono,
    isUniform,
    role: line.role,
  };
}

function partsOf(page: PdfPage): (Line | Table)[] {
  const parts: (Line | Table)[] = [];
  for (const part of withTables(page.lines)) {
    const last = parts.at(-1);
    const goesOn = last && "text" in last && "text" in part && onOneBaseline(last, part) && part.x >= last.right;
    parts.push(goesOn ? joined(parts.pop() as Line, part) : part);
  }
  return parts;
}

/** Whether a line carries on the paragraph or the item above it. */
function continuesText({ lines }: Block, line: Line, body: Body): boolean {
  const last = lines.at(-1)!;
  const drop = (line.y - last.y) / line.size;
  if (drop < 0.5 || drop > body.leading + 0.22 || Math.abs(line.size - last.size) > 0.11 * line.size) return false;
  if (line.x > last.right || line.right < last.x || LEADER.test(last.text)) return false;
  if (line.role === "item" || (last.role !== "item" && line.role !== last.role)) return false;
  if (LEADER.test(line.text) && /\d$/.test(last.text)) return false;
  const edge = Math.max(line.right, lines[0]!.right, lines.at(-2)?.right ?? 0);
  const isEarly = endsEarly(last, line, edge);
  // A dash or a number may only happen to start a line of prose.
  if (isItem(line) && (isItem(lines[0]!) || isEarly || isFinished(last) || !/^[-–—*\d]/.test(line.text))) return false;
  // A heading may differ from its text in nothing but the font.
  if (last.isUniform && last.font !== line.font && last.font !== body.font && lines.length === 1 && isEarly)
    return false;
  // From its second line on, a paragraph keeps its left edge, unless it is centred.
  const isShifted =
    Math.abs(line.x - last.x) > 0.7 * line.size && Math.abs(line.x + line.right - last.x - last.right) > 2;
  if (isShifted && lines.length > 1 && (isFinished(last) || isEarly)) return false;
  return !(isEarly && (isFinished(last) || line.isMono));
}

function continuesCode({ lines }: Block, line: Line): boolean {
  const last = lines.at(-1)!;
  return line.isMono && line.y > last.y && line.y - last.y < 4 * line.size;
}

function blocksOfPage(page: PdfPage, body: Body): Block[] {
  const blocks: Block[] = [];
  for (const part of partsOf(page)) {
    const block = blocks.at(-1);
    if (!("text" in part)) blocks.push({ kind: "table", lines: part.flat(2), table: part });
    else if (block?.kind === "code" && continuesCode(block, part)) block.lines.push(part);
    else if (block?.kind === "text" && continuesText(block, part, body)) block.lines.push(part);
    else if (block?.lines.length === 1 && block.kind === "code" && startsProse(block, part, body))
      Object.assign(block, { kind: "text", lines: [...block.lines, part] });
    else
      blocks.push({ kind: part.isMono && !part.role && part.size < 1.15 * body.size ? "code" : "text", lines: [part] });
  }
  return blocks;
}

/** A paragraph's first line may be all code, such as a long path. */
const startsProse = (block: Block, line: Line, body: Body): boolean =>
  continuesText(block, line, body) && !endsEarly(block.lines[0]!, line, line.right) && /^\P{Lu}/u.test(line.text);

/** Whether `block`, at the top of a column or a page, is the rest of `open`. */
function resumes(open: Block, block: Block): boolean {
  const [last, line] = [open.lines.at(-1)!, block.lines[0]!];
  if (open.kind !== block.kind || open.level || block.level || Math.abs(last.size - line.size) > 0.2) return false;
  // A block is cited by the page on which it starts, so it goes no further than the next.
  if (line.page > open.lines[0]!.page + 1) return false;
  if (open.kind !== "text") return open.kind === "code";
  if (isItem(line) || isFinished(last) || LEADER.test(last.text)) return false;
  const width = Math.max(...[...open.lines, ...block.lines].map(({ x, right }) => right - x));
  return /^\p{Ll}/u.test(line.text) || (last.text.length > 30 && last.right - last.x > 0.85 * width);
}

/** Joins the parts of a paragraph or of code. Footnotes, a table and its caption may stand between them. */
export function rejoined(blocks: Block[], body: Body): Block[] {
  const kept: Block[] = [];
  let open: Block | undefined;
  for (const [at, block] of blocks.entries()) {
    const [line, last] = [block.lines[0]!, open?.lines.at(-1)];
    const isElsewhere = last && (line.page > last.page || line.y < last.y);
    const isMidSentence = block.kind === "text" && /^\p{Ll}/u.test(line.text);
    if (isElsewhere && resumes(open!, block) && (open === kept.at(-1) || isMidSentence)) {
      open!.lines = open!.lines.concat(block.lines);
      continue;
    }
    kept.push(block);
    const isCaption = isElsewhere && [at - 1, at + 1].some((near) => blocks[near]?.table) && block.lines.length === 1;
    const isAside = block.table || isCaption || (block.kind === "text" && line.size < 0.9 * body.size);
    if (!isAside || block.level) open = block;
  }
  return kept;
}

export const blocksOf = (pages: PdfPage[], body: Body): Block[] => pages.flatMap((page) => blocksOfPage(page, body));

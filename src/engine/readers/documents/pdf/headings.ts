// Headings are taken from the PDF's tags and bookmarks where it has some, and else told by their type.
import type { Block, Body } from "./blocks";
import { BULLET, type Line } from "./lines";
import { LEADER } from "./tables";

export interface Bookmark {
  title: string;
  /** From 1. */
  level: number;
  page: number;
}

const LONGEST = 200;
const SECTION_NUMBER = /^([\dA-Z]{1,2}(?:\.\d+)+)\.?\s+\S/;
/** "Chapter 2" or "Appendix A" on a line of its own, above the title. */
const CHAPTER_LABEL = /^(\p{L}+ )?(\d+|[IVX]+|[A-Z])\.?$/u;

const textOf = (lines: Line[]): string => lines.map(({ text }) => text).join(" ");
const keyOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
const styleOf = ({ lines: [line] }: Block): string => `${line!.size} ${line!.font}`;

const mayBeHeading = ({ kind, lines }: Block): boolean =>
  kind !== "table" &&
  lines.length <= 4 &&
  textOf(lines).length <= LONGEST &&
  /\p{L}/u.test(textOf(lines)) &&
  !lines.some(({ text }) => LEADER.test(text) || BULLET.test(text));

/** A bookmark often lacks the heading's number, or its "Chapter 2". */
function isTitled(block: Block, title: string): boolean {
  const text = textOf(block.lines);
  const unnumbered = (one: string): string => keyOf(one.replace(/^(\p{L}+ )?[\dA-Z]{1,3}(\.\d+)*[.:]?\s/u, ""));
  return [keyOf(text), unnumbered(text)].some((key) => key === keyOf(title) || key === unnumbered(title));
}

function markBookmarked(candidates: Block[], bookmarks: Bookmark[]): void {
  const byPage = Map.groupBy(candidates, ({ lines }) => lines[0]!.page);
  for (const { title, level, page } of bookmarks) {
    const block = byPage
      .get(page)
      ?.filter((one) => isTitled(one, title))
      .sort((a, b) => b.lines[0]!.size - a.lines[0]!.size || (a.level ?? 0) - (b.level ?? 0))[0];
    if (block) Object.assign(block, { kind: "text", level: block.level ?? level });
  }
}

function standsOut(block: Block, next: Block | undefined, body: Body, hasBookmarks: boolean): boolean {
  const { size, font, isUniform, text } = block.lines[0]!;
  if (block.kind !== "text") return false;
  const isSentence = /[.,;]$/.test(block.lines.at(-1)!.text);
  if (size > 1.12 * body.size) return !isSentence || (size > 1.5 * body.size && block.lines.length === 1);
  if (font === body.font || size < 0.95 * body.size || isSentence) return false;
  if (SECTION_NUMBER.test(text)) return true;
  const isOverProse = next !== undefined && (next.table !== undefined || next.lines[0]!.font === body.font);
  const isAlone = isUniform && block.lines.length === 1 && text.length < 80 && !/:$|^\p{Ll}/u.test(text);
  return !hasBookmarks && isAlone && isOverProse;
}

/** Sets `level` on the headings, and gives the blocks with each chapter's label joined to its title. */
export function withHeadings(blocks: Block[], bookmarks: Bookmark[], body: Body): Block[] {
  const candidates = blocks.filter(mayBeHeading);
  for (const block of candidates) if (typeof block.lines[0]!.role === "number") block.level = block.lines[0]!.role;
  markBookmarked(candidates, bookmarks);
  const known = new Map(
    blocks.flatMap((block) => (block.level ? [[styleOf(block), block.level] as const] : [])).reverse(),
  );
  const found = blocks.filter(
    (block, at) => !block.level && mayBeHeading(block) && standsOut(block, blocks[at + 1], body, known.size > 1),
  );
  const sizeOf = ({ lines }: Block): number => Math.round(lines[0]!.size);
  const sizes = [...new Set(found.map(sizeOf))].sort((a, b) => b - a);
  const bookmarked = [...known].map(([style, level]) => ({ size: Math.round(Number.parseFloat(style)), level }));
  for (const block of found) {
    const numbered = SECTION_NUMBER.exec(block.lines[0]!.text)?.[1]?.split(".").length ?? 0;
    const below = Math.max(0, ...bookmarked.filter(({ size }) => size > sizeOf(block)).map(({ level }) => level));
    const byType = known.size > 0 ? (known.get(styleOf(block)) ?? below + 1) : sizes.indexOf(sizeOf(block)) + 1;
    block.level = Math.max(byType, numbered);
  }
  return blocks.filter((block, at) => {
    const next = blocks[at + 1];
    const isLabel = block.level && next?.level && CHAPTER_LABEL.test(textOf(block.lines));
    if (!isLabel || next.lines[0]!.page !== block.lines[0]!.page || next.level! > block.level!) return true;
    next.lines.unshift(...block.lines);
    return false;
  });
}

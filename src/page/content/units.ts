import { type Block, type Box, IN, maskOf, type Outline } from "./outline";

/** What is kept or dropped as one: a block, or a whole list, table or listing of code, which would be wrong in part. */
export interface Unit {
  box: Box;
  /** Its blocks are `first` up to `end`. */
  first: number;
  end: number;
  size: number;
  linkSize: number;
  strongSize: number;
  controlSize: number;
  links: number;
  /** The first block with text. */
  lead: Block;
}

export const isLinks = ({ size, linkSize }: Pick<Unit, "size" | "linkSize">): boolean => linkSize >= size / 2;

export const isHeading = ({ box }: Unit): boolean => (box.within & IN.heading) !== 0;

/** A button or a label on its own, such as "Copy" or "On this page". */
export const isControl = (unit: Unit): boolean => unit.controlSize === unit.size && !isHeading(unit);

const SHORT_ITEM = 250;

const isListOrTable = ({ name }: Box): boolean => name === "ul" || name === "ol" || name === "dl" || name === "table";

/** Whether a box is a true list or table, and not a frame around posts, cards or the page. */
function isWhole(box: Box, { boxes, blocks }: Outline): boolean {
  const { name } = box;
  if (name === "pre") return true;
  if (!isListOrTable(box)) return false;
  if (box.within & IN.nav) return true;
  let items = 0;
  for (let at = box.index + 1; at < box.next; at++) {
    const inner = boxes[at]!;
    if (inner.within & ~box.within & (IN.heading | IN.article | IN.form | IN.hidden)) return false;
    if (name === "table" && inner.name === "table") return false;
    if (inner.name === "li" || inner.name === "td" || inner.name === "th" || inner.name === "dt") items++;
    if (name === "dl" && inner.name === "dt" && inner.attributes.id !== undefined) return true;
  }
  let texts = 0;
  let size = 0;
  for (let at = box.first; at < box.end; at++) {
    texts += Number(blocks[at]!.size > 0);
    size += blocks[at]!.size;
  }
  return texts <= (name === "dl" ? 4 : 2) * items && (name !== "table" || size < SHORT_ITEM * items);
}

/** Groups the blocks that have text. */
export function unitsOf(outline: Outline, allowed: Block[]): Unit[] {
  const { blocks, boxes } = outline;
  const units: Unit[] = [];
  const isAllowed = maskOf(outline, allowed);
  const add = (box: Box, first: number, end: number): void => {
    let unit: Unit | null = null;
    for (let at = first; at < end; at++) {
      const block = blocks[at]!;
      if (block.size === 0 || !isAllowed[at]) continue;
      unit ??= { box, first, end, size: 0, linkSize: 0, strongSize: 0, controlSize: 0, links: 0, lead: block };
      unit.size += block.size;
      unit.linkSize += block.linkSize;
      unit.strongSize += block.strongSize;
      unit.controlSize += block.controlSize;
      unit.links += block.links;
    }
    if (unit) units.push(unit);
  };
  let at = 0;
  // Each failed test reads a subtree, so nested lists could cost their depth times the page.
  let allowance = 8 * boxes.length;
  for (let index = 1; index < boxes.length && allowance > 0; ) {
    const box = boxes[index]!;
    if (isWhole(box, outline)) {
      for (; at < box.first; at++) add(blocks[at]!.box, at, at + 1);
      add(box, box.first, box.end);
      at = box.end;
      index = box.next;
    } else {
      if (isListOrTable(box)) allowance -= box.next - index + box.end - box.first;
      index++;
    }
  }
  for (; at < blocks.length; at++) add(blocks[at]!.box, at, at + 1);
  return units;
}

/** For each unit, and for the end, the sum of a measure over the units before it. `sumIn` reads a range from it. */
export function sumsBefore(units: Unit[], measure: (unit: Unit, at: number) => number): Float64Array {
  const sums = new Float64Array(units.length + 1);
  for (let at = 0; at < units.length; at++) sums[at + 1] = sums[at]! + measure(units[at]!, at);
  return sums;
}

/** As `sumsBefore`, of the size of the units that have a 1 in `mask`. */
export function sizesBefore(units: Unit[], mask: Uint8Array): Float64Array {
  const sums = new Float64Array(units.length + 1);
  for (let at = 0; at < units.length; at++) sums[at + 1] = sums[at]! + units[at]!.size * mask[at]!;
  return sums;
}

export const sumIn = (sums: Float64Array, { first, end }: { first: number; end: number }): number =>
  sums[end]! - sums[first]!;

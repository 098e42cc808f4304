import { calloutKind } from "../content/callouts";
import { NEEDS_ESCAPES, NEEDS_SPACING } from "../content/meter";
import {
  type Block,
  type Box,
  CODE,
  DISPLAY,
  EMPHASIS,
  IN,
  LOWERED,
  MOVED,
  maskOf,
  type Outline,
  RAISED,
  Run,
  STRIKE,
  STRONG,
} from "../content/outline";
import type { WrittenTitle } from "../content/targets";
import type { PassContext } from "../observer";
import { keepShape } from "../shapes";
import { calloutHeading, isCalloutTitle } from "./callout";
import { codeBlock, fenced, isListing, settleListing, tidyCode } from "./code";
import { linkFootnotes } from "./footnotes";
import { codeSpan, type InlineFormat, inlineMarkdown } from "./inline";
import { Markers } from "./markers";
import { withScriptSigns } from "./scripts";
import { gridOf, tableMarkdown } from "./table";
import { TexFinder } from "./tex";

const ALL = STRONG | EMPHASIS | STRIKE | CODE;
const PARAGRAPH: InlineFormat = { styles: ALL, lineBreak: "  \n", startsLine: true, isTitle: false };
const CELL: InlineFormat = { styles: ALL, lineBreak: "<br>", startsLine: false, isTitle: false };
const TITLE: InlineFormat = { styles: ALL & ~STRONG, lineBreak: " ", startsLine: false, isTitle: true };
const TERM: InlineFormat = { styles: CODE, lineBreak: " ", startsLine: false, isTitle: true };

/** Lists and quotes nested deeper than this are written flat. */
const MOST_INDENTS = 10;
const MOST_CELL_LINES = 10_000;
const MOST_NESTED = 200_000;
/** More than a page may store. */
const MOST_CHARACTERS = 2_000_000;
const MOST_CALLOUT_BLOCKS = 100;
const LEFT_OUT = IN.dropped | IN.hidden;
const RULE = "---";
const LIST = /^(ul|ol|menu)$/;
const LIST_START = /^(- |1\. )/;
const OTHER_BLOCK = /^(?:```|[>|]|#+ |- |\d+\. )/;

const indent = (text: string, by: string): string => (text.includes("\n") ? text.replace(/\n(?=.)/g, `\n${by}`) : text);

const asCode = (text: string): Run[] => [new Run(text, CODE, NEEDS_SPACING, null, null)];

const quoted = (parts: string[]): string =>
  parts.length === 0 ? "" : `> ${indent(parts.join("\n\n"), "> ").replace(/\n(?=\n)/g, "\n>")}`;

class BlockWriter {
  private readonly tex: TexFinder;
  /** How many blocks before each index are chosen, by which most of a page's boxes are skipped. */
  private readonly chosenBefore: Uint32Array;
  /** The callout that is being written. */
  private callout: Box | null = null;
  private indents = 0;
  private written = 0;

  constructor(
    private readonly outline: Outline,
    private readonly chosen: Uint8Array,
    private readonly notes: Map<Box, string>,
    private readonly context: PassContext,
    private readonly titles: WrittenTitle[],
  ) {
    this.tex = new TexFinder(context.html);
    this.chosenBefore = new Uint32Array(chosen.length + 1);
    for (let at = 0; at < chosen.length; at++) this.chosenBefore[at + 1] = this.chosenBefore[at]! + chosen[at]!;
  }

  private runsOf({ runs, styles }: Block): Run[] {
    const own = runs.some(({ style }) => style & MOVED) ? runs.filter(({ style }) => !(style & MOVED)) : runs;
    return this.tex.withFormulas(styles & (RAISED | LOWERED) ? withScriptSigns(own) : own);
  }

  /** Writes a block as a paragraph, which a formula on a line of its own splits. */
  private paragraph(block: Block, out: string[]): void {
    const runs = this.runsOf(block);
    let from = 0;
    for (let at = 0; at <= runs.length; at++) {
      const formula = runs[at];
      if (formula && !(formula.style & DISPLAY)) continue;
      const text = this.inline(from === 0 && !formula ? runs : runs.slice(from, at), PARAGRAPH);
      if (text !== "") out.push(text);
      if (formula) out.push(fenced(formula.text, "math"));
      from = at + 1;
    }
  }

  private blocksOf(box: Box): Block[] {
    return this.outline.blocks.slice(box.first, box.end).filter((block) => this.chosen[block.index]);
  }

  private inline(runs: Run[], format: InlineFormat): string {
    if (this.written > MOST_CHARACTERS) return "";
    const markdown = inlineMarkdown(runs, this.context, format);
    this.written += markdown.length;
    return markdown;
  }

  /** A listing where no fence can stand. Each line is a code span, which keeps its indentation. */
  private codeLines({ text }: Block, { lineBreak }: InlineFormat): string {
    if (this.written > MOST_CHARACTERS) return "";
    const lines = tidyCode(text).split("\n", MOST_CELL_LINES);
    const markdown = lines.map((line) => line.trim() && codeSpan(line.trimEnd())).join(lineBreak);
    this.written += markdown.length;
    return markdown;
  }

  /** All of a box's text on one line. */
  private flat(box: Box, format: InlineFormat): string {
    let out = "";
    for (const block of this.blocksOf(box)) {
      const text = block.box.within & IN.pre ? this.codeLines(block, format) : this.inline(this.runsOf(block), format);
      if (text !== "") out += out === "" ? text : format.lineBreak + text;
    }
    return out;
  }

  /** Writes the `hr` before a block as a thematic break, where it parts two chosen blocks of this box. */
  private rule(box: Box, at: number, out: string[]): void {
    // It would split a list in two.
    if (at === box.first || !this.chosen[at - 1] || !this.chosen[at] || LIST.test(box.name)) return;
    // Footnotes are set apart in any case.
    for (let outer: Box | null = this.outline.blocks[at]!.box; outer; outer = outer.parent) {
      if (this.notes.has(outer)) return;
    }
    if (out.length > 0 && out.at(-1) !== RULE) out.push(RULE);
  }

  /** Visits a box's own blocks and its child boxes in order. */
  private children(box: Box, out: string[], visit: (child: Box) => void): void {
    const { blocks, boxes } = this.outline;
    let at = box.first;
    for (let index = box.index + 1; ; index = boxes[index]!.next) {
      const child = index < box.next ? boxes[index]! : null;
      for (const end = child ? child.first : box.end; at < end; at++) {
        if (!this.chosen[at]) continue;
        if (blocks[at]!.afterRule) this.rule(box, at, out);
        this.paragraph(blocks[at]!, out);
      }
      if (!child) return;
      if (child.end > at && blocks[at]!.afterRule) this.rule(box, at, out);
      visit(child);
      at = child.end;
    }
  }

  /** Each level of nesting copies the text and adds to its every line. */
  private mayNest(box: Box): boolean {
    if (this.indents >= MOST_INDENTS) return false;
    let length = 0;
    for (let at = box.first; at < box.end; at++) length += this.outline.blocks[at]!.text.length;
    return length < MOST_NESTED;
  }

  private nested(box: Box): string[] {
    const parts: string[] = [];
    this.indents++;
    this.children(box, parts, (child) => this.write(child, parts));
    this.indents--;
    return parts;
  }

  private list(box: Box, out: string[]): void {
    const markers = keepShape(new Markers(box, this.outline.boxes));
    let items: string[] = [];
    let pad = "  ";
    const loose: string[] = [];
    const flush = (): void => {
      if (items.length > 0) out.push(items.join("\n"));
      for (const text of loose.splice(0)) out.push(text);
      items = [];
    };
    this.children(box, loose, (child) => {
      if (loose.length > 0) flush();
      if (child.name === "li" || child.name === "dt") {
        const { bullet, prefix } = markers.of(child);
        if (this.notes.has(child) || child.label !== null) return this.write(child, loose);
        const parts = this.nested(child);
        if (parts.length === 0) return;
        // Only a paragraph can share its line with the prefix.
        if (prefix !== "" && OTHER_BLOCK.test(parts[0]!)) parts.unshift(prefix.trimEnd());
        else parts[0] = prefix + parts[0];
        const text = parts.reduce((all, part) => all + (LIST_START.test(part) ? "\n" : "\n\n") + part);
        pad = " ".repeat(bullet.length);
        items.push(bullet + indent(text, pad));
      } else if (items.length > 0 && /^(ul|ol|dd)$/.test(child.name)) {
        // A list straight inside a list belongs to the item before it.
        const parts: string[] = [];
        this.indents++;
        this.write(child, parts);
        this.indents--;
        for (const part of parts) items.push(pad + indent(part, pad));
      } else this.write(child, loose);
    });
    flush();
  }

  /** A definition list of nothing but terms, as tables of contents are. */
  private isContents(box: Box): boolean {
    for (let at = box.first; at < box.end; at++) if (this.outline.blocks[at]!.box.name !== "dt") return false;
    return true;
  }

  private term(box: Box): string {
    if (/\bsig\b/.test(box.attributes.class ?? "")) {
      const text = this.blocksOf(box)
        .map((block) => block.text)
        .join(" ");
      return inlineMarkdown(asCode(text), this.context, TERM);
    }
    const text = this.flat(box, TERM);
    return text && `**${text}**`;
  }

  private table(box: Box, out: string[]): string | null {
    // A table that holds its callout's title only lays the callout out.
    const isFrame = box.first === this.callout?.first && !this.chosen[box.first];
    const grid = isFrame ? null : gridOf(box, this.outline, this.chosen);
    if (!grid) return null;
    if (grid.caption) this.write(grid.caption, out);
    return tableMarkdown(grid, (cell) => this.flat(cell, CELL));
  }

  /** A callout as a block quote that starts with its kind and title. */
  private calloutQuote(box: Box, kind: string): string {
    const blocks = this.outline.blocks.slice(box.first, box.end);
    const lead = blocks.find(({ size }) => size > 0);
    const hasTitle =
      lead !== undefined &&
      lead !== blocks.at(-1) &&
      !(lead.box.within & ~box.within & LEFT_OUT) &&
      isCalloutTitle(lead, box);
    const title = hasTitle ? this.inline(this.runsOf(lead), TERM) : "";
    // A picture before the title is the callout's icon.
    if (hasTitle) this.chosen.fill(0, box.first, lead.index + 1);
    const outer = this.callout;
    this.callout = box;
    const parts = this.nested(box);
    this.callout = outer;
    const heading = calloutHeading(kind, title, parts[0] ?? "");
    return quoted(heading === "" ? parts : [heading, ...parts]);
  }

  /** The box's kind of callout, or null. A wrapper and the box in it are one callout. */
  private kindOf(box: Box): string | null {
    const isSame = this.callout !== null && box.first <= this.callout.first + 1 && box.end === this.callout.end;
    const kind = calloutKind(box);
    if (kind === null || (isSame && [calloutKind(this.callout!), ""].includes(kind))) return null;
    // A page about a note may have that class too.
    const { boxes } = this.outline;
    if (box.end - box.first > MOST_CALLOUT_BLOCKS || !this.mayNest(box)) return null;
    return boxes.slice(box.index, box.next).some(({ name }) => name === "h1") ? null : kind;
  }

  /** The markdown of a box that makes one block, or null for one that only holds others. */
  private single(box: Box, out: string[]): string | null {
    const note = this.notes.get(box);
    if (note !== undefined) return `[^${note}]: ${indent(this.nested(box).join("\n\n"), "    ")}`;
    if (isListing(box)) return codeBlock(box, this.blocksOf(box));
    const kind = this.kindOf(box);
    if (kind !== null) return this.calloutQuote(box, kind);
    switch (box.name) {
      case "h1":
      case "h2":
      case "h3":
      case "h4":
      case "h5":
      case "h6": {
        // A heading that was never closed holds the rest of the page.
        if (box.end - box.first > 3) return null;
        const text = this.flat(box, TITLE);
        return (
          text &&
          `${"#".repeat(Number(box.name[1]))} ${text.endsWith("#") ? text.replace(/(^| )(#{1,20})$/, "$1\\$2") : text}`
        );
      }
      case "dt":
      case "summary":
        return box.end - box.first === 1 && box.next === box.index + 1 ? this.term(box) : null;
      case "table":
        return this.table(box, out);
      case "blockquote":
        return this.mayNest(box) ? quoted(this.nested(box)) : null;
      default:
        return null;
    }
  }

  write(box: Box, out: string[]): void {
    if (this.chosenBefore[box.end] === this.chosenBefore[box.first]) return;
    const start = out.length;
    this.writeContent(box, out);
    if (box.label === null || out.length === start) return;
    const label = this.inline([new Run(box.label, 0, NEEDS_ESCAPES, null, null)], TERM);
    // A panel may repeat its label as its own heading.
    if (out[start]!.replace(/^#+ |\*\*/g, "") !== label) out.splice(start, 0, `**${label}**`);
  }

  private writeContent(box: Box, out: string[]): void {
    const { name } = box;
    const isList = name === "ul" || name === "ol" || name === "menu" || (name === "dl" && this.isContents(box));
    if (isList && (this.indents === 0 || this.mayNest(box))) {
      this.list(box, out);
      return;
    }
    const text = this.single(box, out);
    if (text === null) this.children(box, out, (child) => this.write(child, out));
    else if (text !== "") out.push(text);
    if (text && this.indents === 0 && (box.within & IN.heading || name === "dt"))
      this.titles.push([text, this.outline.targets.names.get(box)]);
  }
}

/**
 * The chosen blocks as GitHub-flavoured markdown, a top-level block an entry. With `mayAdd`, the footnotes that they
 * point to and the captions of their code are written too. They come in the page's order, except that a heading which
 * `blocks` lists first is written first. Each top-level heading and term is also added to `titles`.
 */
export function markdownBlocks(
  outline: Outline,
  blocks: Block[],
  context: PassContext,
  mayAdd = true,
  titles: WrittenTitle[] = [],
): string[] {
  const chosen = maskOf(outline, blocks);
  for (const { box } of blocks) if (isListing(box)) settleListing(box, outline, chosen, mayAdd);
  const notes = linkFootnotes(outline, chosen, mayAdd);
  const out: string[] = [];
  const writer = keepShape(new BlockWriter(outline, chosen, notes, context, titles));
  if (blocks.length > 1 && blocks[0]!.index > blocks[1]!.index) {
    let lead = blocks[0]!.box;
    while (lead.parent!.within & IN.heading) lead = lead.parent!;
    writer.write(lead, out);
    chosen.fill(0, lead.first, lead.end);
  }
  writer.write(outline.boxes[0]!, out);
  return out;
}

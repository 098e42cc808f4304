import type { Attributes } from "../attributes";
import { BLOCK, HEADING, type Tag } from "../elements";
import { imageSource } from "../images";
import type { PassContext } from "../observer";
import type { ElementSink } from "../parse";
import { clip } from "../text";
import { CellName } from "./cell-name";
import { changeOf, isLineNumber } from "./code-lines";
import { embedSource, embedTitle, isPixel } from "./embeds";
import { Formula, MathmlConverter } from "./formula";
import { HAS_SOFT_HYPHEN, NEEDS_ESCAPES, NEEDS_SPACING, TextMeter } from "./meter";
import {
  type Block,
  type Box,
  CODE,
  DISPLAY,
  DROPPED,
  IN,
  INSERTED,
  LINE_BREAK,
  LOWERED,
  MATH,
  NOTE_MARK,
  type Outline,
  RAISED,
  STAND_IN,
  STRIKE,
  STRONG,
} from "./outline";
import { type Label, Panels } from "./panels";
import { isHidden, isNoteMark, isPanel, isUnread, landmarkOf, marksOf, namePartOf, retained, styleOf } from "./roles";

/** These keep the outline of any page to a few tens of megabytes. */
const MOST_BLOCKS = 30_000;
const MOST_BOXES = 50_000;
const MOST_RUNS = 100_000;
const MOST_PIECES = 300_000;
const MOST_CHARACTERS = 1_600_000;
/** A longer paragraph is split, since escaping takes memory for each sign. */
const LONGEST_PARAGRAPH = 100_000;

/** What holds inside an element. Most inline elements share their parent's. */
interface Scope {
  box: Box;
  style: number;
  link: string | null;
  control: boolean;
  /** Its text is no part of the prose. It may still be a part of the name of an icon. */
  unread: boolean | "spoken" | "ligature";
}

/** Builds a page's outline during the pass. */
export class OutlineBuilder implements ElementSink, Outline {
  readonly blocks: Block[] = [];
  readonly boxes: Box[];
  /** The page has more text than the outline holds. */
  full = false;
  private readonly scopes: Scope[] = [];
  private scope: Scope;
  private block: Block | null = null;
  private readonly meter = new TextMeter();
  /** Counts the words that come after the outline is full. */
  private readonly beyond = new TextMeter();
  private room = MOST_CHARACTERS;
  private pieces = 0;
  private runs = 0;
  private inlineClass = "";
  /** Line breaks since the last text; two end a block. */
  private breaks = 0;
  private afterLink = false;
  readonly mathml = new MathmlConverter();
  private formula: Formula | null = null;
  private lastFormula: string | null = null;
  private lastImage: string | null = null;
  /** The title of the open player, until its `source` comes. */
  private player: string | null = null;
  private readonly panels = new Panels();
  /** The open label of a panel, and how many elements are open around it. */
  private label: Label | null = null;
  private labelDepth = 0;
  /** The next text starts a new run, even in the same style. */
  private endsRun = false;
  /** Of the open table cell, while that has no text. */
  private cellName: CellName | null = null;
  /** The element that has just opened at the start of a line of code. */
  private lineStart: Attributes | null = null;

  constructor(
    private readonly context: PassContext,
    private readonly marked: boolean,
  ) {
    const root: Box = {
      name: "body",
      attributes: {},
      label: null,
      index: 0,
      parent: null,
      within: 0,
      first: 0,
      end: 0,
      next: 1,
    };
    this.boxes = [root];
    this.scope = { box: root, style: 0, link: null, control: false, unread: false };
  }

  get wordsBeyond(): number {
    return this.beyond.wordCount;
  }

  finish(): Outline {
    this.endBlock();
    this.boxes[0]!.end = this.blocks.length;
    this.boxes[0]!.next = this.boxes.length;
    this.panels.finish(this.boxes);
    return this;
  }

  private endBlock(): void {
    const { block, meter } = this;
    if (block && (block.size > 0 || block.images > 0 || block.styles & STAND_IN)) {
      block.words = meter.unspaced ? null : meter.wordCount;
      block.low = meter.low;
      block.high = meter.high;
      this.blocks.push(block);
    }
    meter.reset();
    this.block = null;
    this.breaks = 0;
    this.inlineClass = "";
    this.afterLink = false;
    this.full ||= this.blocks.length >= MOST_BLOCKS || this.boxes.length >= MOST_BOXES;
  }

  private append(text: string, image: string | null, needs: number): Block {
    const { box, style, link } = this.scope;
    this.block ??= {
      index: this.blocks.length,
      box,
      runs: [],
      styles: 0,
      size: 0,
      linkSize: 0,
      strongSize: 0,
      controlSize: 0,
      links: 0,
      images: 0,
      words: 0,
      low: 0,
      high: 0,
      inlineClass: this.inlineClass,
      text: "",
    };
    const { block } = this;
    const last = block.runs.length > 0 ? block.runs[block.runs.length - 1]! : null;
    if (last && !this.endsRun && image === null && last.image === null && last.style === style && last.link === link) {
      last.text += text;
      last.needs |= needs;
    } else {
      this.runs++;
      if (link !== null && link !== last?.link && !(style & STAND_IN)) block.links++;
      const run = { text, style, needs, link, image };
      block.runs.push(run);
      block.styles |= style;
      this.endsRun = false;
      if (this.label) {
        this.label.runs.push(run);
        if (last === null) this.label.starts.add(run);
        this.label.isHeading ||= (box.within & IN.heading) !== 0;
      }
    }
    if (image === null) block.text += text;
    this.room = Math.max(0, this.room - text.length);
    if (++this.pieces >= MOST_PIECES || this.runs >= MOST_RUNS) this.full = true;
    return block;
  }

  private openBox(tag: Tag, attributes: Attributes, marks: number): void {
    const { scope } = this;
    if (scope.box.within & IN.pre && !marks) {
      if (this.block && this.breaks === 0) this.lineBreak();
      return;
    }
    this.endBlock();
    const kept = retained(tag.name, attributes);
    const own = tag.flags & HEADING ? IN.heading : landmarkOf(tag.name, kept);
    const box: Box = {
      name: tag.name,
      attributes: kept,
      label: null,
      index: this.boxes.length,
      parent: scope.box,
      within: scope.box.within | own | marks,
      first: this.blocks.length,
      end: 0,
      next: 0,
    };
    const hidden = isHidden(attributes);
    if (!this.panels.openBox(box, attributes, hidden) && hidden && !isPanel(attributes)) box.within |= IN.hidden;
    this.boxes.push(box);
    this.scope = { box, style: scope.style, link: scope.link, control: scope.control, unread: false };
    if (kept.role === "tablist") this.panels.startList();
    else if (kept.role === "tab" || kept.role === "button") this.openLabel(tag.name, attributes);
    if (own & IN.cell) this.cellName = new CellName();
  }

  private openLabel(name: string, attributes: Attributes): void {
    if (this.label) return;
    this.label = this.panels.control(name, attributes, this.scope.box);
    this.labelDepth = this.scopes.length;
    this.endsRun ||= this.label !== null;
  }

  private closeLabel(label: Label): void {
    label.block = this.blocks.length - (this.block ? 0 : 1);
    label.nextBox = this.boxes.length;
    this.label = null;
    this.endsRun = true;
  }

  private closeBox(box: Box): void {
    if (this.cellName && (box.name === "td" || box.name === "th")) {
      const { text, link } = this.cellName;
      if (text !== null && !this.full) this.standIn(text, link, box);
      this.cellName = null;
    }
    this.endBlock();
    this.panels.closeBox(box);
    box.end = this.blocks.length;
    // An empty cell still takes its column, and an empty row its part of a span.
    const isEmpty = box.end === box.first && box.name !== "td" && box.name !== "th" && box.name !== "tr";
    if (isEmpty) this.boxes.length = box.index;
    box.next = this.boxes.length;
  }

  /** Adds a character that the markup only implies. */
  private sign(sign: string): void {
    this.meter.feed(sign);
    this.append(sign, null, sign === " " ? NEEDS_SPACING : 0);
  }

  /** Adds text in place of something that has none. */
  private standIn(text: string, link: string | null, box = this.scope.box): void {
    const { scope } = this;
    if (this.block) this.append(" ", null, NEEDS_SPACING);
    this.scope = { ...scope, box, link, style: scope.style | STAND_IN };
    this.append(text, null, NEEDS_SPACING | NEEDS_ESCAPES);
    this.scope = scope;
    this.cellName = null;
    this.afterLink = true;
  }

  private lineBreak(): void {
    if (!this.block) return;
    const isPre = this.scope.box.within & IN.pre;
    if (++this.breaks > 1 && !isPre) this.endBlock();
    else this.sign(isPre ? "\n" : LINE_BREAK);
  }

  private image(attributes: Attributes): void {
    const alt = attributes.get("alt") ?? "";
    if (isPixel(attributes) || alt === this.lastFormula) return;
    const source = imageSource(attributes);
    const isWrittenIn = source === null && alt.trim() !== "" && attributes.has("src");
    const url = source === null ? (isWrittenIn ? "" : null) : this.context.resolve(source);
    // A lazy image is often followed by its copy in `noscript`.
    if (url === null || (url !== "" && url === this.lastImage)) return;
    this.lastImage = url;
    this.append(alt, url, 0).images++;
    this.breaks = 0;
    this.cellName = null;
  }

  /** A picture with no address, just before a `noscript`, is only the placeholder for the picture in there. */
  private dropPlaceholder(block: Block): void {
    const at = block.runs.findLastIndex(({ image }) => image === "");
    if (at < 0) return;
    block.runs.splice(at, 1);
    this.lastImage = null;
    if (--block.images === 0 && block.size === 0) this.endBlock();
  }

  /** Links to what a frame or a player shows. Returns whether it names an address. */
  private embed(title: string | null, attributes: Attributes): boolean {
    const source = embedSource(attributes);
    if (title === null || !source || this.scope.box.within & (IN.noscript | IN.pre)) return false;
    if (this.context.resolve(source) !== null) this.standIn(title, source);
    return true;
  }

  private input(attributes: Attributes): void {
    const type = attributes.get("type");
    const { box } = this.scope;
    if (type === "radio") this.panels.radio(attributes, box);
    // A checkbox that has a label of its own and can be clicked is a filter or a toggle.
    if (type !== "checkbox" || this.block || (attributes.has("id") && !attributes.has("disabled"))) return;
    const item = box.name === "li" ? box : box.parent;
    if (item?.name === "li" && item.first === this.blocks.length)
      item.attributes.task = attributes.has("checked") ? "x" : " ";
  }

  private openControl(name: string, attributes: Attributes): void {
    const { box, control, style, link: outerLink } = this.scope;
    // Menus and tag lists leave the space between their links to CSS.
    if (this.afterLink && this.block && !(style & CODE) && !(box.within & IN.pre)) this.sign(" ");
    const link = name === "a" ? (attributes.href ?? outerLink) : outerLink;
    const isInPage = link === null || link[0] === "#";
    const isMark = link !== null && isInPage && (style & RAISED || isNoteMark(attributes));
    this.scope = {
      box,
      style: isMark ? style | NOTE_MARK : style,
      link,
      control: control || name !== "a",
      unread: false,
    };
    if (isInPage || attributes.has("aria-controls")) this.openLabel(name, attributes);
  }

  private openFormula(name: string, attributes: Attributes): void {
    this.formula = new Formula(name, attributes);
    this.scope = { ...this.scope, unread: true };
  }

  private openInline(name: string, attributes: Attributes): void {
    const { scope } = this;
    if (isUnread(name, attributes, (scope.box.within & IN.pre) !== 0)) {
      if ((name === "video" || name === "audio") && !isHidden(attributes)) {
        const title = embedTitle(name, attributes);
        this.player = this.embed(title, attributes) ? null : title;
      }
      this.scope = { ...scope, unread: (this.cellName && namePartOf(attributes)) ?? true };
      return;
    }
    if (!this.block && attributes.class) this.inlineClass = attributes.class;
    if (name === "span") {
      if (attributes.has("role")) this.openLabel(name, attributes);
    } else if (name === "a" || name === "button" || name === "label") this.openControl(name, attributes);
    else if (name === "br") this.lineBreak();
    else if (name === "img") this.image(attributes);
    else if (name === "input") this.input(attributes);
    else if (name === "iframe" || name === "embed") this.embed(embedTitle(name, attributes), attributes);
    else if (name === "sup" || name === "sub") {
      const style = name === "sub" ? LOWERED : scope.link?.[0] === "#" ? RAISED | NOTE_MARK : RAISED;
      this.scope = { ...scope, style: scope.style | style };
    } else if (name === "script") {
      if (attributes.get("type")?.startsWith("math/tex")) this.openFormula(name, attributes);
    } else if (name === "math" || name === "m:math" || name === "mml:math") this.openFormula(name, attributes);
    else {
      const style = scope.style & CODE ? scope.style : scope.style | styleOf(name);
      if (style !== scope.style)
        this.scope = { box: scope.box, style, link: scope.link, control: scope.control, unread: false };
    }
  }

  /** Notes what an element inside a `pre` says of the code: its language, a line's number, or a change. */
  private openInCode(name: string, attributes: Attributes): void {
    const { scope } = this;
    let change = name === "ins" ? INSERTED : name === "del" || name === "s" ? STRIKE : 0;
    if (name === "code" && !this.block?.size) {
      scope.box.attributes.codeClass ??= attributes.class;
      scope.box.attributes.language ??= attributes.get("data-lang");
    } else if (!this.block || this.breaks > 0) {
      this.lineStart = attributes;
      change ||= changeOf(attributes);
    }
    if (change) this.scope = { ...scope, style: scope.style | change };
  }

  /** A custom element may be a block or not. It is taken for one unless it stands in text, or draws a formula. */
  private isCustomBlock(name: string): boolean {
    return !this.block && name.includes("-") && this.scope.box.name !== "p" && !name.startsWith("mjx-");
  }

  open(tag: Tag, attributes: Attributes): void {
    const { name } = tag;
    const outer = this.scope;
    this.scopes.push(outer);
    this.formula?.open(name, attributes);
    if (this.full && tag.flags & BLOCK) this.beyond.feed(" ");
    if (outer.unread || this.full) {
      if (name === "source" && !this.full && this.embed(this.player, attributes)) this.player = null;
      return;
    }
    const marks = this.marked ? marksOf(attributes) : 0;
    if (name === "noscript" && this.lastImage === "" && this.block) this.dropPlaceholder(this.block);
    if (marks & IN.dropped && !(tag.flags & BLOCK) && this.block) {
      // Within a sentence, a dropped element must not split the paragraph.
      this.scope = { ...outer, style: outer.style | DROPPED };
      this.openInline(name, attributes);
    } else if (name === "noscript" && this.block) {
      this.scope = { ...outer, unread: true };
    } else if (tag.flags & BLOCK || marks || this.isCustomBlock(name)) {
      this.openBox(tag, attributes, marks);
      if (name === "img") this.image(attributes);
    } else this.openInline(name, attributes);
    if (this.scope.unread === true) return;
    if (!(marks & IN.dropped)) this.cellName?.open(name, attributes);
    if (outer.box.within & IN.pre) this.openInCode(name, attributes);
  }

  unshownText(text: string, element: string): void {
    if (element === "script") this.formula?.text(text);
    else if (this.cellName && this.scope.unread !== true) this.cellName.spoken += text;
  }

  text(written: string, isBlank = false): void {
    this.formula?.text(written);
    const { unread } = this.scope;
    if (unread) {
      if (unread !== true && this.cellName) this.cellName[unread] += written;
      return;
    }
    if (this.lineStart) {
      const holder = this.lineStart;
      this.lineStart = null;
      if (isLineNumber(written, holder)) return;
    }
    if (isBlank && !this.block && !this.full && !(this.scope.box.within & IN.pre)) return;
    let rest = written;
    while (!this.full) {
      const isPre = this.scope.box.within & IN.pre;
      if (!isPre && (this.block?.text.length ?? 0) >= LONGEST_PARAGRAPH) this.endBlock();
      const piece = clip(rest, isPre ? this.room : Math.min(this.room, LONGEST_PARAGRAPH));
      this.write(piece);
      if (piece.length === rest.length) return;
      rest = rest.slice(piece.length);
      this.full ||= this.room <= 1;
    }
    this.beyond.feed(rest);
  }

  private write(written: string): void {
    const { scope } = this;
    const size = this.meter.feed(written);
    if (size === 0 && !this.block && !(scope.box.within & IN.pre)) return;
    const { needs } = this.meter;
    let text = needs & NEEDS_SPACING && written.includes(LINE_BREAK) ? written.replaceAll(LINE_BREAK, " ") : written;
    if (needs & HAS_SOFT_HYPHEN) text = text.replaceAll("\u00ad", "");
    const block = this.append(text, null, needs);
    this.afterLink = false;
    if (scope.box.within & IN.pre) this.breaks = Number(written.endsWith("\n"));
    else if (size > 0) this.breaks = 0;
    if (size === 0) return;
    this.lastImage = this.lastFormula = this.cellName = null;
    block.size += size;
    if (scope.link !== null) block.linkSize += size;
    if (scope.style & STRONG) block.strongSize += size;
    // The button of an accordion's question is a heading like any other.
    if (scope.control && !(scope.box.within & IN.heading)) block.controlSize += size;
  }

  private endFormula(formula: Formula): void {
    const { scope } = this;
    this.formula = null;
    const tex = formula.tex(this.mathml);
    if (tex !== "") this.scope = { ...scope, style: scope.style | MATH | (formula.isDisplay ? DISPLAY : 0) };
    this.endsRun = true;
    this.text(tex || formula.plain);
    this.scope = scope;
    this.lastFormula = tex || null;
  }

  close(tag: Tag): void {
    const inner = this.scope;
    this.scope = this.scopes.pop()!;
    this.lineStart = null;
    if (inner === this.scope) this.formula?.close(tag.name);
    else if (inner.box !== this.scope.box) this.closeBox(inner.box);
    else if (this.formula) this.endFormula(this.formula);
    else if (tag.name === "a" || tag.name === "button") this.afterLink = !inner.unread;
    else if (inner.unread) this.player = null;
    if (this.label && this.scopes.length < this.labelDepth) this.closeLabel(this.label);
  }
}

import type { Attributes } from "../attributes";
import { BLOCK, HEADING, type Tag } from "../elements";
import { imageSource } from "../images";
import type { PassContext } from "../observer";
import type { ElementSink } from "../parse";
import { clip } from "../text";
import { Formula } from "./formula";
import { NEEDS_SPACING, TextMeter } from "./meter";
import { type Block, type Box, CODE, DROPPED, IN, LINE_BREAK, type Outline, STRONG } from "./outline";
import { isHidden, isPanel, isUnread, landmarkOf, marksOf, retained, styleOf } from "./roles";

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
  unread: boolean;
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
  private raised = false;
  private formula: Formula | null = null;
  private lastImage: string | null = null;

  constructor(
    private readonly context: PassContext,
    private readonly marked: boolean,
  ) {
    const root: Box = { name: "body", attributes: {}, index: 0, parent: null, within: 0, first: 0, end: 0, next: 1 };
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
    return this;
  }

  private endBlock(): void {
    const { block, meter } = this;
    if (block && (block.size > 0 || block.images > 0)) {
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
    if (last && image === null && last.image === null && last.style === style && last.link === link) {
      last.text += text;
      last.needs |= needs;
    } else {
      this.runs++;
      if (link !== null && link !== last?.link) block.links++;
      block.runs.push({ text, style, needs, link, image });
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
    const own = tag.flags & HEADING ? IN.heading : landmarkOf(tag.name, attributes);
    const box: Box = {
      name: tag.name,
      attributes: retained(attributes),
      index: this.boxes.length,
      parent: scope.box,
      within: scope.box.within | own | marks | (isHidden(attributes) && !isPanel(attributes) ? IN.hidden : 0),
      first: this.blocks.length,
      end: 0,
      next: 0,
    };
    this.boxes.push(box);
    this.scope = { box, style: scope.style, link: scope.link, control: scope.control, unread: false };
  }

  private closeBox(box: Box): void {
    this.endBlock();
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

  private lineBreak(): void {
    if (!this.block) return;
    const isPre = this.scope.box.within & IN.pre;
    if (++this.breaks > 1 && !isPre) this.endBlock();
    else this.sign(isPre ? "\n" : LINE_BREAK);
  }

  private image(attributes: Attributes): void {
    const source = imageSource(attributes);
    const isPixel =
      Number.parseInt(attributes.get("width") ?? "", 10) <= 2 ||
      Number.parseInt(attributes.get("height") ?? "", 10) <= 2;
    const url = source === null || isPixel ? null : this.context.resolve(source);
    // A lazy image is often followed by its copy in `noscript`.
    if (url === null || url === this.lastImage) return;
    this.lastImage = url;
    this.append(attributes.get("alt") ?? "", url, 0).images++;
    this.breaks = 0;
  }

  private openInline(name: string, attributes: Attributes): void {
    const { scope } = this;
    if (isUnread(name, attributes, (scope.box.within & IN.pre) !== 0)) {
      this.scope = { ...scope, unread: true };
      return;
    }
    if (!this.block && attributes.class) this.inlineClass = attributes.class;
    if (name === "span") return;
    if (name === "br") this.lineBreak();
    else if (name === "sup") this.raised = true;
    else if (name === "math") {
      this.formula = new Formula(attributes);
      this.scope = { ...scope, unread: true };
    } else if (name === "img") this.image(attributes);
    else if (name === "a" || name === "button" || name === "label") {
      // Menus and tag lists leave the space between their links to CSS.
      if (this.afterLink && this.block && !(scope.style & CODE) && !(scope.box.within & IN.pre)) this.sign(" ");
      const link = name === "a" ? (attributes.href ?? scope.link) : scope.link;
      this.scope = { box: scope.box, style: scope.style, link, control: scope.control || name !== "a", unread: false };
    } else {
      const style = scope.style & CODE ? scope.style : scope.style | styleOf(name);
      if (style !== scope.style)
        this.scope = { box: scope.box, style, link: scope.link, control: scope.control, unread: false };
    }
  }

  open(tag: Tag, attributes: Attributes): void {
    this.scopes.push(this.scope);
    this.formula?.open(tag.name, attributes);
    if (this.full && tag.flags & BLOCK) this.beyond.feed(" ");
    if (this.scope.unread || this.full) return;
    const marks = this.marked ? marksOf(attributes) : 0;
    const { name } = tag;
    if (marks & IN.dropped && !(tag.flags & BLOCK) && this.block) {
      // Within a sentence, a dropped element must not split the paragraph.
      this.scope = { ...this.scope, style: this.scope.style | DROPPED };
      this.openInline(name, attributes);
    } else if (name === "noscript" && this.block) {
      this.scope = { ...this.scope, unread: true };
    } else if (tag.flags & BLOCK || marks || (!this.block && name.includes("-") && !(this.scope.box.name === "p"))) {
      this.openBox(tag, attributes, marks);
      if (name === "img") this.image(attributes);
    } else this.openInline(name, attributes);
  }

  text(written: string, isBlank = false): void {
    this.formula?.text(written);
    if (this.scope.unread) return;
    if (isBlank && !this.block && !this.full && !(this.scope.box.within & IN.pre)) {
      this.raised = false;
      return;
    }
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
    // Run together, ten squared would read as 102.
    if (this.raised && this.block && scope.link === null && /^([-−+]?\d|[a-z]$)/.test(written)) this.sign("^");
    this.raised = false;
    const size = this.meter.feed(written);
    if (size === 0 && !this.block && !(scope.box.within & IN.pre)) return;
    const { needs } = this.meter;
    const hasSeparator = needs & NEEDS_SPACING && written.includes(LINE_BREAK);
    const block = this.append(hasSeparator ? written.replaceAll(LINE_BREAK, " ") : written, null, needs);
    this.afterLink = false;
    if (scope.box.within & IN.pre) this.breaks = Number(written.endsWith("\n"));
    else if (size > 0) this.breaks = 0;
    if (size === 0) return;
    this.lastImage = null;
    block.size += size;
    if (scope.link !== null) block.linkSize += size;
    if (scope.style & STRONG) block.strongSize += size;
    if (scope.control) block.controlSize += size;
  }

  /** Writes TeX as GitHub does, in a code span between dollar signs. */
  private endFormula({ tex, plain }: Formula): void {
    const { scope } = this;
    this.formula = null;
    if (tex.trim() === "") {
      this.text(plain);
      return;
    }
    this.sign("$");
    this.scope = { ...scope, style: scope.style | CODE };
    this.text(tex.trim());
    this.scope = scope;
    this.sign("$");
  }

  close(tag: Tag): void {
    this.raised = false;
    const inner = this.scope;
    this.scope = this.scopes.pop()!;
    if (inner === this.scope) return;
    if (inner.box !== this.scope.box) this.closeBox(inner.box);
    else if (this.formula) this.endFormula(this.formula);
    else if (tag.name === "a" || tag.name === "button") this.afterLink = !inner.unread;
  }
}

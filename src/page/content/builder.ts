import type { Attributes } from "../attributes";
import { BLOCK, HEADING, type Tag } from "../elements";
import { imageSource } from "../images";
import type { PassContext } from "../observer";
import type { ElementSink } from "../parse";
import { keepShape } from "../shapes";
import { asUnread, BlockBuilder, type Scope, withStyle } from "./block-builder";
import { CellName } from "./cell-name";
import { changeOf, isLineNumber } from "./code-lines";
import { mayBeCodeLine, settleCodeTable, startsListing } from "./code-table";
import { embedSource, embedTitle, isPixel } from "./embeds";
import { Formula, MathmlConverter } from "./formula";
import { NEEDS_SPACING } from "./meter";
import {
  type Block,
  Box,
  CODE,
  DISPLAY,
  DROPPED,
  IN,
  INSERTED,
  LOWERED,
  MATH,
  NOTE_MARK,
  type Outline,
  RAISED,
  STRIKE,
} from "./outline";
import { type Label, Panels } from "./panels";
import {
  isHidden,
  isNoteMark,
  isPanel,
  isUnread,
  landmarkOf,
  marksOf,
  namePartOf,
  retained,
  strikeOf,
  styleOf,
} from "./roles";
import { isShownAsBlock } from "./spacing";

/** Builds a page's outline during the pass. This class decides what each element means; its base gathers the text. */
export class OutlineBuilder extends BlockBuilder implements ElementSink {
  readonly mathml = new MathmlConverter();
  private readonly scopes: Scope[] = [];
  private formula: Formula | null = null;
  /** The title of the open player, until its `source` comes. */
  private player: string | null = null;
  private readonly panels = new Panels();
  /** How many elements are open around the open label. */
  private labelDepth = 0;
  /** How many elements are open, up to the last inline one that is shown as a block. */
  private blockDepth = 0;
  /** The element that has just opened at the start of a line of code. */
  private lineStart: Attributes | null = null;
  /** The task whose checkbox is in the open `label`. */
  private labelledTask: Box | null = null;
  /** The cells that may be lines of code, since a table last closed. */
  private readonly codeLines: Box[] = [];

  constructor(
    private readonly context: PassContext,
    private readonly marked: boolean,
  ) {
    super();
  }

  finish(): Outline {
    this.endBlock();
    this.boxes[0]!.end = this.blocks.length;
    this.boxes[0]!.next = this.boxes.length;
    this.panels.finish(this);
    return this;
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
    const isListing = tag.name === "td" && startsListing(kept, scope.box, this);
    const within = scope.box.within | own | marks | (isListing ? IN.pre : 0);
    const box = new Box(tag.name, kept, this.boxes.length, scope.box, within, this.blocks.length);
    const hidden = isHidden(attributes);
    if (!this.panels.openBox(box, attributes, hidden) && hidden && !isPanel(attributes)) box.within |= IN.hidden;
    if (tag.name === "hr" && !(box.within & (IN.hidden | IN.dropped))) this.afterRule = true;
    if (tag.name === "td" && !isListing && mayBeCodeLine(box, this)) {
      box.within |= IN.pre;
      this.codeLines.push(box);
    }
    this.boxes.push(box);
    const style = scope.style | strikeOf(attributes);
    this.scope = { box, style, link: scope.link, control: scope.control, unread: false };
    if (kept.role === "tablist") this.panels.startList();
    else if (kept.role === "tab" || kept.role === "button") this.openLabel(tag.name, attributes);
    if (own & IN.cell) this.cellName = keepShape(new CellName());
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
    box.next = this.boxes.length;
    if (box.name === "table" && this.codeLines.length > 0) settleCodeTable(box, this.codeLines.splice(0), this);
    // An empty cell still takes its column, and an empty row its part of a span.
    const isEmpty = box.end === box.first && box.name !== "td" && box.name !== "th" && box.name !== "tr";
    if (isEmpty) this.boxes.length = box.next = box.index;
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
    // A field takes room on its line, so the words on its two sides do not touch.
    if (this.block && type !== "hidden" && !(box.within & IN.pre)) this.sign(" ");
    if (type === "radio") this.panels.radio(attributes, box);
    if (type !== "checkbox" || this.block) return;
    // A checkbox that can be clicked is a filter or a toggle if it has a label, or is sent with a form.
    const isClickable = !attributes.has("disabled");
    if (isClickable && (attributes.has("id") || attributes.has("name"))) return;
    const task = this.markTask(attributes.has("checked"));
    if (isClickable && this.scope.control) this.labelledTask = task;
  }

  /** Makes a task of the list item that a checkbox starts, and returns it. A checkbox in a link is a filter. */
  private markTask(isDone: boolean): Box | null {
    let item: Box | null = this.scope.box;
    while (item?.first === this.blocks.length && item.name !== "li") item = item.parent;
    if (item?.first !== this.blocks.length || this.scope.link !== null) return null;
    item.attributes.task = isDone ? "x" : " ";
    return item;
  }

  /** A `label` with no text only draws its checkbox, as editors of task lists have it. */
  private settleTask(item: Box): void {
    if (this.block?.size || this.blocks.length > item.first) item.attributes.task = undefined;
    this.labelledTask = null;
  }

  private noteTextarea(): void {
    let form: Box | null = this.scope.box;
    while (form && form.name !== "form") form = form.parent;
    if (form) form.attributes.hasTextarea = true;
  }

  private openControl(name: string, attributes: Attributes): void {
    const { box, control, style, link: outerLink } = this.scope;
    // Menus and tag lists leave the space between their links to CSS.
    if (this.afterLink && this.block && !(style & CODE) && !(box.within & IN.pre)) this.sign(" ");
    const link = name === "a" ? (attributes.href ?? outerLink) : outerLink;
    const isInPage = link === null || link[0] === "#";
    const isMark = link !== null && isInPage && (style & RAISED || isNoteMark(attributes));
    if (isMark) this.anchors.mark(link);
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
    this.scope = asUnread(this.scope);
  }

  /** The space is not measured, since a style does not change the text's hash. */
  private spaceAround(): void {
    if (this.block) this.append(" ", null, NEEDS_SPACING);
  }

  /** Opens an element that at most changes the style of its text. */
  private openStyled(name: string, attributes: Attributes): void {
    const { box, style: outer, link, control } = this.scope;
    if (name === "q") this.append("“", null, 0);
    if (attributes.has("role")) this.openLabel(name, attributes);
    // MathJax's copy of a formula for screen readers is a block, but one that takes no room.
    if (!(box.within & IN.pre) && isShownAsBlock(attributes) && !name.startsWith("mjx-")) {
      this.spaceAround();
      this.blockDepth = this.scopes.length;
    }
    const style = outer & CODE ? outer : outer | styleOf(name, attributes);
    if (style !== outer) this.scope = { box, style, link, control, unread: false };
  }

  private openInline(name: string, attributes: Attributes): void {
    const { scope } = this;
    if (isUnread(name, attributes, (scope.box.within & IN.pre) !== 0)) {
      if ((name === "video" || name === "audio") && !isHidden(attributes)) {
        const title = embedTitle(name, attributes);
        this.player = this.embed(title, attributes) ? null : title;
      }
      if (name === "textarea") this.noteTextarea();
      this.scope = asUnread(scope, (this.cellName && namePartOf(attributes)) ?? true);
      return;
    }
    if (!this.block && attributes.class) this.inlineClass = attributes.class;
    if (this.seam === "closed") this.seam = "between";
    this.anchors.open(attributes, scope.box, !this.block && scope.box.first === this.blocks.length);
    if (name === "span") this.openStyled(name, attributes);
    else if (name === "a" || name === "button" || name === "label") this.openControl(name, attributes);
    else if (name === "br") this.lineBreak();
    else if (name === "img") this.image(attributes);
    else if (name === "input") this.input(attributes);
    else if (name === "iframe" || name === "embed") this.embed(embedTitle(name, attributes), attributes);
    else if (name === "sup" || name === "sub") {
      const style = name === "sub" ? LOWERED : scope.link?.[0] === "#" ? RAISED | NOTE_MARK : RAISED;
      if (style & NOTE_MARK) this.anchors.mark(scope.link!);
      this.scope = withStyle(scope, style);
    } else if (name === "script") {
      if (attributes.get("type")?.startsWith("math/tex")) this.openFormula(name, attributes);
    } else if (name === "math" || name === "m:math" || name === "mml:math") this.openFormula(name, attributes);
    else this.openStyled(name, attributes);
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
    if (change) this.scope = withStyle(scope, change);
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
      this.scope = withStyle(outer, DROPPED);
      this.openInline(name, attributes);
    } else if (name === "noscript" && this.block) {
      this.scope = asUnread(outer);
    } else if (tag.flags & BLOCK || marks || this.isCustomBlock(name)) {
      this.openBox(tag, attributes, marks);
      if (name === "img") this.image(attributes);
    } else this.openInline(name, attributes);
    this.targets.open(name, attributes, this.scope.box, this.blocks.length, this.block !== null);
    if (this.scope.unread === true) return;
    if (!this.block && this.scope.box.within & IN.item && attributes.get("role") === "checkbox")
      this.markTask(attributes.get("aria-checked") === "true");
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
    this.addText(written, isBlank);
  }

  private endFormula(formula: Formula): void {
    const { scope } = this;
    this.formula = null;
    const tex = formula.tex(this.mathml);
    if (tex !== "") this.scope = withStyle(scope, MATH | (formula.isDisplay ? DISPLAY : 0));
    this.endsRun = true;
    this.text(tex || formula.plain);
    this.scope = scope;
    this.lastFormula = tex || null;
  }

  close(tag: Tag): void {
    const inner = this.scope;
    this.scope = this.scopes.pop()!;
    this.lineStart = null;
    if (this.seam === "none") this.seam = "closed";
    if (this.scopes.length < this.blockDepth) {
      this.blockDepth = 0;
      this.spaceAround();
    }
    if (tag.name === "q" && this.block && !inner.unread && !this.full) this.append("”", null, 0);
    if (inner === this.scope) this.formula?.close(tag.name);
    else if (inner.box !== this.scope.box) this.closeBox(inner.box);
    else if (this.formula) this.endFormula(this.formula);
    else if (tag.name === "a" || tag.name === "button" || tag.name === "label") this.afterLink = !inner.unread;
    else if (inner.unread) this.player = null;
    if (this.labelledTask && !this.scope.control) this.settleTask(this.labelledTask);
    if (this.label && this.scopes.length < this.labelDepth) this.closeLabel(this.label);
  }
}

import { type Entry, TAG } from "../../model/word-counts";
import { needsTranslation } from "../../model/words";
import type { Attributes } from "../attributes";
import { BLOCK, OPAQUE, type Tag } from "../elements";
import { type ElementSink, parse } from "../parse";
import { DROP_MARK, KEEP_MARK } from "../selectors";
import { clip } from "../text";
import { scriptStrings } from "./scripts";
import { languageOf, pieces, splitSegments } from "./segments";

export interface EntryOptions {
  wordAttributes: string[];
  wordScripts: boolean;
}

export const MOST_SEGMENTS = 100_000;
/** A longer block goes on in another entry, so that any entry fits a stored row. */
const ENTRY_LENGTH = 20_000;

/** What stands apart from the text around it, though HTML does not call it a block. */
const APART = /^(html|head|body|title|button|select|optgroup|option|datalist|textarea|audio|video|object|canvas)$/;
/** What leaves no mark in a sentence. */
const UNSEEN = /^(wbr|script|style|template|meta|link|base|source|track)$/;
/** Where a page that declares no language may still name it. */
const WRAPS_PAGE = /^(body|main|article|section|div)$/;
const NO_TEXT = /^(math|rt|rp)$/;
const UNPRINTED = /[^\P{Cc}\s]|[\u00AD\u200B\uFFF9-\uFFFB]/gu;
/** The `meta` elements that a search result or a shared link shows. */
const SHOWN_META = /^(description|(og|twitter):(title|description|image:alt))$/;
/** The `input` types whose value is the label of a button. */
const BUTTON = /^(submit|reset|button)$/i;
/** How much of an untranslated text a translator is shown. */
const UNTRANSLATED_LENGTH = 200;
/** How many of those one entry has at most, so that it fits a stored row. */
const MOST_UNTRANSLATED = 200;

const plain = (text: string): string => text.replace(UNPRINTED, "").replace(/\s+/g, " ");

interface Frame {
  isTranslated: boolean;
  /** It is the title or a `meta`, or is in what `keep` selects, or `keep` selects nothing on this page. */
  isKept: boolean;
  /** Nothing in it is read, whatever its children say. */
  isOpaque: boolean;
  isPre: boolean;
  isBlock: boolean;
  /** The number of the block in which its opening tag stands, or -1. */
  openedIn: number;
  /** It is untranslated text within a sentence, where a lone tag stands for it. */
  lone: { block: number; place: number } | null;
}

const ROOT: Frame = {
  isTranslated: true,
  isKept: true,
  isOpaque: false,
  isPre: false,
  isBlock: true,
  openedIn: -1,
  lone: null,
};

/** A block of code is translated only where it says so itself, or where `keep` selects it. */
function isTranslated(name: string, attributes: Attributes, inherited: boolean): boolean {
  const said = attributes.get("translate")?.trim().toLowerCase();
  if (said === "yes" || said === "") return true;
  if (name === "pre" && !attributes.has(KEEP_MARK)) return false;
  return inherited && said !== "no" && !/(^|\s)notranslate(\s|$)/.test(attributes.class ?? "");
}

const isCounted = (frame: Frame): boolean => frame.isTranslated && frame.isKept;

class EntryReader implements ElementSink {
  readonly entries: Entry[] = [];
  segments = 0;
  private readonly frames: Frame[];
  private block = "";
  /** Opening tags and spaces that no content has followed yet. */
  private pending = "";
  private blockNumber = 0;
  private openTags = 0;
  private loneTags = 0;
  private untranslated: Entry["untranslated"];
  private script: string | null = null;
  private readonly metas = new Set<string>();

  constructor(
    private readonly options: EntryOptions,
    public language: string,
    private kind = "text",
    hasKeep = false,
  ) {
    this.frames = [{ ...ROOT, isKept: !hasKeep }];
  }

  private add(kind: string, text: string, untranslated?: Entry["untranslated"]): void {
    if (this.segments > MOST_SEGMENTS || !needsTranslation(text)) return;
    const segments = splitSegments(text, this.language);
    this.segments += segments.length;
    if (this.segments <= MOST_SEGMENTS) this.entries.push({ kind, segments, ...(untranslated && { untranslated }) });
  }

  private addValue(kind: string, value = ""): void {
    for (const piece of pieces(plain(value), ENTRY_LENGTH)) this.add(kind, piece);
  }

  endBlock(): void {
    // An element that wraps the next block has nothing in this one.
    const unclosed = this.openTags - this.pending.replaceAll(" ", "").length;
    if (this.block) this.add(this.kind, this.block + TAG.close.repeat(unclosed), this.untranslated);
    [this.block, this.pending, this.openTags, this.loneTags, this.untranslated] = ["", "", 0, 0, undefined];
    this.blockNumber++;
  }

  private append(text: string): void {
    if (text === " ") {
      if (!this.pending.endsWith(" ")) this.pending += " ";
      return;
    }
    if (this.block.length + text.length > ENTRY_LENGTH) this.endBlock();
    this.block += this.pending + text;
    this.pending = "";
    if (text[0] === TAG.alone) this.loneTags++;
  }

  private addUntranslated({ block, place }: NonNullable<Frame["lone"]>, text: string): void {
    if (block !== this.blockNumber || place >= MOST_UNTRANSLATED) return;
    this.untranslated ??= {};
    this.untranslated[place] = clip((this.untranslated[place] ?? "") + plain(text), UNTRANSLATED_LENGTH);
  }

  private closeTag(): void {
    this.openTags--;
    const at = this.pending.lastIndexOf(TAG.open);
    const [before, after] = at < 0 ? ["", this.pending] : [this.pending.slice(0, at), this.pending.slice(at + 1)];
    this.block += before + (at < 0 ? TAG.close : TAG.alone);
    this.pending = after;
    if (at >= 0) this.loneTags++;
    if (this.block.length > ENTRY_LENGTH) this.endBlock();
  }

  private readMeta(attributes: Attributes): void {
    const names = [attributes.get("name"), attributes.get("property")].map((name) => name?.toLowerCase() ?? "");
    const name = names.find((it) => SHOWN_META.test(it));
    if (!name || this.metas.has(name)) return;
    this.metas.add(name);
    this.addValue(name, attributes.get("content"));
  }

  private readAttributes(name: string, attributes: Attributes): void {
    if (name === "meta") this.readMeta(attributes);
    // These name a feed or a stylesheet, and no visitor reads them.
    if (UNSEEN.test(name)) return;
    const { wordAttributes } = this.options;
    const isButton = name === "input" && BUTTON.test(attributes.get("type") ?? "");
    const label = isButton ? "value" : name === "optgroup" || name === "option" ? "label" : null;
    for (const key of label ? new Set([label, ...wordAttributes]) : wordAttributes) {
      if (attributes.has(key)) this.addValue(`@${key}`, attributes.get(key));
    }
  }

  /** Marks an inline element's place in the sentence around it. */
  private openInline(name: string, frame: Frame): void {
    if (name === "br") this.append(`${TAG.alone}\n`);
    else if (frame.isOpaque || !frame.isTranslated) {
      this.append(TAG.alone);
      frame.lone = { block: this.blockNumber, place: this.loneTags - 1 };
    } else {
      this.pending += TAG.open;
      this.openTags++;
      frame.openedIn = this.blockNumber;
    }
  }

  open({ name, flags }: Tag, attributes: Attributes): void {
    const parent = this.frames.at(-1)!;
    const frame: Frame = { ...parent, isBlock: false, openedIn: -1 };
    this.frames.push(frame);
    if (parent.isOpaque) return;
    const isDropped = attributes.has(DROP_MARK);
    frame.isTranslated = !isDropped && isTranslated(name, attributes, parent.isTranslated);
    frame.isKept ||= name === "title" || name === "meta" || attributes.has(KEEP_MARK);
    frame.isOpaque = isDropped || (Boolean(flags & OPAQUE) && !attributes.has("shadowrootmode")) || NO_TEXT.test(name);
    frame.isPre ||= name === "pre";
    frame.isBlock = Boolean(flags & BLOCK) || APART.test(name) || frame.isKept !== parent.isKept;
    if (frame.isBlock) this.endBlock();
    else if (isCounted(parent) && !UNSEEN.test(name)) this.openInline(name, frame);
    if (name === "html" || (this.language === "und" && WRAPS_PAGE.test(name)))
      this.language = languageOf(attributes.get("lang") ?? attributes.get("xml:lang")) ?? this.language;
    if (name === "title" && this.kind === "text") this.kind = "title";
    if (!isCounted(frame)) return;
    if (name === "script" && this.options.wordScripts && /^$|json|script|module/i.test(attributes.get("type") ?? "")) {
      this.script = "";
    }
    this.readAttributes(name, attributes);
  }

  text(text: string): void {
    const frame = this.frames.at(-1)!;
    if (this.script !== null) this.script += text;
    if (frame.isOpaque) return;
    if (!frame.isTranslated && frame.lone) this.addUntranslated(frame.lone, text);
    if (!isCounted(frame)) return;
    for (const [at, line] of (frame.isPre ? text.split("\n") : [text]).entries()) {
      if (at > 0) this.append(`${TAG.alone}\n`);
      for (const piece of pieces(plain(line), ENTRY_LENGTH)) this.append(piece);
    }
  }

  close({ name }: Tag): void {
    const frame = this.frames.pop()!;
    if (frame.isBlock) this.endBlock();
    else if (frame.openedIn === this.blockNumber) this.closeTag();
    if (name === "title" && this.kind === "title") this.kind = "text";
    if (this.script !== null) this.readScript(this.script);
  }

  private readScript(script: string): void {
    this.script = null;
    for (const value of scriptStrings(script)) {
      if (this.segments > MOST_SEGMENTS) return;
      if (!/<\/?[a-z][^<>]*>/i.test(value)) this.addValue("script", value);
      else {
        const inner = new EntryReader({ ...this.options, wordScripts: false }, this.language, "script");
        inner.segments = this.segments;
        parse(value, inner);
        inner.endBlock();
        this.segments = inner.segments;
        for (const entry of inner.entries) this.entries.push(entry);
      }
    }
  }
}

/**
 * All the text that a page gives a translator. `html` has the marks of `markSelected`. `declared` is the page's
 * Content-Language, which `<html lang>` overrides.
 */
export function readEntries(
  html: string,
  options: EntryOptions,
  declared?: string,
): { language: string; entries: Entry[]; isCut: boolean } {
  const wordAttributes = [...new Set(options.wordAttributes.map((name) => name.trim().toLowerCase()))];
  const reader = new EntryReader(
    { wordAttributes, wordScripts: options.wordScripts },
    languageOf(declared) ?? "und",
    "text",
    html.includes(` ${KEEP_MARK}=""`),
  );
  parse(html, reader);
  reader.endBlock();
  return { language: reader.language, entries: reader.entries, isCut: reader.segments > MOST_SEGMENTS };
}

import { type Entry, TAG } from "../model/word-counts";
import type { Attributes } from "./attributes";
import { BLOCK, OPAQUE, type Tag } from "./elements";
import { scriptStrings } from "./entries-scripts";
import { languageOf, pieces, splitSegments } from "./entries-segments";
import { type ElementSink, parse } from "./parse";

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
const WORDY = /[\p{L}\p{N}]/u;

const plain = (text: string): string => text.replace(UNPRINTED, "").replace(/\s+/g, " ");

interface Frame {
  isTranslated: boolean;
  isOpaque: boolean;
  isPre: boolean;
  isBlock: boolean;
  /** The number of the block in which its opening tag stands, or -1. */
  openedIn: number;
}

const ROOT: Frame = { isTranslated: true, isOpaque: false, isPre: false, isBlock: true, openedIn: -1 };

function isTranslated(attributes: Attributes, inherited: boolean): boolean {
  const said = attributes.get("translate")?.trim().toLowerCase();
  if (said === "yes" || said === "") return true;
  return inherited && said !== "no" && !/(^|\s)notranslate(\s|$)/.test(attributes.class ?? "");
}

class EntryReader implements ElementSink {
  readonly entries: Entry[] = [];
  segments = 0;
  private readonly frames = [ROOT];
  private block = "";
  /** Opening tags and spaces that no content has followed yet. */
  private pending = "";
  private blockNumber = 0;
  private openTags = 0;
  private script: string | null = null;
  private hasDescription = false;

  constructor(
    private readonly options: EntryOptions,
    public language: string,
    private kind = "text",
  ) {}

  private add(kind: string, text: string): void {
    if (this.segments > MOST_SEGMENTS || !WORDY.test(text)) return;
    const segments = splitSegments(text, this.language);
    this.segments += segments.length;
    if (this.segments <= MOST_SEGMENTS) this.entries.push({ kind, segments });
  }

  private addValue(kind: string, value = ""): void {
    for (const piece of pieces(plain(value), ENTRY_LENGTH)) this.add(kind, piece);
  }

  endBlock(): void {
    // An element that wraps the next block has nothing in this one.
    const unclosed = this.openTags - this.pending.replaceAll(" ", "").length;
    if (this.block) this.add(this.kind, this.block + TAG.close.repeat(unclosed));
    [this.block, this.pending, this.openTags] = ["", "", 0];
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
  }

  private closeTag(): void {
    this.openTags--;
    const at = this.pending.lastIndexOf(TAG.open);
    const [before, after] = at < 0 ? ["", this.pending] : [this.pending.slice(0, at), this.pending.slice(at + 1)];
    this.block += before + (at < 0 ? TAG.close : TAG.alone);
    this.pending = after;
    if (this.block.length > ENTRY_LENGTH) this.endBlock();
  }

  private readAttributes(name: string, attributes: Attributes): void {
    if (name === "meta" && attributes.get("name")?.toLowerCase() === "description" && !this.hasDescription) {
      this.hasDescription = true;
      this.addValue("description", attributes.get("content"));
    }
    // These name a feed or a stylesheet, and no visitor reads them.
    if (UNSEEN.test(name)) return;
    for (const key of this.options.wordAttributes) {
      if (attributes.has(key)) this.addValue(`@${key}`, attributes.get(key));
    }
  }

  open({ name, flags }: Tag, attributes: Attributes): void {
    const parent = this.frames.at(-1)!;
    const frame: Frame = { ...parent, isBlock: false, openedIn: -1 };
    this.frames.push(frame);
    if (parent.isOpaque) return;
    frame.isTranslated = isTranslated(attributes, parent.isTranslated);
    frame.isOpaque = (Boolean(flags & OPAQUE) && !attributes.has("shadowrootmode")) || NO_TEXT.test(name);
    frame.isPre ||= name === "pre";
    frame.isBlock = Boolean(flags & BLOCK) || APART.test(name);
    if (frame.isBlock) this.endBlock();
    else if (parent.isTranslated && !UNSEEN.test(name)) {
      if (name === "br") this.append(`${TAG.alone}\n`);
      else if (frame.isOpaque || !frame.isTranslated) this.append(TAG.alone);
      else {
        this.pending += TAG.open;
        this.openTags++;
        frame.openedIn = this.blockNumber;
      }
    }
    if (name === "html" || (this.language === "und" && WRAPS_PAGE.test(name)))
      this.language = languageOf(attributes.get("lang") ?? attributes.get("xml:lang")) ?? this.language;
    if (name === "title" && this.kind === "text") this.kind = "title";
    if (!frame.isTranslated) return;
    if (name === "script" && this.options.wordScripts && /^$|json|script|module/i.test(attributes.get("type") ?? "")) {
      this.script = "";
    }
    this.readAttributes(name, attributes);
  }

  text(text: string): void {
    const frame = this.frames.at(-1)!;
    if (this.script !== null) this.script += text;
    if (frame.isOpaque || !frame.isTranslated) return;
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

/** All the text that a page gives a translator. `declared` is its Content-Language, which `<html lang>` overrides. */
export function readEntries(
  html: string,
  options: EntryOptions,
  declared?: string,
): { language: string; entries: Entry[]; isCut: boolean } {
  const wordAttributes = [...new Set(options.wordAttributes.map((name) => name.trim().toLowerCase()))];
  const reader = new EntryReader({ wordAttributes, wordScripts: options.wordScripts }, languageOf(declared) ?? "und");
  parse(html, reader);
  reader.endBlock();
  return { language: reader.language, entries: reader.entries, isCut: reader.segments > MOST_SEGMENTS };
}

// Finds a phrase in a page's markdown, in the places where a link could be added.
import { markdownToText } from "../export/markdown-to-text";

export interface Mention {
  /** As the page spells it. */
  phrase: string;
  sentence: string;
}

const LONGEST_SENTENCE = 400;
/** Stands on both sides of text that is a link already. The character is private to Unicode, and crosses no phrase. */
const LINKED = "\uE000";
/** These scripts have no spaces between words, or add endings without one, so a phrase may start and end anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const WORD_PART = String.raw`[\p{L}\p{M}\p{N}_]`;
const DESTINATION = String.raw`\((<[^<>]*>|(?:\\.|[^\s()\\]|\([^\s()]*\))*)(?: "[^"]*")?\)`;
const LABEL = String.raw`\[((?:\\.|[^[\]\\])*)\]`;
const IMAGE = new RegExp(`!${LABEL}${DESTINATION}`, "g");
const LINK = new RegExp(`${LABEL}${DESTINATION}`, "g");
const LINKED_HEADING = new RegExp(`^#{1,6} +${LABEL}${DESTINATION}\\s*$`);
const BARE_URL = /<?https?:\/\/[^\s<>]+>?/g;
const FENCED_CODE = /^[ >]*(`{3,}|~{3,})[^`\n]*\n.*?^[ >]*\1[ \t]*$/gms;
const SENTENCE_END = /(?<=[.!?]["”’)]?)\s+(?=[^\p{Ll}\d])|(?<=[。！？])|\t/u;

function sourceOf(phrase: string): string | null {
  const words = phrase
    .normalize()
    .trim()
    .replace(/[.!?:]+$/, "")
    .split(/[\s\-‐‑]+/)
    .filter(Boolean);
  const text = words.join(" ");
  if (!/[\p{L}\p{N}]/u.test(text)) return null;
  const spelt = words
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]"))
    .join("[ \\u00a0\\-‐‑]+");
  // "Green tea" also finds "green teas", and the other way round.
  const withPlural = /[a-z]{3}$/i.test(text) ? `${spelt.replace(/(?<=[a-z]{2}[^su])s$/i, "")}s?` : spelt;
  const start = UNSPACED.test(text[0]!) ? "" : `(?<!${WORD_PART})`;
  return `${start}${withPlural}${UNSPACED.test(text.at(-1)!) ? "" : `(?!${WORD_PART})`}`;
}

/** Matches any of the phrases as whole words, in any case. Null if none of them has a word. */
export function phrasePattern(phrases: string[]): RegExp | null {
  const sources = phrases.toSorted((a, b) => b.length - a.length).flatMap((phrase) => sourceOf(phrase) ?? []);
  return sources.length > 0 ? new RegExp(sources.join("|"), "giu") : null;
}

/** Cuts a long sentence down to the words around the phrase. */
function around(sentence: string, at: number): string {
  if (sentence.length <= LONGEST_SENTENCE) return sentence;
  const start = Math.max(0, at - LONGEST_SENTENCE / 2);
  const end = start + LONGEST_SENTENCE;
  return `${start > 0 ? "…" : ""}${sentence.slice(start, end).toWellFormed()}${end < sentence.length ? "…" : ""}`;
}

function mentionsIn(line: string, pattern: RegExp): Mention[] {
  const marked = line
    .replace(IMAGE, "")
    .replace(LINK, `${LINKED}$1${LINKED}`)
    .replace(BARE_URL, `${LINKED}$&${LINKED}`);
  const text = markdownToText(marked)
    .replace(/^\s*([-*+]|\d+[.)]) /, "")
    .normalize();
  const mentions: Mention[] = [];
  let marksBefore = 0;
  const marksIn = (part: string): number => part.split(LINKED).length - 1;
  for (const sentence of text.search(pattern) < 0 ? [] : text.split(SENTENCE_END)) {
    for (const { 0: phrase, index } of sentence.matchAll(pattern)) {
      if ((marksBefore + marksIn(sentence.slice(0, index))) % 2 === 0)
        mentions.push({ phrase, sentence: around(sentence, index).replaceAll(LINKED, "").trim() });
    }
    marksBefore += marksIn(sentence);
  }
  return mentions;
}

/** The mentions in a page's running text. Headings, code, the text of links and teasers of other pages do not count. */
export function findMentions(markdown: string, pattern: RegExp, pageUrl: string): Mention[] {
  // Most pages have no mention, and this tells so without taking the markdown apart.
  if (
    markdown
      .replace(/[*\\`]/g, "")
      .normalize()
      .search(pattern) < 0
  )
    return [];
  let isTeaser = false;
  return markdown
    .replace(FENCED_CODE, "")
    .split("\n")
    .flatMap((line) => {
      if (!/^#{1,6} /.test(line)) return isTeaser ? [] : mentionsIn(line, pattern);
      // The text under a heading that links to another page is that page's excerpt, and is edited there.
      const destination = LINKED_HEADING.exec(line)?.[2]?.replace(/^<|>$/g, "").replace(/#.*/, "");
      isTeaser = Boolean(destination) && destination !== pageUrl;
      return [];
    });
}

/** Whether the text of one of the page's links has the phrase. */
export const isLinked = (markdown: string, pattern: RegExp): boolean =>
  [...markdown.replace(IMAGE, "").matchAll(LINK)].some(([, label]) => markdownToText(label!).search(pattern) >= 0);

// Tells from stop words whether a text is in another language than its page declares.
import { stopWordsOf } from "../../model/stop-words";
import type { Marks } from "./marks";

const NAMES = {
  en: "English",
  de: "German",
  fr: "French",
  es: "Spanish",
  it: "Italian",
  pt: "Portuguese",
  nl: "Dutch",
};
const STOP_WORDS = new Map(Object.keys(NAMES).map((code) => [code, new Set(stopWordsOf(code))]));
const GLANCE = 400;
const LEAST_WORDS = 50;
/** In running text, at least this share of the words are stop words of its language. */
const STOP_SHARE = 0.2;

const wordsOf = (text: string): string[] =>
  text
    .replace(/\]\([^)]{0,500}\)/g, " ")
    .toLowerCase()
    .match(/[a-zà-ÿ]+/g) ?? [];
const countIn = (words: string[], stopWords: Set<string>): number => words.filter((word) => stopWords.has(word)).length;

export function checkLanguage(sample: string, lang: string | null, html: string, marks: Marks): void {
  const own = STOP_WORDS.get(lang?.toLowerCase().split("-", 1)[0] ?? "");
  if (!own) return;
  // Nearly every page is cleared by a glance at its middle.
  const glance = wordsOf(sample.slice(sample.length >> 1, (sample.length >> 1) + GLANCE));
  if (countIn(glance, own) >= STOP_SHARE * glance.length) return;

  const words = wordsOf(sample.replace(/```[\s\S]*?(```|$)/g, ""));
  if (words.length < LEAST_WORDS) return;
  const [code, other] = [...STOP_WORDS].reduce((a, b) => (countIn(words, b[1]) > countIn(words, a[1]) ? b : a));
  if (other === own || countIn(words, other) < STOP_SHARE * words.length) return;
  // Languages share stop words, so only those that tell the two apart are compared.
  const telling = words.filter((word) => own.has(word) !== other.has(word));
  if (countIn(telling, other) < Math.max(10, 5 * countIn(telling, own))) return;
  const isDeclaredInside = new RegExp(
    `<(body|main|article|section|div|p|blockquote)\\b[^<>]*\\slang=["']?${code}`,
    "i",
  );
  if (!isDeclaredInside.test(html))
    marks.add("otherLanguage", `lang="${lang}", but the text reads like ${NAMES[code as keyof typeof NAMES]}`);
}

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
const CODES = Object.keys(NAMES) as (keyof typeof NAMES)[];
/** For each stop word, a bit for each language that has it. So a word is looked up once for all languages. */
const LANGUAGES_OF = new Map<string, number>();
for (const [language, code] of CODES.entries())
  for (const word of stopWordsOf(code)) LANGUAGES_OF.set(word, (LANGUAGES_OF.get(word) ?? 0) | (1 << language));
const GLANCE = 400;
const LEAST_WORDS = 50;
/** In running text, at least this share of the words are stop words of its language. */
const STOP_SHARE = 0.2;

/** How many words a text has, and for each of its stop words the bits of the languages that have it. */
function stopWordsIn(text: string): { words: number; stops: number[] } {
  const words =
    text
      .replace(/\]\([^)]{0,500}\)/g, " ")
      .toLowerCase()
      .match(/[a-zà-ÿ]+/g) ?? [];
  return { words: words.length, stops: words.map((word) => LANGUAGES_OF.get(word) ?? 0).filter(Boolean) };
}

const countIn = (stops: number[], language: number): number => stops.filter((bits) => bits & (1 << language)).length;

export function checkLanguage(sample: string, lang: string | null, html: string, marks: Marks): void {
  const declared = lang?.toLowerCase().split("-", 1)[0];
  const own = (CODES as unknown[]).indexOf(declared);
  if (own < 0) return;
  // Nearly every page is cleared by a glance at its middle.
  const glance = stopWordsIn(sample.slice(sample.length >> 1, (sample.length >> 1) + GLANCE));
  if (countIn(glance.stops, own) >= STOP_SHARE * glance.words) return;

  const { words, stops } = stopWordsIn(sample.replace(/```[\s\S]*?(```|$)/g, ""));
  if (words < LEAST_WORDS) return;
  const counts = CODES.map((_, language) => countIn(stops, language));
  const other = counts.indexOf(Math.max(...counts));
  if (other === own || counts[other]! < STOP_SHARE * words) return;
  // Languages share stop words, so only those that tell the two apart are compared.
  const shared = countIn(
    stops.filter((bits) => bits & (1 << own)),
    other,
  );
  if (counts[other]! - shared < Math.max(10, 5 * (counts[own]! - shared))) return;
  const code = CODES[other]!;
  const isDeclaredInside = new RegExp(
    `<(body|main|article|section|div|p|blockquote)\\b[^<>]*\\slang=["']?${code}`,
    "i",
  );
  if (!isDeclaredInside.test(html))
    marks.add("otherLanguage", `lang="${lang}", but the text reads like ${NAMES[code]}`);
}

/** Separates tokens for the index. It is removed before text is shown. */
export const GAP = "\x1f";

const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, "u");
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, "gu");
export const WORD = /[\p{L}\p{N}\p{M}]+/gu;

/**
 * Letters that SQLite cannot match by their plain spelling, such as ß for ss. It removes accents from Latin letters
 * only.
 */
const UNFOLDED = /[ßẞæœøłđðþıÆŒØŁĐÐÞёЁ\u0370-\u03ff\u1f00-\u1fff\u0591-\u05c7\u064b-\u065f\u0622-\u0626]/;
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

export const isUnspaced = (text: string): boolean => UNSPACED_LETTER.test(text);

/** Removes control characters and soft hyphens, and replaces ligatures and full-width forms with ordinary letters. */
export const cleaned = (text: string): string =>
  text
    .toWellFormed()
    .normalize("NFKC")
    .replace(/[^\P{Cc}\n]/gu, " ")
    .replaceAll("\u00AD", "");

/**
 * Makes each letter a token in scripts without spaces, such as Chinese. A word is then found as a phrase of its
 * letters.
 */
export const tokenised = (text: string): string =>
  /[\u0e00-\u1fff\u2e80-\uffff]/.test(text)
    ? text.replace(UNSPACED_RUN, (run) => GAP + [...run].join(GAP) + GAP)
    : text;

export const tokensOf = (text: string): string[] => tokenised(text).match(WORD) ?? [];

/** A text's plain spelling, in lower case and without accents: "Straße" gives "strasse". */
export const folded = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f]/g, "")
    .replace(/[ßæœøłđðþı]/g, (letter) => PLAIN[letter]!)
    .normalize("NFC");

/** A token that no query can hold, so a phrase cannot match across it. */
export const LINE_END = "¶";

/** An indexed text in its plain spelling, with a token at each line's end. Quoted phrases are looked up in this. */
export const phraseText = (text: string): string =>
  folded(text).replaceAll(LINE_END, " ").replace(/\n+/g, ` ${LINE_END} `);

/** The plain spellings of the words that SQLite would not find by them. They are indexed in a column of their own. */
export function plainSpellings(text: string): string {
  if (!UNFOLDED.test(text)) return "";
  const words = new Set(text.match(WORD)?.filter((word) => UNFOLDED.test(word)));
  return folded([...words].join(" "));
}

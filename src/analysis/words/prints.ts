import { hash32 } from "../../model/hash";
import { type Entry, PRINT_WORDS, type Prints } from "../../model/word-counts";
import { countWords, needsTranslation, wordsOrCharacters } from "../../model/words";

/**
 * A print is a segment's fingerprint: three 64-bit hashes, from strict to loose, and its measures. These are their
 * offsets. Prints are stored, so the offsets must not change.
 */
export const AT = { exact: 0, bareEnds: 2, bare: 4, measures: 6 } as const;
const STARTS_ENTRY = 1 << 30;

const ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/gu;
const TAGS = /[\uFFF9-\uFFFB]/;
const NUMBER = /\p{Nd}+(?:[.,]\p{Nd}+)*/gu;
/** Tags between two letters of a script that has spaces. */
const BETWEEN_LETTERS = /(?<=[\p{L}\p{N}\p{M}])(?<![\u0E00-\u0E7F\u3000-\u9FFF])[\uFFF9-\uFFFB]+(?=[\p{L}\p{N}])/gu;
/** Punctuation inside a word. 3.14, example.com and and/or each count as one word. */
const INNER_MARKS = /(?<=[\p{L}\p{N}])[.,:_/@]{1,3}(?=[\p{L}\p{N}])/gu;

/**
 * Removes tags. One inside a word leaves the word whole, but an image, a line break or a new element separates two
 * words.
 */
function withoutTags(text: string): string {
  if (!TAGS.test(text)) return text;
  return text
    .replace(BETWEEN_LETTERS, (tags) => (/\uFFFB|\uFFFA\uFFF9/.test(tags) ? " " : ""))
    .replace(/[\uFFF9-\uFFFB]/g, "")
    .replace(/ {2,}/g, " ")
    .trim();
}

/**
 * Packs a segment's counts of words, characters and Asian characters into ten bits each. It is 0 if there is nothing to
 * translate.
 */
function measure(text: string): number {
  if (!needsTranslation(text)) return 0;
  let characters = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 32 && (code & 0xfc00) !== 0xdc00) characters++;
  }
  return countWords(text.replace(INNER_MARKS, "-")) | (characters << 10) | ((text.match(ASIAN)?.length ?? 0) << 20);
}

export const isCounted = (measures: number): boolean => (measures & ~STARTS_ENTRY) !== 0;
export const charactersOf = (measures: number): number => (measures >>> 10) & 1023;

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(Math.imul(hash, 0x9e3779b1) ^ (hash >>> 15) ^ value, 0x85ebca6b);
  return (mixed ^ (mixed >>> 13)) >>> 0;
}

/**
 * A hash for each word of a segment, by which fuzzy matches are found. Case, tags, punctuation and the values of numbers
 * are ignored, as in the 98% class.
 */
export function wordHashes(segment: string): Uint32Array {
  const bare = withoutTags(segment).toLowerCase().replace(NUMBER, "0").replace(INNER_MARKS, "-");
  return Uint32Array.from(wordsOrCharacters(bare).map((word) => hash32(word)));
}

export function printsOf({ segments }: Entry): Prints {
  const prints = new Uint32Array(segments.length * PRINT_WORDS);
  for (const [index, segment] of segments.entries()) {
    const exact = segment.trimEnd();
    // Each form is made from the one before, so segments that match in a strict form also match in the looser ones.
    const bareEnds = exact
      .replace(/^[ \uFFF9-\uFFFB]+|(?<![ \uFFF9-\uFFFB])[ \uFFF9-\uFFFB]+$/g, "")
      .toLowerCase()
      .replace(NUMBER, "0");
    const bare = TAGS.test(bareEnds) ? withoutTags(bareEnds).replace(NUMBER, "0") : bareEnds;
    const at = index * PRINT_WORDS;
    for (let half = 0; half < 2; half++) {
      prints[at + AT.exact + half] = hash32(exact, half + 1);
      prints[at + AT.bareEnds + half] = hash32(bareEnds, half + 3);
      prints[at + AT.bare + half] = hash32(bare, half + 5);
    }
    prints[at + AT.measures] = measure(withoutTags(exact)) | (index === 0 ? STARTS_ENTRY : 0);
  }
  return prints;
}

/** Where the entry that starts at `from` ends. */
export function entryEnd(prints: Prints, from: number): number {
  let at = from + PRINT_WORDS;
  while (at < prints.length && !(prints[at + AT.measures]! & STARTS_ENTRY)) at += PRINT_WORDS;
  return at;
}

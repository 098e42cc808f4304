const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
const LETTER = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`;
/** Segmenting is slow, so past this many characters of one text the count goes on at the rate so far. */
const MOST_SEGMENTED = 100_000;

let pattern: RegExp | undefined;
let segmenter: Intl.Segmenter | undefined;

/** Matches a run of an unspaced script as group 1, or else one word. Long runs come in pieces. */
function wordPattern(): RegExp {
  pattern ??= new RegExp(`([${UNSPACED}]{1,500})|${LETTER}{1,500}(?:['’\\-]${LETTER}{1,500}){0,20}`, "gv");
  return pattern;
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  const words: string[] = [];
  for (const piece of segmenter.segment(run)) if (piece.isWordLike) words.push(piece.segment);
  return words;
}

/**
 * A text's words: runs of letters and digits, joined by inner apostrophes and hyphens. Chinese, Japanese, Thai, Lao,
 * Khmer and Burmese are segmented by dictionary.
 */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const [word, run] of text.matchAll(wordPattern())) {
    if (run) words.push(...segment(run));
    else words.push(word);
  }
  return words;
}

/** As `splitWords`, but each character of an unspaced script stands alone, which is how translation tools compare them. */
export const wordsOrCharacters = (text: string): string[] =>
  [...text.matchAll(wordPattern())].flatMap(([word, run]) => (run ? [...run] : word));

/** Counts `splitWords` of at least `shortest` characters. Words of unspaced scripts count at any length. */
export function countWords(text: string, shortest = 1): number {
  let count = 0;
  let characters = 0;
  let segmented = 0;
  let skipped = 0;
  for (const [word, run] of text.matchAll(wordPattern())) {
    if (!run) count += Number(word.length >= shortest);
    else if (characters > MOST_SEGMENTED) skipped += run.length;
    else {
      characters += run.length;
      segmented += segment(run).length;
    }
  }
  return count + segmented + (skipped && Math.round((skipped * segmented) / characters));
}

export const CHARACTER = { other: 0, letter: 1, joiner: 2, unspaced: 4 } as const;

/** A UTF-16 unit's part in a word, for a caller that counts during its own walk. Rare Han characters are `unspaced`. */
export function characterKind(character: string): number {
  if (/['’-]/.test(character)) return CHARACTER.joiner;
  if (/[\ud840-\ud8bf]/.test(character)) return CHARACTER.unspaced;
  // Building the Unicode classes takes milliseconds, and most sites need none of them.
  if (character <= "©" || /[\u2000-\u206f]/.test(character)) return Number(/[a-z\d]/i.test(character));
  const [match] = character.matchAll(wordPattern());
  return !match ? CHARACTER.other : match[1] ? CHARACTER.unspaced : CHARACTER.letter;
}

const ADDRESS =
  /(?:\b(?:https?|ftp):\/\/|\bwww\.|\b[\w.+:-]{1,64}@(?=[\w-]{1,64}\.\w))[^\s\u0E00-\u0E7F\u2E80-\uFFFF]+/gi;

/** False for a text that is only numbers, marks, URLs and email addresses, which nobody translates. */
export const needsTranslation = (text: string): boolean =>
  /\p{L}/u.test(/[:@]|www\./i.test(text) ? text.replace(ADDRESS, "") : text);

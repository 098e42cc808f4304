import { stopWordsOf } from "../model/stop-words";
import { splitWords } from "../model/words";
import { cleaned, folded, isUnspaced, tokensOf } from "./spelling";

const MOST_TERMS = 24;
const MOST_TOKENS = 40;

/**
 * Reduces text to its tokens. FTS5 gets only letters and digits, in quotes, so nothing that a user types acts as
 * syntax.
 */
const phrase = (text: string): string => tokensOf(text).slice(0, MOST_TOKENS).join(" ");

export interface Term {
  text: string;
  /** It was quoted, so it matches only these very words, inside one paragraph. */
  isExact: boolean;
}

/** A term in the syntax of FTS5, for the table that ignores word endings. */
export function stemmedExpression({ text, isExact }: Term): string {
  // That table keeps a plain spelling, such as "strasse" for Straße, apart from its sentence. So it is asked only for
  // a quoted phrase's words, and the table of phrases checks their order.
  if (isExact && !isUnspaced(text)) {
    const words = text.split(" ").map((word) => stemmedExpression({ text: word, isExact: false }));
    return `(${words.join(" AND ")})`;
  }
  const [typed, plain] = [phrase(text), phrase(folded(text))];
  return typed === plain || plain === "" ? `"${typed}"` : `("${typed}" OR "${plain}")`;
}

/** A term in the syntax of FTS5, for the table of phrases. */
export const exactExpression = ({ text }: Term): string => `"${phrase(folded(text))}"`;

/** A query's words and phrases. Stop words are left out, unless they are quoted or there is nothing else. */
export function termsOf(query: string, language: string): Term[] {
  const stopWords = stopWordsOf(language);
  const parts = cleaned(query)
    .toLowerCase()
    .split(/["“”„«»「」]/);
  const wanted: Term[] = [];
  const stopped: Term[] = [];
  for (const [at, part] of parts.entries()) {
    // A quote that is never closed starts no phrase.
    if (at % 2 === 1 && at < parts.length - 1) wanted.push({ text: phrase(part), isExact: true });
    else {
      for (const word of part.split(/\s+/).flatMap((it) => (isUnspaced(it) ? splitWords(it) : it))) {
        const text = phrase(word);
        (stopWords.includes(text) || stopWords.includes(word) ? stopped : wanted).push({ text, isExact: false });
      }
    }
  }
  const usable = wanted.filter(({ text }) => text);
  const terms = usable.length > 0 ? usable : stopped;
  return [...new Map(terms.map((term) => [JSON.stringify(term), term])).values()].slice(0, MOST_TERMS);
}

export const hasPhrase = (query: string): boolean => termsOf(query, "").some(({ isExact }) => isExact);

/** The share of words that a query and a title have in common, from 0 to 1 (their Jaccard index). */
export function likeness(query: string, title: string): number {
  const [asked, named] = [query, title].map((text) => new Set(tokensOf(folded(cleaned(text)))));
  return asked!.intersection(named!).size / (asked!.union(named!).size || 1);
}

import { splitWords } from "../model/words";
import { cleaned, folded, isUnspaced, tokensOf } from "./spelling";
import { stopWordsOf } from "./stop-words";

const MOST_TERMS = 24;
const MOST_TOKENS = 40;

/**
 * Reduces text to its tokens. FTS5 gets only letters and digits, in quotes, so nothing that a user types acts as
 * syntax.
 */
const phrase = (text: string): string => tokensOf(text).slice(0, MOST_TOKENS).join(" ");

/** A term in the syntax of FTS5. */
export function expressionOf(text: string): string {
  const [typed, plain] = [phrase(text), phrase(folded(text))];
  return typed === plain || plain === "" ? `"${typed}"` : `("${typed}" OR "${plain}")`;
}

/** A query's words and phrases. Stop words are left out, unless they are quoted or there is nothing else. */
export function termsOf(query: string, language: string): string[] {
  const stopWords = stopWordsOf(language);
  const parts = cleaned(query)
    .toLowerCase()
    .split(/["“”„«»「」]/);
  const wanted: string[] = [];
  const stopped: string[] = [];
  for (const [at, part] of parts.entries()) {
    // A quote that is never closed starts no phrase.
    if (at % 2 === 1 && at < parts.length - 1) wanted.push(part);
    else {
      for (const word of part.split(/\s+/).flatMap((it) => (isUnspaced(it) ? splitWords(it) : it))) {
        (stopWords.includes(phrase(word)) || stopWords.includes(word) ? stopped : wanted).push(word);
      }
    }
  }
  const usable = wanted.filter(phrase);
  return [...new Set((usable.length > 0 ? usable : stopped).map(phrase))].slice(0, MOST_TERMS);
}

/** The share of words that a query and a title have in common, from 0 to 1 (their Jaccard index). */
export function likeness(query: string, title: string): number {
  const [asked, named] = [query, title].map((text) => new Set(tokensOf(folded(cleaned(text)))));
  return asked!.intersection(named!).size / (asked!.union(named!).size || 1);
}

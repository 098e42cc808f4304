import { stemmer } from "stemmer";
import type { SnippetPart } from "../model/search";
import { folded, GAP, tokensOf, WORD } from "./spelling";

const LENGTH = 200;
const LEAD = 50;
const MOST_MATCHES = 200;

interface Match {
  start: number;
  end: number;
  term: number;
}

/**
 * Finds terms in a text the way the index does. FTS5's own `highlight` and `snippet` take quadratic time on a long
 * page.
 */
function matcher(terms: string[]): (text: string) => Match[] {
  const phrases = terms.map((term) => tokensOf(folded(term)).map(stemmer));
  const initials = new Set(phrases.flat().map((stem) => stem[0]));
  const longest = Math.max(...phrases.map((phrase) => phrase.length));
  const stems = new Map<string, string>();
  const stemOf = (token: string): string => {
    if (token.charCodeAt(0) < 128 && !initials.has(token[0]!.toLowerCase())) return "";
    if (!stems.has(token)) stems.set(token, stemmer(folded(token)));
    return stems.get(token)!;
  };
  return (text) => {
    const matches: Match[] = [];
    const recent: { stem: string; start: number }[] = [];
    for (const { 0: token, index } of text.matchAll(WORD)) {
      const stem = stemOf(token);
      if (recent.push({ stem, start: index }) > longest) recent.shift();
      if (!stem) continue;
      for (const [term, phrase] of phrases.entries()) {
        if (!phrase.every((wanted, at) => recent.at(at - phrase.length)?.stem === wanted)) continue;
        matches.push({ start: recent.at(-phrase.length)!.start, end: index + token.length, term });
      }
      if (matches.length >= MOST_MATCHES) break;
    }
    return matches.sort((a, b) => a.start - b.start);
  };
}

/** The position from which the greatest number of different terms lie within `reach` characters. */
function bestPlace(matches: Match[], reach: number): number {
  let best = { start: 0, terms: 0 };
  for (const [index, { start }] of matches.entries()) {
    const near = matches.slice(index, index + 20).filter((match) => match.start < start + reach);
    const terms = new Set(near.map(({ term }) => term)).size;
    if (terms > best.terms) best = { start, terms };
  }
  return best.start;
}

function cut(text: string, matches: Match[]): SnippetPart[] {
  const place = bestPlace(matches, LENGTH - LEAD);
  let from = Math.max(0, place - LEAD);
  if (from > 0) {
    const lead = text.slice(from, place);
    from += lead.lastIndexOf("\n") + 1 || lead.indexOf(" ") + 1;
  }
  const isWhole = from + LENGTH >= text.length;
  const to = isWhole ? text.length : from + text.slice(from, from + LENGTH).replace(/\s\S{0,30}$/, "").length;
  const parts: SnippetPart[] = [];
  const add = (piece: string, match: boolean): void => {
    const shown = piece
      .replaceAll(GAP, "")
      .replace(/\p{Cs}/gu, "")
      .replace(/\s+/g, " ");
    if (parts.at(-1)?.match === match) parts.at(-1)!.text += shown;
    else if (shown) parts.push({ text: shown, match });
  };
  if (from > 0) add("…", false);
  for (const { start, end } of matches) {
    if (end <= from || start >= to) continue;
    add(text.slice(from, start), false);
    add(text.slice(Math.max(from, start), Math.min(end, to)), true);
    from = end;
  }
  add(text.slice(from, to) + (isWhole ? "" : "…"), false);
  return parts;
}

/** Gives a short piece of an indexed text, around the best matches of these terms. */
export function snippets(terms: string[]): (text: string) => SnippetPart[] {
  const find = matcher(terms);
  return (text) => cut(text, find(text));
}

import { stemmer } from "stemmer";
import type { SnippetPart } from "../model/search";
import type { Term } from "./query";
import { folded, GAP, tokensOf, WORD } from "./spelling";

const LENGTH = 200;
const LEAD = 50;
const MOST_MATCHES = 200;

/** A word's two forms: a quoted term is compared with the plain one, and any other with the stem. */
interface Forms {
  plain: string;
  stem: string;
}

interface Match {
  start: number;
  end: number;
  term: number;
}

/**
 * Finds terms in a text the way the index does. FTS5's own `highlight` and `snippet` take quadratic time on a long
 * page.
 */
function matcher(terms: Term[]): (text: string) => Match[] {
  const phrases = terms.map(({ text, isExact }) => {
    const words = tokensOf(folded(text));
    return isExact ? { form: "plain" as const, words } : { form: "stem" as const, words: words.map(stemmer) };
  });
  const initials = new Set(phrases.flatMap(({ words }) => words.map((word) => word[0])));
  const longest = Math.max(...phrases.map(({ words }) => words.length));
  const known = new Map<string, Forms>();
  const formsOf = (token: string): Forms | undefined => {
    if (token.charCodeAt(0) < 128 && !initials.has(token[0]!.toLowerCase())) return undefined;
    if (!known.has(token)) known.set(token, { plain: folded(token), stem: stemmer(folded(token)) });
    return known.get(token);
  };
  return (text) => {
    const matches: Match[] = [];
    const recent: { forms: Forms | undefined; start: number }[] = [];
    for (const { 0: token, index } of text.matchAll(WORD)) {
      const forms = formsOf(token);
      if (recent.push({ forms, start: index }) > longest) recent.shift();
      if (!forms) continue;
      for (const [term, { form, words }] of phrases.entries()) {
        if (!words.every((wanted, at) => recent.at(at - words.length)?.forms?.[form] === wanted)) continue;
        const [start, end] = [recent.at(-words.length)!.start, index + token.length];
        if (form === "stem" || !text.slice(start, end).includes("\n")) matches.push({ start, end, term });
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

function cut(text: string, matches: Match[], place: number): SnippetPart[] {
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

/** Gives a short piece of an indexed text, around the best matches of these terms, and where those start. */
export function snippets(terms: Term[]): (text: string) => { snippet: SnippetPart[]; place: number | null } {
  const find = matcher(terms);
  return (text) => {
    const matches = find(text);
    const place = bestPlace(matches, LENGTH - LEAD);
    return { snippet: cut(text, matches, place), place: matches.length > 0 ? place : null };
  };
}

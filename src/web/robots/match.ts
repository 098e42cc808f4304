import { spelling } from "../url";

export interface Rule {
  pattern: string;
  allow: boolean;
  lineNumber: number;
}

interface Compiled {
  rule: Rule;
  length: number;
  /** The literal texts after each wildcard. */
  pieces: string[];
  anchored: boolean;
  /** Two runs of three characters that every matching path must contain, or `ANY`. They rule out most paths cheaply. */
  first: number;
  last: number;
}

/** The most characters that wildcard rules may search for one URL. A rule that its triples rule out costs nothing. */
const SEARCH_BUDGET = 500_000;
const RULE_COST = 50;
const ANY = -1;

const tripleAt = (text: string, at: number): number =>
  text.length < 3 ? ANY : (text.charCodeAt(at) << 14) | (text.charCodeAt(at + 1) << 7) | text.charCodeAt(at + 2);

function triplesOf(path: string): Set<number> {
  const triples = new Set([ANY]);
  for (let at = 0; at + 3 <= path.length; at++) triples.add(tripleAt(path, at));
  return triples;
}

/** Normalises the escapes in a rule or a path, so that the two can be compared (RFC 9309, section 2.2.2). */
function normalise(text: string): string {
  return text.replace(/%[\da-f]{2}|[^\w~./?&=:@!(),;+%-]+/gi, (found) => {
    if (found[0] !== "%") return encodeURIComponent(found).replaceAll("*", "%2A").replaceAll("'", "%27");
    return spelling(found);
  });
}

function matchesFrom(path: string, start: number, { pieces, anchored }: Compiled): boolean {
  if (!pieces.length) return !anchored || start === path.length;
  let at = start;
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index]!;
    if (anchored && index === pieces.length - 1) return path.length - piece.length >= at && path.endsWith(piece);
    at = path.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return true;
}

const outranks = (a: Compiled, b: Compiled): boolean =>
  a.length > b.length || (a.length === b.length && a.rule.allow && !b.rule.allow);

/**
 * Finds the rule that decides a path. robots-parser tries every rule at a cost of pattern times path, which a large or
 * hostile file turns into seconds a URL; here rules are looked up by their literal start.
 */
export function ruleFinder(rules: Rule[]): (path: string) => Rule | "too-costly" | null {
  const byPrefix = new Map<string, Compiled[]>();
  for (const rule of rules) {
    const anchored = rule.pattern.endsWith("$");
    const literals = (anchored ? rule.pattern.slice(0, -1) : rule.pattern).split("*").map(normalise);
    const length = literals.join("*").length + Number(anchored);
    const prefix = literals.shift()!;
    const pieces = literals.filter((piece, index) => piece || index === literals.length - 1);
    if (!byPrefix.has(prefix)) byPrefix.set(prefix, []);
    const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a), "");
    const [first, last] = [tripleAt(longest, 0), tripleAt(longest, longest.length - 3)];
    byPrefix.get(prefix)!.push({ rule, length, pieces, anchored, first, last });
  }
  const lengths = [...new Set([...byPrefix.keys()].map((prefix) => prefix.length))].sort((a, b) => b - a);

  return (written) => {
    const path = normalise(written);
    let best: Compiled | null = null;
    let budget = SEARCH_BUDGET;
    let triples: Set<number> | undefined;
    for (const length of lengths) {
      if (length > path.length) continue;
      for (const candidate of byPrefix.get(path.slice(0, length)) ?? []) {
        if (best && !outranks(candidate, best)) continue;
        if (candidate.pieces.length) {
          triples ??= triplesOf(path);
          if (!triples.has(candidate.last) || !triples.has(candidate.first)) continue;
          budget -= path.length - length + RULE_COST;
        }
        if (budget < 0) return "too-costly";
        if (matchesFrom(path, length, candidate)) best = candidate;
      }
    }
    return best?.rule ?? null;
  };
}

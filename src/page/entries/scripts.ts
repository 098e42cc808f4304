// A comment or a string. Neither needs its end, so that no input is read twice.
const TOKEN =
  /\/\/[^\n]*|\/\*.*?(?:\*\/|$)|"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?|'([^'\\\n]*(?:\\.[^'\\\n]*)*)'?|`([^`\\]*(?:\\.[^`\\]*)*)`?/gs;
const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gis;
/** An address, a selector, a date or a name from code: one run with punctuation inside it, or in camel case. */
const CODE = /^(?:[#./@$]\S*|use strict)$|^(?=\S*$).*(?:[/_=:]\S|\.\w|[a-z][A-Z])|^\P{L}*$/u;

const unescaped = (literal: string): string =>
  literal.replace(ESCAPE, (_, long, short, other) =>
    other ? (/[nrtbfv\n]/.test(other) ? " " : other) : String.fromCharCode(Number.parseInt(long ?? short, 16)),
  );

/** The string values of JSON or JavaScript, without keys, JSON-LD's keywords and what is plainly code. */
export function* scriptStrings(script: string): Generator<string> {
  let keywordEnd = -1;
  for (const match of script.matchAll(TOKEN)) {
    const literal = match[1] ?? match[2] ?? match[3]?.replace(/\$\{[^{}]*\}/g, " ");
    if (!literal) continue;
    const [start, end] = [match.index, match.index + match[0].length];
    const colon = /^\s*:\s*/.exec(script.slice(end, end + 20));
    if (colon && /[{,]\s*$/.test(script.slice(Math.max(0, start - 200), start))) {
      if (literal.startsWith("@")) keywordEnd = end + colon[0].length;
      continue;
    }
    const value = unescaped(literal).toWellFormed();
    if (start !== keywordEnd && (value.includes("</") || !CODE.test(value))) yield value;
  }
}

// A filter as text, such as `status>=400 position=content,footer anchor~"read more"`. The web UI imports this file too.
import { Problem } from "../../model/problem";

/** The longer operators come first, because the parser takes the first that fits. */
export const OPERATORS = ["!=", "<=", ">=", "!~", "^=", "$=", "=", "<", ">", "~"] as const;
export type Operator = (typeof OPERATORS)[number];

export interface Condition {
  column: string;
  /** `is` stands for a column's name alone, and `not` for the name after a `!`. Neither has values. */
  operator: Operator | "is" | "not";
  values: string[];
}

/** A phone's keyboard types curly quotes. */
const QUOTED = /"((?:[^"\\]|\\.)*)"|'([^']*)'|[“„](.*?)[”“]/sy;
const BARE_NAME = /[^\s"',!=<>~^$]+/y;
const BARE_VALUE = /[^\s,"'][^\s,]*/y;
const OPERATOR = new RegExp(`\\s*(==|${OPERATORS.map((it) => it.replace(/[$^]/, "\\$&")).join("|")})\\s*`, "y");

class Cursor {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Moves past the pattern if it comes next. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** Takes text in quotes, or else what `bare` matches. `what` names it in the error. */
  word(bare: RegExp, what: string): string {
    const quoted = this.take(QUOTED);
    const word = quoted ? (quoted[2] ?? quoted[3] ?? quoted[1]!.replace(/\\(["\\])/g, "$1")) : this.take(bare)?.[0];
    if (word !== undefined) return word;
    const rest = this.text.slice(this.at, this.at + 40);
    if (/^["']/.test(rest)) throw new Problem("invalid", `The quote that starts at ${rest} is never closed.`);
    const place = rest ? `at "${rest}"` : `after "${this.text.slice(-40)}"`;
    throw new Problem("invalid", `There should be ${what} ${place}.`);
  }

  words(bare: RegExp, what: string, separator: RegExp): string[] {
    const words = [this.word(bare, what)];
    while (this.take(separator)) words.push(this.word(bare, what));
    return words;
  }
}

function conditionAt(cursor: Cursor): Condition {
  if (cursor.take(/or\s/iy))
    throw new Problem("invalid", 'A filter has no "or". For any of several values, write status=404,410.');
  const isNegated = cursor.take(/!|not\s+/iy);
  const column = cursor.word(BARE_NAME, "a column's name");
  const operator = cursor.take(OPERATOR)?.[1]?.replace("==", "=") as Operator | undefined;
  if (!operator) return { column, operator: isNegated ? "not" : "is", values: [] };
  if (isNegated) throw new Problem("invalid", `To negate a comparison of ${column}, use != or !~ as its operator.`);
  return { column, operator, values: cursor.words(BARE_VALUE, "a value", /,\s*/y) };
}

/** Throws a `Problem` that says where the text cannot be read. */
export function parseFilter(text: string): Condition[] {
  const cursor = new Cursor(text.trim());
  const conditions: Condition[] = [];
  while (!cursor.take(/$/y)) {
    conditions.push(conditionAt(cursor));
    cursor.take(/\s*(and\s+)?/iy);
  }
  return conditions;
}

/** Reads names that are separated by commas. A name that has a comma is in quotes. */
export const parseNames = (text: string): string[] =>
  new Cursor(text.trim()).words(/[^,"'](?:[^,]*[^,\s])?/y, "a column's name", /\s*,\s*(?=.)/y);

const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;
const formatName = (name: string): string => (/^(?!(and|or|not)$)[\w:.-]+$/i.test(name) ? name : quoted(name));
const formatValue = (value: string): string => (/^[^\s,"'“„=][^\s,]*$/.test(value) ? value : quoted(value));

export const formatNames = (names: string[]): string => names.map(formatName).join(",");

function formatCondition({ column, operator, values }: Condition): string {
  if (operator === "is" || operator === "not") return (operator === "not" ? "!" : "") + formatName(column);
  return formatName(column) + operator + values.map(formatValue).join(",");
}

export const formatFilter = (conditions: Condition[]): string => conditions.map(formatCondition).join(" ");

// What each operator of a filter means for each type of column.
import { Problem } from "../../model/problem";
import { itemText } from "./cells";
import type { Condition, Operator } from "./filter-syntax";
import type { ValueKind } from "./query-table";

type Check<Value = unknown> = (value: Value) => boolean;
type Positive = Exclude<Operator, "!=" | "!~">;

const COMPARISONS = {
  "=": (a, b) => a === b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
} satisfies Record<string, <T extends string | number>(a: T, b: T) => boolean>;

const TEXT_COMPARISONS: Record<Positive, (text: string, wanted: string) => boolean> = {
  ...COMPARISONS,
  "~": (text, wanted) => text.includes(wanted),
  "^=": (text, wanted) => text.startsWith(wanted),
  "$=": (text, wanted) => text.endsWith(wanted),
};

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, 1: true, false: false, no: false, 0: false }));

const isAscii = (text: string): boolean => !/[^\0-~]/.test(text);

/** The same text for "Über" and "über", however the umlaut is composed. */
export const folded = (text: string): string => (isAscii(text) ? text : text.normalize()).toLowerCase();

/** A URL as people see and type it: "café" for "caf%C3%A9". An escape that is not UTF-8 stays as it is. */
export function decodedUrl(url: string): string {
  if (!url.includes("%")) return url;
  return url.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURI(escapes);
    } catch {
      return escapes;
    }
  });
}

const hasValue: Check = (value) =>
  value !== null && value !== undefined && value !== false && value !== "" && !(Array.isArray(value) && !value.length);

const refusal = (column: string, why: string): Problem => new Problem("invalid", `The column ${column} ${why}.`);

function numberCheck(column: string, operator: Positive, typed: string): Check<number> {
  if (!(operator in COMPARISONS)) throw refusal(column, "holds numbers, so compare it with =, !=, <, <=, > or >=");
  if (operator === "=" && /^\dxx$/i.test(typed)) return (value) => Math.floor(value / 100) === Number(typed[0]);
  const wanted = typed.trim() === "" ? Number.NaN : Number(typed);
  if (Number.isNaN(wanted)) throw refusal(column, `holds numbers, and "${typed.slice(0, 60)}" is not one`);
  const compare = COMPARISONS[operator as keyof typeof COMPARISONS];
  return (value) => compare(value, wanted);
}

function booleanCheck(column: string, operator: Positive, typed: string): Check<boolean> {
  const wanted = BOOLEANS.get(typed.toLowerCase());
  if (operator !== "=" || wanted === undefined)
    throw refusal(column, `is true or false, so write ${column} or !${column}`);
  return (value) => value === wanted;
}

function textCheck(operator: Positive, typed: string): Check<string> {
  const [compare, wanted] = [TEXT_COMPARISONS[operator], folded(typed)];
  return (value) => compare(folded(value), wanted);
}

/** `/About` and `/about` may be two pages, so only `=` minds the case of a URL. */
function urlCheck(operator: Positive, typed: string): Check<string> {
  const isPath = typed.startsWith("/") && (operator === "=" || operator === "^=");
  const shown = (url: string): string => decodedUrl(isPath ? url.slice(url.indexOf("/", 8)) : url);
  if (operator === "=") {
    const wanted = decodedUrl(isPath ? typed : (URL.parse(typed)?.href ?? typed));
    return (url) => shown(url) === wanted;
  }
  const check = textCheck(operator, decodedUrl(typed));
  return (url) => check(shown(url));
}

/** `<` and `>` compare how many items a list has. The other operators hold if they hold for one item. */
function listCheck(column: string, operator: Positive, typed: string): Check<unknown[]> {
  if (/[<>]/.test(operator)) {
    const check = numberCheck(column, operator, typed);
    return (items) => check(items.length);
  }
  const check = textCheck(operator, typed);
  return (items) => items.some((item) => check(itemText(item)));
}

function checkOne(column: string, { type, values }: ValueKind, operator: Positive, typed: string): Check<never> {
  if (type === "number") return numberCheck(column, operator, typed);
  if (type === "boolean") return booleanCheck(column, operator, typed);
  if (type === "url") return urlCheck(operator, typed);
  if (type === "list") return listCheck(column, operator, typed);
  const check = textCheck(operator, typed);
  if (operator === "=" && values && !values.some(check))
    throw refusal(column, `is never "${typed.slice(0, 60)}"; its values are ${values.join(", ")}`);
  return check;
}

/** Gives the test of a column's value. Throws a `Problem` if the condition makes no sense for the column. */
export function checkOf({ column, operator, values }: Condition, kind: ValueKind): Check {
  if (operator === "is") return hasValue;
  if (operator === "not") return (value) => !hasValue(value);
  if (/[<>]/.test(operator) && values.length > 1)
    throw new Problem("invalid", `${column}${operator} takes one value. Write a number without commas, such as 1500.`);
  const isNegated = operator.startsWith("!");
  const positive = (isNegated ? operator.slice(1) : operator) as Positive;
  const checks = values.map((typed) => checkOne(column, kind, positive, typed) as Check);
  return (value) => (value !== null && value !== undefined && checks.some((check) => check(value))) !== isNegated;
}

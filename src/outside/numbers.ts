// Numbers as spreadsheets write them: 1,234.5 in English, 1.234,5 in German, 1 234,5 in French and 1'234.5 in Switzerland.

export type DecimalMark = "." | ",";

/** What spreadsheets and analytics tools write for "no value". */
const NO_VALUE = /^(|[-–—]+|n\/?a|null|none|nan|#(N\/A|NV|[A-Z\d/]+[!?]))$/i;
/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const CURRENCY = /\p{Sc}|\b(EUR|USD|GBP|CHF|kr)\b/gu;

const SHAPES: Record<DecimalMark, RegExp> = {
  // The groups of two are India's: 12,34,567.
  ".": /^[+-]?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3}|(?=\.\d))(\.\d+)?(e[+-]?\d+)?$/i,
  ",": /^[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+|(?=,\d))(,\d+)?(e[+-]?\d+)?$/i,
};

export const isBlank = (cell: string): boolean => NO_VALUE.test(cell.trim());

export const isPercentage = (cell: string): boolean => /[%٪％]/.test(cell);

function latinDigit(digit: string): string {
  const code = digit.codePointAt(0)!;
  const zero = ZEROS.find((start) => code >= start && code < start + 10);
  return zero === undefined ? digit : String(code - zero);
}

/** Leaves the sign, the digits, and the points and commas, whose meaning depends on the language. */
function bare(cell: string): string {
  if (/^[\d.,]*$/.test(cell)) return cell;
  return cell
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, latinDigit)
    .replace(CURRENCY, "")
    .replace(/[%٪\p{Cf}]/gu, "")
    .replace(/(?<=\d)[ '’٬](?=\d{3}(?!\d))/g, "")
    .trim()
    .replace(/^'/, "")
    .replace(/^[−-] ?/, "-")
    .replace(/^\((.*)\)$|^([\d.,]+)-$/, "-$1$2")
    .replace("٫", ".");
}

/** A cell's number, or NaN. A percentage becomes a fraction, as it does in a spreadsheet. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  const digits = bare(cell);
  if (!SHAPES[mark].test(digits)) return Number.NaN;
  const value = Number(mark === "." ? digits.replaceAll(",", "") : digits.replaceAll(".", "").replace(",", "."));
  if (!Number.isFinite(value)) return Number.NaN;
  return isPercentage(cell) ? Number((value / 100).toPrecision(12)) : value;
}

/** The decimal marks with which all these cells are numbers. 1,234 fits both, and 1,5 only the comma. */
export const fittingMarks = (cells: string[]): DecimalMark[] =>
  ([".", ","] as const).filter((mark) => cells.every((cell) => !Number.isNaN(parseNumber(cell, mark))));

/** A count has no fraction, so 1.234 and 1,234 can only be 1234. Returns NaN for anything else than a count. */
export function parseCount(cell: string): number {
  const readings = [parseNumber(cell, "."), parseNumber(cell, ",")].filter((it) => Number.isInteger(it) && it >= 0);
  return readings.length > 0 && !isPercentage(cell) ? Math.max(...readings) : Number.NaN;
}

/** For a number below a thousand, in which a point or a comma can only be the decimal mark. */
export const parseSmall = (cell: string): number => parseNumber(cell.replace(",", "."), ".");

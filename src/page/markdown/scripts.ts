import { NEEDS_ESCAPES } from "../content/meter";
import { LOWERED, RAISED, type Run, withText } from "../content/outline";

const SCRIPT = RAISED | LOWERED;
const LONGEST_SCRIPT = 30;
/** One number or word, which needs no brackets. */
const SIMPLE = /^[-−+]?[\p{L}\p{N}]+(?:[.,]\d+)*[-−+]?$/u;
/** Raised text that reads rightly on the line: the ending of an ordinal, "TM", signs such as ® and [1], or ".99". */
const READS_FLAT =
  /^(?:st|nd|rd|th|er|re|[eè]me|nde?|lle|me|tm|sm|md|mc|[^\p{L}\p{N}+−-]*|[[(].*|[.,]\d\d\s?\p{Sc}?|\p{Sc}\d\d)$/iu;
/** In a longer text, a raised number after a sum of money is more likely the mark of a note. */
const LONGEST_PRICE = 80;

const textOf = (runs: Run[]): string => runs.map(({ text }) => text).join("");
const isNumber = (run: Run | undefined, kind: number): boolean =>
  run !== undefined && (run.style & SCRIPT) === kind && /^\d+$/.test(run.text);

/** The raised cents of a price such as $19⁹⁹, after a decimal separator. Null if the run at `at` is anything else. */
function centsAt(runs: Run[], at: number): string | null {
  const { text } = runs[at]!;
  if (runs.length > LONGEST_PRICE || !/^\d\d\s?\p{Sc}?$/u.test(text) || textOf(runs).length > LONGEST_PRICE)
    return null;
  const [, currency, amount] = /(\p{Sc}\s?)?(\d[\d.,]*)$/u.exec(textOf(runs.slice(0, at))) ?? [];
  if (!amount || !(currency || /^\d\d\s?\p{Sc}/u.test(textOf(runs.slice(at))))) return null;
  if (/[.,]$/.test(amount)) return text;
  // Where thousands are parted by points, the decimal separator is a comma.
  return (amount.includes(".") ? "," : ".") + text;
}

/** The fraction that starts at `at`, as a raised number, a slash and a lowered number. Null if there is none. */
function fractionAt(runs: Run[], at: number): string | null {
  const [top, slash, bottom] = runs.slice(at, at + 3);
  if (!isNumber(top, RAISED) || !isNumber(bottom, LOWERED) || !/^[/⁄∕]$/.test(slash!.text)) return null;
  const followsNumber = /\d/.test(runs[at - 1]?.text.at(-1) ?? "");
  return `${followsNumber ? " " : ""}${top!.text}/${bottom!.text}`;
}

/** Puts `^` before raised text and `_` before lowered text. Run together, ten squared would read as 102. */
export function withScriptSigns(runs: Run[]): Run[] {
  const out: Run[] = [];
  for (let at = 0, end = 0; at < runs.length; at = end) {
    const kind = runs[at]!.style & SCRIPT;
    while (end < runs.length && (runs[end]!.style & SCRIPT) === kind) end++;
    const fraction = kind === RAISED ? fractionAt(runs, at) : null;
    const number =
      fraction ?? (kind === RAISED && runs[at]!.link === (runs[at - 1]?.link ?? null) ? centsAt(runs, at) : null);
    if (number !== null) {
      out.push(withText(runs[at]!, number));
      end = at + (fraction === null ? 1 : 3);
      continue;
    }
    const same = runs.slice(at, end);
    const written = kind ? textOf(same) : "";
    const text = written.trim();
    const before = runs[at - 1];
    // Small print is set in `sub` too, but it follows a space or is long. A linked script is the mark of a note.
    const isIndex =
      text !== "" &&
      text.length <= LONGEST_SCRIPT &&
      before !== undefined &&
      (/\S$/.test(before.text) || /^[-−+]?\d/.test(text));
    const isPlain = same.every(({ link, image }) => link === before?.link && image === null);
    if (!isIndex || !isPlain || (kind === RAISED && READS_FLAT.test(text))) {
      for (const run of same) out.push(run);
      continue;
    }
    const touchesDigit = written.endsWith(text) && /^\d/.test(runs[end]?.text ?? "") && !(runs[end]!.style & SCRIPT);
    const needsBrackets = touchesDigit || !(SIMPLE.test(text) || text.length === 1);
    const signed = (kind & RAISED ? "^" : "_") + (needsBrackets ? `(${text})` : text);
    const script = withText(same[0]!, signed + written.slice(written.trimEnd().length));
    script.needs |= NEEDS_ESCAPES;
    out.push(script);
  }
  return out;
}

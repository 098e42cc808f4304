import { NEEDS_ESCAPES } from "../content/meter";
import { LOWERED, RAISED, type Run, withText } from "../content/outline";

const SCRIPT = RAISED | LOWERED;
const LONGEST_SCRIPT = 30;
/** One number or word, which needs no brackets. */
const SIMPLE = /^[-−+]?[\p{L}\p{N}]+(?:[.,]\d+)*[-−+]?$/u;
/** Raised text that reads rightly on the line: the ending of an ordinal, "TM", or signs such as ® and [1]. */
const READS_FLAT = /^(?:st|nd|rd|th|er|re|[eè]me|nde?|lle|me|tm|sm|md|mc|[^\p{L}\p{N}+−-]*|[[(].*)$/iu;

/** Puts `^` before raised text and `_` before lowered text. Run together, ten squared would read as 102. */
export function withScriptSigns(runs: Run[]): Run[] {
  const out: Run[] = [];
  for (let at = 0, end = 0; at < runs.length; at = end) {
    const kind = runs[at]!.style & SCRIPT;
    while (end < runs.length && (runs[end]!.style & SCRIPT) === kind) end++;
    const same = runs.slice(at, end);
    const written = kind ? same.map(({ text }) => text).join("") : "";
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
    const signed = (kind & RAISED ? "^" : "_") + (SIMPLE.test(text) || text.length === 1 ? text : `(${text})`);
    const script = withText(same[0]!, signed + written.slice(written.trimEnd().length));
    script.needs |= NEEDS_ESCAPES;
    out.push(script);
  }
  return out;
}

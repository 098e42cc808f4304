import { NEEDS_ESCAPES } from "../content/meter";
import { CODE, DISPLAY, LINE_BREAK, MATH, type Run, withText } from "../content/outline";

// `\(…\)`, `\[…\]`, `$$…$$`, an environment, and `$…$` by Pandoc's rule, which leaves "$5 or $6" alone.
const FORMULA =
  /\\\(((?:(?!\\\().){1,5000}?)\\\)|(?<!\\)\\\[((?:(?!(?<!\\)\\\[).){1,5000}?)\\\]|\$\$([^$]{1,5000})\$\$|(\\begin\{((?:equation|align|alignat|gather|multline|eqnarray)\*?)\}(?:(?!\\begin\{\5\}).){1,5000}?\\end\{\5\})|(?<![\\$\d])\$(?!\s)([^$]{1,500})(?<![\s\\])\$(?!\d)/gs;
const MAY_HOLD_FORMULA = /\\[([]|\\begin|\$/;
/** A command or a braced index, which prose and regular expressions do not have. */
const SURELY_TEX = /\\[a-zA-Z]{2,}\{|[_^]\{/;
const TYPESETTER = /mathjax|katex|class="(?:[^"]{0,50} )?(?:math|arithmatex)[ "]/i;
/** Typesetters take single dollar signs only when the page lists them as delimiters. */
const DOLLAR_DELIMITERS = /\[\s*["']\$["']\s*,\s*["']\$["']\s*\]|left["']?\s*:\s*["']\$["']/;

/** Words with none of a formula's signs, as between the price ratings in "$$ for lunch and $$$ for dinner". */
const isWording = (text: string): boolean =>
  !/[\\^_{}=<>+*]/.test(text) &&
  /(?:^|\s)(?!(?:sin|cos|tan|log|exp|max|min|mod|det|lim|gcd)\b)\p{L}{3}/u.test(text) &&
  /\s/.test(text);
/** No formula ends so, but what lies between the variables in `$PATH:$HOME` does. */
const UNFINISHED = /\w{2}[/:;(=-]$/;

/** Finds the TeX that a page leaves in its text for a script to typeset. */
export class TexFinder {
  private isTypeset: boolean | undefined;
  private takesDollars: boolean | undefined;

  constructor(private readonly html: string) {}

  private isFormula(tex: string, inDollars: boolean): boolean {
    this.isTypeset ??= TYPESETTER.test(this.html);
    if (!inDollars) return this.isTypeset || SURELY_TEX.test(tex);
    this.takesDollars ??= this.isTypeset && DOLLAR_DELIMITERS.test(this.html);
    return this.takesDollars || (this.isTypeset && SURELY_TEX.test(tex));
  }

  private split(run: Run): Run[] {
    const parts: Run[] = [];
    let at = 0;
    for (const match of run.text.matchAll(FORMULA)) {
      const [whole, inline, bracketed, doubled, environment, , inDollars] = match;
      const display = bracketed ?? doubled ?? environment;
      const tex = (display ?? inline ?? inDollars!).replaceAll(LINE_BREAK, "\n").trim();
      if (doubled !== undefined && isWording(doubled)) continue;
      if (inDollars !== undefined && (isWording(inDollars) || UNFINISHED.test(inDollars))) continue;
      if (tex === "" || !this.isFormula(tex, inDollars !== undefined)) continue;
      if (match.index > at) parts.push(withText(run, run.text.slice(at, match.index)));
      parts.push(withText(run, tex, run.style | MATH | (display === undefined ? 0 : DISPLAY)));
      at = match.index + whole.length;
    }
    if (at < run.text.length) parts.push(withText(run, run.text.slice(at)));
    return parts;
  }

  /** The runs, with each formula as a run of its own. */
  withFormulas(runs: Run[]): Run[] {
    return runs.some(mayHoldFormula) ? runs.flatMap((run) => (mayHoldFormula(run) ? this.split(run) : run)) : runs;
  }
}

const mayHoldFormula = ({ needs, style, image, text }: Run): boolean =>
  (needs & NEEDS_ESCAPES) !== 0 && !(style & (CODE | MATH)) && image === null && MAY_HOLD_FORMULA.test(text);

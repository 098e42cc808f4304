import { escapeUTF8 } from "entities/escape";
import type { Attributes } from "../attributes";

const LONGEST_TEX = 10_000;
const LONGEST_MARKUP = 50_000;
/** Converting takes about a millisecond for each thousand characters, so a page's total is bounded too. */
const MOST_CONVERTED = 1_000_000;

/** The library writes a sum's lower limit as `\underset{i}{\sum}`, where people write `\sum_{i}`. */
const UNDER_OPERATOR = /\\underset\{([^{}]*)\}\{(\\(?:sum|prod|int|bigcup|bigcap))\}/g;

let toTex: ((mathml: string) => string) | undefined;

/** The converter and its XML parser are large, and few sites need them, so they are loaded on first use. */
export async function loadMathml(): Promise<void> {
  const { MathMLToLaTeX } = await import("mathml-to-latex");
  toTex = (mathml) => MathMLToLaTeX.convert(mathml).replace(UNDER_OPERATOR, "$2_{$1}");
}

/** Converts the MathML of one page to TeX. */
export class MathmlConverter {
  /** A formula needed the library before it was loaded. The page must be read again after `loadMathml`. */
  missed = false;
  private room = MOST_CONVERTED;

  /** Gives "" where it cannot. */
  convert(mathml: string): string {
    this.missed ||= toTex === undefined;
    if (toTex === undefined || mathml.length > Math.min(LONGEST_MARKUP, this.room)) return "";
    this.room -= mathml.length;
    try {
      return toTex(mathml);
    } catch {
      // The library refuses malformed formulas, such as a fraction of one part.
      return "";
    }
  }
}

/** Without its namespace prefix, as in `m:mfrac`, or any sign that XML would refuse. */
const localName = (name: string): string => name.replace(/^.*:|[^a-z]/g, "") || "mrow";

/** Reads one `math` element, or one script of type `math/tex`. */
export class Formula {
  /** It stands on a line of its own. */
  readonly isDisplay: boolean;
  /** Its signs, with spaces between them, for when there is no TeX. */
  plain = "";
  private source: string;
  private markup = "";
  private target: "source" | "markup" | null;

  constructor(name: string, attributes: Attributes) {
    const isScript = name === "script";
    this.isDisplay = isScript ? /mode=display/.test(attributes.get("type")!) : attributes.get("display") === "block";
    this.source = attributes.get("alttext") ?? "";
    this.target = isScript ? "source" : "markup";
  }

  open(name: string, attributes: Attributes): void {
    if (name.includes("annotation")) {
      this.target =
        this.source === "" && /tex/i.test(attributes.get("encoding")?.replace("text/", "") ?? "") ? "source" : null;
    }
    if (this.target !== "markup" || this.markup.length > LONGEST_MARKUP) return;
    this.markup += `<${localName(name)}`;
    for (let each = attributes.first; each !== null; each = each.next) {
      if (/^[a-z]+$/.test(each.name)) this.markup += ` ${each.name}="${escapeUTF8(attributes.read(each))}"`;
    }
    this.markup += ">";
  }

  text(text: string): void {
    if (this.target === "source" && this.source.length < LONGEST_TEX) this.source += text;
    if (this.target !== "markup" || this.markup.length > LONGEST_MARKUP) return;
    this.markup += escapeUTF8(text);
    if (text.trim() !== "") this.plain += this.plain === "" ? text.trim() : ` ${text.trim()}`;
  }

  close(name: string): void {
    // Annotations come last in a `semantics` element.
    if (localName(name) === "semantics") this.target = "markup";
    if (this.target === "markup" && this.markup.length <= LONGEST_MARKUP) this.markup += `</${localName(name)}>`;
  }

  /** The page's own TeX, or else its MathML converted. It is "" where neither can be had. */
  tex(converter: MathmlConverter): string {
    // Old pages wrap a script's text for XML parsers.
    const source = this.source.replace(/^\s*%\s*<!\[CDATA\[|%\s*\]\]>\s*$/g, "").trim();
    return source !== "" || this.plain === "" ? source : converter.convert(`<math>${this.markup}</math>`).trim();
  }
}

import { type Attributes, walkAll } from "./parts";

/** What matters here of the formatting of a paragraph or of a run of text. */
export interface Format {
  style?: string;
  /** From 0. Nine is body text. */
  outline?: number;
  list?: string;
  listLevel?: number;
  isMono?: boolean;
  isBold?: boolean;
  isItalic?: boolean;
  isStruck?: boolean;
  isHidden?: boolean;
  /** `superscript` or `subscript`. */
  raised?: string;
}

const MONO_FONT = /courier|consolas|\bmono\b|menlo|monaco|console|\bcode\b/i;
const CODE_STYLE = /\b(source ?code|preformatted|verbatim|source text|html code)\b|^code/i;
const SWITCHES = new Map<string, keyof Format>([
  ["b", "isBold"],
  ["i", "isItalic"],
  ["strike", "isStruck"],
  ["vanish", "isHidden"],
]);

/** Notes what an element of formatting says. */
export function applyProperty(format: Format, name: string, { val, ascii }: Attributes): void {
  if (SWITCHES.has(name)) Object.assign(format, { [SWITCHES.get(name)!]: !/^(0|false|off)$/.test(val ?? "") });
  else if (name === "pStyle" || name === "rStyle" || name === "basedOn") format.style = val;
  else if (name === "outlineLvl") format.outline = Number(val);
  else if (name === "numId") format.list = val;
  else if (name === "ilvl") format.listLevel = Number(val);
  else if (name === "vertAlign") format.raised = val;
  else if (name === "rFonts" && ascii) format.isMono = MONO_FONT.test(ascii);
}

const MOST_STYLES = 5000;

export class Styles {
  private readonly formats = new Map<string | undefined, Format>();
  language: string | undefined;

  constructor(part: Uint8Array | undefined) {
    let format: Format = {};
    walkAll(part, {
      open: (name, attributes, parent) => {
        const { styleId, val = "" } = attributes;
        if (name === "style") {
          format = {};
          if (styleId && this.formats.size < MOST_STYLES) this.formats.set(styleId, format);
        } else if (name === "name" && parent === "style") {
          // A built-in style has its English name in every language.
          const heading = /^(?:heading (\d)|title)$/i.exec(val);
          if (heading) format.outline = Number(heading[1] ?? 1) - 1;
          if (CODE_STYLE.test(val)) format.isMono = true;
        } else if (name === "lang") this.language ??= attributes.val;
        else applyProperty(format, name, attributes);
      },
    });
  }

  /** The format with what it takes from its style, and from the styles that this is based on. */
  resolve(own: Format, depth = 0): Format {
    const style = depth < 10 && this.formats.get(own.style);
    return style ? { ...this.resolve(style, depth + 1), ...own } : own;
  }
}

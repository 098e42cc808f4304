/** The bits of `Run.style`. */
export const STRONG = 1;
export const EMPHASIS = 2;
export const STRIKE = 4;
export const CODE = 8;
/** Matched by a `drop` selector. */
export const DROPPED = 16;
/** Code that is marked as added. Removed code is `STRIKE`. */
export const INSERTED = 32;
/** One formula in TeX; with `DISPLAY`, on a line of its own. */
export const MATH = 64;
export const DISPLAY = 128;
/** A link within the page that may be the mark of a footnote. */
export const NOTE_MARK = 256;
/** Stands for something that is not text, such as an icon or a frame. Like a picture, it has no size and no words. */
export const STAND_IN = 512;
/** A label that is written before its panel instead, as `Box.label`. */
export const MOVED = 1024;
/** Markdown already. */
export const VERBATIM = 2048;
/** In `sup`, and in `sub`. */
export const RAISED = 4096;
export const LOWERED = 8192;

/** A stretch of a block in one style. A line break is U+2028, which the builder lets through nowhere else. */
export interface Run {
  /** With its whitespace as written; for an image, the alt text. */
  text: string;
  style: number;
  /** What the meter found in it. */
  needs: number;
  /** The `href` as written. */
  link: string | null;
  /** The picture's URL, or "" for one that is written into the page. */
  image: string | null;
}

/** A copy of a run with other text. It names every field, since a spread would give it another shape in V8. */
export function withText(run: Run, text: string, style = run.style): Run {
  return { text, style, needs: run.needs, link: run.link, image: run.image };
}

export const LINE_BREAK = "\u2028";

/** The bits of `Box.within`: what a box is, or lies inside. */
export const IN = {
  nav: 1,
  header: 2,
  footer: 4,
  aside: 8,
  main: 16,
  article: 32,
  form: 64,
  hidden: 128,
  noscript: 256,
  heading: 512,
  pre: 1024,
  item: 2048,
  cell: 4096,
  quote: 8192,
  figure: 16384,
  dialog: 32768,
  kept: 65536,
  dropped: 131072,
  definition: 262144,
} as const;

export interface BoxAttributes
  extends Partial<
    Record<"class" | "id" | "role" | "itemprop" | "colspan" | "rowspan" | "start" | "reversed" | "value", string>
  > {
  /** Its `aria-label`. */
  label?: string;
  language?: string;
  /** For a `pre`, the class of the `code` inside it. */
  codeClass?: string;
  /** For an `ol` that counts in letters or Roman numerals: "a", "A", "i" or "I". */
  numbering?: string;
  /** For an item that starts with a checkbox. */
  task?: "x" | " ";
}

/** A block-level element that holds text. Its subtree is a range of blocks and a range of boxes. */
export interface Box {
  name: string;
  attributes: BoxAttributes;
  /** For the panel of a tab or an accordion, the text of the control that shows it. */
  label: string | null;
  index: number;
  parent: Box | null;
  within: number;
  /** Its blocks are `first` up to `end`. */
  first: number;
  end: number;
  /** The index of the first box after its subtree. */
  next: number;
}

/** The text between two block boundaries. */
export interface Block {
  index: number;
  box: Box;
  runs: Run[];
  /** The styles of all its runs together. */
  styles: number;
  /** Characters other than whitespace; one of an unspaced script counts as three. */
  size: number;
  linkSize: number;
  strongSize: number;
  /** In buttons and labels. */
  controlSize: number;
  links: number;
  images: number;
  /** Its words over two letters; null where they need a dictionary. */
  words: number | null;
  /** The halves of its text's hash. */
  low: number;
  high: number;
  /** The class of the inline element in which the text starts. */
  inlineClass: string;
  /** An `hr` came between the block before it and this one. */
  afterRule: boolean;
  /** Plain, with its whitespace as written. */
  text: string;
}

/** A page as a flat list of blocks and a table of their containers, both in document order. `boxes[0]` is the page. */
export interface Outline {
  blocks: Block[];
  boxes: Box[];
}

/** 1 at the index of each of the given blocks. */
export function maskOf(outline: Outline, blocks: Block[]): Uint8Array {
  const mask = new Uint8Array(outline.blocks.length);
  for (const { index } of blocks) mask[index] = 1;
  return mask;
}

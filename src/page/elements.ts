import { interned } from "./names";

export const VOID = 1;
/** Starts a new block of text. */
export const BLOCK = 2;
/** Its content is not text that a visitor reads. */
export const OPAQUE = 4;
/** May stand in the head. */
export const METADATA = 8;
/** Ends an open paragraph. */
export const ENDS_P = 16;
/** An end tag from outside cannot reach past it. */
export const SCOPE = 32;
export const HEADING = 64;
/** A part of a drawing. Nothing reads its attributes, which on some pages are most of all. */
export const SHAPE = 128;

export interface Tag {
  name: string;
  flags: number;
  /** The open elements that this one ends, and those at which the search for them stops. */
  ends: { names: string[]; within: string[] } | null;
}

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const FLOW = `${HEADINGS} address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form header hgroup hr li main menu nav ol p pre search section summary table ul xmp`;

const GROUPS: [flag: number, names: string][] = [
  [VOID, "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr"],
  [BLOCK, `${FLOW} caption legend noscript tbody td tfoot th thead tr`],
  [OPAQUE, "iframe noembed noframes script style svg template"],
  [METADATA, "base basefont bgsound head html link meta noframes noscript script style template title"],
  [ENDS_P, FLOW],
  [SCOPE, "caption noscript table td template th"],
  [HEADING, HEADINGS],
  [SHAPE, "circle g line path polygon rect stop use"],
  [0, "a b body button code em i label option select small span strong sub sup textarea time"],
];

const IMPLIED_ENDS: [opened: string, names: string, within: string][] = [
  ["li", "li", "ul ol menu dir table"],
  ["dd dt", "dd dt", "dl table"],
  ["td th", "td th caption", "tr table"],
  ["tr", "tr caption", "table"],
  ["tbody tfoot thead", "tbody tfoot thead tr caption", "table"],
  ["option", "option", "select datalist"],
  ["rt rp", "rt rp", "ruby"],
  ["a", "a", "table"],
  ["button", "button", "table"],
];

export const TAGS = new Map<string, Tag>();

function define(name: string): Tag {
  const tag = TAGS.get(name) ?? { name: interned(name), flags: 0, ends: null };
  TAGS.set(name, tag);
  return tag;
}

for (const [flag, names] of GROUPS) for (const name of names.split(" ")) define(name).flags |= flag;
for (const [opened, names, within] of IMPLIED_ENDS) {
  for (const name of opened.split(" ")) define(name).ends = { names: names.split(" "), within: within.split(" ") };
}

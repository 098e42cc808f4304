import type { Attributes } from "../attributes";
import { DROP_MARK, KEEP_MARK } from "../selectors";
import { type Box, CODE, EMPHASIS, IN, STRIKE, STRONG } from "./outline";

const LANDMARKS = new Map<string, number>([
  ["nav", IN.nav],
  ["header", IN.header],
  ["footer", IN.footer],
  ["aside", IN.aside],
  ["main", IN.main],
  ["article", IN.article],
  ["form", IN.form],
  ["noscript", IN.noscript],
  ["pre", IN.pre],
  ["xmp", IN.pre],
  ["li", IN.item],
  ["td", IN.cell],
  ["th", IN.cell],
  ["blockquote", IN.quote],
  ["figure", IN.figure],
  ["dialog", IN.dialog],
  ["dl", IN.definition],
]);

const ROLES = new Map<string, number>([
  ["navigation", IN.nav],
  ["menu", IN.nav],
  ["menubar", IN.nav],
  ["banner", IN.header],
  ["contentinfo", IN.footer],
  ["complementary", IN.aside],
  ["main", IN.main],
  ["article", IN.article],
  ["search", IN.form],
  ["dialog", IN.dialog],
  ["alertdialog", IN.dialog],
]);

const STYLES = new Map<string, number>([
  ["b", STRONG],
  ["strong", STRONG],
  ["em", EMPHASIS],
  ["i", EMPHASIS],
  ["del", STRIKE],
  ["s", STRIKE],
  ["strike", STRIKE],
  ["code", CODE],
  ["kbd", CODE],
  ["samp", CODE],
  ["tt", CODE],
]);

const UNREAD = new Set("title select datalist textarea audio video canvas rt rp".split(" "));
const UNREAD_CLASS =
  /(?:^| )(?:sr-only|visually-?hidden|screen-reader-text|headerlink|hash-link|header-anchor|anchorjs-link|mw-editsection|linenos?|line-numbers-rows|katex-html|material-(?:icons|symbols)[\w-]*)(?: |$)/;

const NOTE = /note|admonition|callout|warning|\btip\b|topic/i;

export function landmarkOf(name: string, attributes: Attributes): number {
  const role = attributes.get("role");
  const names = attributes.class;
  if (name === "aside" && NOTE.test(`${role} ${names}`)) return 0;
  return (LANDMARKS.get(name) ?? 0) | (role === undefined ? 0 : (ROLES.get(role) ?? 0));
}

export const styleOf = (name: string): number => STYLES.get(name) ?? 0;

const PANEL = /\btab|accordi|collaps|panel|pane\b|faq|answer|toggle|expand|spoiler|^ ?S:/i;

/** Hidden until a click shows it, as tabs and accordions are, or until streamed markup is put in place. */
export const isPanel = (attributes: Attributes): boolean =>
  attributes.get("hidden") === "until-found" ||
  /^(tabpanel|region)$/.test(attributes.get("role") ?? "") ||
  attributes.has("aria-labelledby") ||
  PANEL.test(`${attributes.get("id") ?? ""} ${attributes.class ?? ""}`);

export function isHidden(attributes: Attributes): boolean {
  const style = attributes.get("style");
  return attributes.has("hidden") || (style !== undefined && /display: ?none|visibility: ?hidden/i.test(style));
}

/** An inline element whose text is no part of the prose: a control's values, an icon's name, a permalink sign. */
export function isUnread(name: string, attributes: Attributes, inCode: boolean): boolean {
  if (name !== "span" && name !== "a" && (UNREAD.has(name) || (inCode && name === "button"))) return true;
  const names = attributes.class;
  if (names !== undefined && names.length > 5 && UNREAD_CLASS.test(names)) return true;
  return name !== "img" && name !== "body" && name !== "html" && isHidden(attributes);
}

/** The attributes that are read later, in one shape. All of a page's would take more memory than its text. */
export function retained(all: Attributes): Box["attributes"] {
  const kept: Box["attributes"] = {
    class: all.class,
    id: undefined,
    role: undefined,
    itemprop: undefined,
    colspan: undefined,
    rowspan: undefined,
    start: undefined,
    language: undefined,
  };
  for (let each = all.first; each !== null; each = each.next) {
    const { name } = each;
    if (name === "id") kept.id = all.read(each);
    else if (name === "role" || name === "itemprop" || name === "colspan" || name === "rowspan" || name === "start")
      kept[name] = all.read(each);
    else if (name === "data-language" || name === "data-lang")
      kept.language = all.get("data-language") ?? all.read(each);
  }
  return kept;
}

export const marksOf = (attributes: Attributes): number =>
  (attributes.has(KEEP_MARK) ? IN.kept : 0) | (attributes.has(DROP_MARK) ? IN.dropped : 0);

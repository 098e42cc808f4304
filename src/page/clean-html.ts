import { escapeUTF8 } from "entities/escape";
import type { ReadOptions } from "../model/page";
import { resolveUrl } from "../web/url";
import type { Attributes } from "./attributes";
import { METADATA, OPAQUE, VOID } from "./elements";
import { parse } from "./parse";
import { DROP_MARK, KEEP_MARK } from "./selectors";

const FRAME = /^(nav|aside|header|footer)$/;
const NAME = /^[a-z][\w:.-]*$/;

function attributesOf(attributes: Attributes, base: string): string {
  let out = "";
  for (let each = attributes.first; each !== null; each = each.next) {
    const { name } = each;
    if (!NAME.test(name) || /^(on|data-sitewalk-)/.test(name)) continue;
    const value = attributes.read(each);
    const isReference = (name === "href" || name === "src") && !value.startsWith("#");
    const url = isReference && resolveUrl(value, base);
    out += ` ${name}="${escapeUTF8(url ? url + (/#.*/.exec(value)?.[0] ?? "") : value)}"`;
  }
  return out;
}

/** The body's markup with absolute links, and without scripts, styles, the site's frame and what the selectors leave out. */
export function cleanHtml(marked: string, base: string, { mainOnly = true }: ReadOptions): string {
  const keepsSome = marked.includes(KEEP_MARK);
  let out = "";
  // The depth of the outermost open element of each kind, or 0.
  let [depth, skipped, kept, main] = [0, 0, 0, 0];
  const isShown = (): boolean => !skipped && (kept > 0 || !keepsSome);
  const isWritten = (name: string): boolean => isShown() && NAME.test(name) && !/^(html|head|body)$/.test(name);
  parse(marked, {
    open({ name, flags }, attributes) {
      depth++;
      if (attributes.has(KEEP_MARK)) kept ||= depth;
      if (name === "main" || name === "article") main ||= depth;
      const isFrame = mainOnly && !keepsSome && (name === "nav" || (!main && FRAME.test(name)));
      const isUnseen = flags & (OPAQUE | METADATA) && name !== "html" && name !== "head";
      if (isFrame || isUnseen || attributes.has(DROP_MARK)) skipped ||= depth;
      if (isWritten(name)) out += `<${name}${attributesOf(attributes, base)}>`;
    },
    text(text) {
      if (isShown()) out += escapeUTF8(text);
    },
    close({ name, flags }) {
      if (isWritten(name) && !(flags & VOID)) out += `</${name}>`;
      if (skipped === depth) skipped = 0;
      if (kept === depth) kept = 0;
      if (main === depth) main = 0;
      depth--;
    },
  });
  return out.trim();
}

import { hash32 } from "../../model/hash";
import { cleanUrl, hostOf, originOf } from "../../web/url";
import type { PassContext } from "../observer";
import { collapse } from "../text";
import { composed } from "./meter";
import { type Block, IN, INSERTED, STAND_IN, STRIKE } from "./outline";

/** Parameters whose values differ from one request to the next. */
const VOLATILE = /^(?:[^=]*(?:nonce|token|csrf|signature|expires|timestamp)[^=]*|x-amz-[^=]*|sig|ts|_)=/i;

/** A link's target, alike on a staging copy and for every visitor. */
function targetOf(href: string, { url: page, resolve }: PassContext): string {
  let target = href;
  // Most links are paths from the root, and resolving each of them again would be slow.
  if (href[0] !== "/" || href[1] === "/" || href.includes("#")) {
    const url = resolve(href);
    if (url === null) return /^(?:mailto|tel):/i.test(href) ? href : "";
    const origin = originOf(page);
    target = url.startsWith(origin) && url[origin.length] === "/" ? url.slice(origin.length) : url;
  }
  if (!target.includes("=")) return target;
  const [path, query = ""] = cleanUrl(target).split("?", 2);
  // Links that share a page, or return to it, carry its address.
  const host = hostOf(page).replace(/:\d+$/, "");
  return `${path}?${query.split("&").filter((pair) => !VOLATILE.test(pair) && !pair.includes(host))}`.replace(
    /\?$/,
    "",
  );
}

/** Adds to a hash what a block means beyond its words: where it links, how its code is indented, and what is struck out. */
export function detailsHash(block: Block, seed: number, context: PassContext): number {
  let hash = seed;
  const { within, attributes } = block.box;
  if (within & (IN.aside | IN.nav | IN.hidden)) return hash;
  if (attributes.task !== undefined) hash = hash32(attributes.task, hash);
  if (within & IN.pre) {
    for (const indent of block.text.match(/^[ \t\u00a0]*(?=\S)/gm) ?? []) hash = hash32(indent, hash);
  }
  if (block.links === 0 && block.images === 0 && !(block.styles & (STRIKE | INSERTED | STAND_IN))) return hash;
  let lastLink: string | null = null;
  for (const { link, style, text, image } of block.runs) {
    if (link !== null && link !== lastLink && link[0] !== "#") hash = hash32(targetOf(link, context), hash);
    if (style & (STRIKE | INSERTED | STAND_IN) || image === "") hash = hash32(composed(collapse(text)), hash);
    lastLink = link;
  }
  return hash;
}

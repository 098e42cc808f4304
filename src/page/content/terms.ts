import { codeAt } from "../text";

/** Words in class names that have one meaning on nearly every site. A name's kinds are bits, in this order. */
const KINDS = [
  "comment comments commentlist disqus respond replies kommentar kommentare",
  "related recommended recommendations popular trending recirc recirculation teaser upsell yarpp outbrain taboola",
  "sidebar widget rail aside",
  "footer colophon copyright navfooter",
  "nav navbar navigation menu breadcrumb breadcrumbs pagination pager navheader docnav masthead topbar toolbar skip",
  "share sharing social newsletter subscribe signup promo ad ads advert advertisement cookie cookies consent modal popup banner",
  "caption credit figcaption",
  "author byline bio meta date tags",
];
export const KIND_COUNT = KINDS.length;
export const COMMENTS = 1;
export const RELATED = 2;
export const SIDEBAR = 4;
export const FOOTER = 8;
export const NAVIGATION = 16;
export const PROMOTION = 32;
export const CAPTION = 64;
export const BYLINE = 128;
/** The kinds that are never a page's own content, unless it is a forum. */
export const CLUTTER = 0b111111;

/** Fitted weights of the words in class names, or in text. Positive ones speak for content. */
export class Vocabulary {
  /** Open addressing on a term's hash, which is never 0. */
  private readonly hashes: Int32Array;
  private readonly weights: Float64Array;
  private readonly kindBits: Uint8Array;
  private sum = 0;
  /** The kinds of the words in the text that was scored last. */
  kinds = 0;

  constructor(weights: Record<string, number>) {
    const slots = 2 ** Math.ceil(Math.log2(4 * Object.keys(weights).length + 512));
    this.hashes = new Int32Array(slots);
    this.weights = new Float64Array(slots);
    this.kindBits = new Uint8Array(slots);
    const note = (column: Float64Array | Uint8Array, terms: string, most: number, value: number): number =>
      eachTerm(terms, most, (hash) => {
        const slot = this.slotOf(hash);
        this.hashes[slot] = hash;
        column[slot] = value;
      });
    for (const [term, weight] of Object.entries(weights)) note(this.weights, term, 1, weight);
    for (const [bit, terms] of KINDS.entries()) note(this.kindBits, terms, 100, 1 << bit);
  }

  /** The term's slot, or else a free one. */
  private slotOf(hash: number): number {
    const { hashes } = this;
    const mask = hashes.length - 1;
    let slot = (hash ^ (hash >>> 14)) & mask;
    while (hashes[slot] !== 0 && hashes[slot] !== hash) slot = (slot + 1) & mask;
    return slot;
  }

  private readonly add = (hash: number): void => {
    const slot = this.slotOf(hash);
    this.sum += this.weights[slot]!;
    this.kinds |= this.kindBits[slot]!;
  };

  score(text: string, most: number): number {
    this.sum = this.kinds = 0;
    const count = eachTerm(text, most, this.add);
    return count === 0 ? 0 : this.sum / Math.sqrt(count);
  }
}

const LONGEST = 300;

/** Calls `visit` for the first words of a text, split also at camelCase, without making strings. Returns how many. */
export function eachTerm(
  text: string,
  most: number,
  visit: (hash: number, start: number, end: number) => void,
): number {
  const end = Math.min(text.length, LONGEST);
  let count = 0;
  let start = 0;
  let hash = 0;
  let afterLower = false;
  for (let at = 0; at <= end && count < most; at++) {
    const code = at < end ? codeAt(text, at) : 0;
    const isUpper = code >= 65 && code <= 90;
    const isLower = (code >= 97 && code <= 122) || code === 0xa9 || (code >= 0xc0 && code < 0x2000);
    if (!isLower && (!isUpper || afterLower)) {
      if (hash !== 0) {
        visit(hash, start, at);
        count++;
      }
      hash = 0;
    }
    if (isUpper || isLower) {
      if (hash === 0) start = at;
      hash = (Math.imul(hash, 0x01000193) + (isUpper ? code + 32 : code)) & 0x3fffffff;
    }
    afterLower = isLower;
  }
  return count;
}

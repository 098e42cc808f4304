import { byCode } from "./codes";
import type { WholeNumbers } from "./columns";

export const NO_DEPTH = -1;

export const ORPHAN_KINDS = byCode({ 0: null, 1: "true", 2: "sitemap", 3: "near" });
export type Orphan = (typeof ORPHAN_KINDS)[number];

/** The bits of `Ranks.flags`. */
export const FLAG = {
  noindex: 1,
  /** The canonical names another URL. */
  canonicalElsewhere: 2,
  /** A path of followed links leads here from the start. */
  followable: 4,
  /** Some page links here with nofollow. */
  nofollowInlink: 8,
  /** Some indexable page links here. */
  indexableInlink: 16,
  legal: 32,
  /** The site's sitemap lists it, or a URL that redirects to it. */
  inSitemap: 64,
  /** The page was read from a file that is not HTML, such as a text file. */
  notHtml: 128,
} as const;

/**
 * What finalising works out, as columns by URL id. Redirects and aliases are folded into their targets.
 * A link to a copy counts for the copy and for its canonical, but only the canonical gets PageRank from it.
 */
export interface Ranks {
  /** The shortest click path, or `NO_DEPTH`. */
  depth: WholeNumbers;
  /** 0.1 to 1.0 for a page, else 0. */
  pageRank: Float32Array;
  /** In tenths. */
  priority: Uint8Array;
  /** Distinct other pages that link here. */
  inlinks: WholeNumbers;
  /** Those of them whose link is followed. */
  followedInlinks: WholeNumbers;
  /** The id of the page that stays, or `NO_URL`. */
  duplicateOf: WholeNumbers;
  /** The id that the page's canonical names, or `NO_URL`. */
  canonical: WholeNumbers;
  /** A position in `ORPHAN_KINDS`. */
  orphan: Uint8Array;
  wordCount: WholeNumbers;
  /** A page's rows in the tables of links and images, of which it has at most 50,000. They count only with `shape.rows`. */
  linkRows: WholeNumbers;
  imageRows: WholeNumbers;
  flags: Uint8Array;
  /** A position in `PAGE_TYPES` plus one, or 0. */
  pageType: Uint8Array;
  /** A position in `SITEMAP_REASONS`. It holds only what the other columns cannot tell: see `sitemapReason`. */
  sitemapReason: Uint8Array;
}

export interface SiteShape {
  medianDepth: number;
  /** Every page is noindex, or the start page and nearly all others, as on a staging site. */
  whollyNoindex: boolean;
  /** Pages, and how many of them are noindex or duplicates. */
  pages: number;
  noindex: number;
  duplicates: number;
  /** Pages that an export lists without `all`. */
  listed: number;
  orphans: number;
  /** The rows of the tables of links and images. Missing if a page is of format 1. */
  rows?: { links: number; images: number };
  /** Pages at each depth. */
  depths: number[];
}

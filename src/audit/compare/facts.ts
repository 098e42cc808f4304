import { wordingOf } from "../../model/text-hash";
import type { ComparedPage } from "../../tables/compared-pages";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { hostWithoutWww, originOf, spelling } from "../../web/url";

/** One side of a comparison. */
export interface Comparable extends ExportSource {
  /**
   * Whether this crawl's robots.txt disallows a URL for a user agent. A saved export has no robots.txt, and so lacks
   * this.
   */
  disallows?(url: string, userAgent?: string): boolean;
  userAgent?: string;
}

export type Row = ExportPage | OtherUrl;
/** As much of a row as is hashed. */
export type HashedRow = ComparedPage | OtherUrl;

/** What a crawl learnt of a URL. */
export const SEEN = {
  page: 0,
  /** The response shows that there is no page here: a redirect, a 404 or a file. */
  noPage: 1,
  /** An error that may hide a page, such as a 503 or a 403. */
  refused: 2,
  /** Closed by robots.txt. */
  blocked: 3,
  /** Not requested, or not answered. */
  unreached: 4,
  /** A second spelling of another URL. */
  alias: 5,
} as const;
export type Seen = (typeof SEEN)[keyof typeof SEEN];

/** `null` means that the crawl cannot tell. */
export const INDEXABILITY = [null, "indexable", "noindex", "canonicalised"] as const;

/** The facts of a URL that are compared by their hashes. */
export const FACTS = ["title", "description", "canonical", "redirect", "text"] as const;
export type Fact = (typeof FACTS)[number];

/** Removes the crawl's own origin from a URL, so that crawls of two hosts can be compared. */
export const pathOf = (url: string, origin: string): string =>
  originOf(url) === origin ? url.slice(origin.length) : url;
export const keyOf = (url: string, origin: string): string => pathOf(spelling(url), origin);

/** Whether two URLs are on the same host, ignoring `www` and the scheme. */
export const isSameSite = (url: string, other: string): boolean => hostWithoutWww(url) === hostWithoutWww(other);

export function seenOf(row: HashedRow): Seen {
  if (!("reason" in row) || row.reason === "noindex" || row.reason === "duplicate") return SEEN.page;
  if (row.reason === "alias") return SEEN.alias;
  if (row.reason === "robots") return SEEN.blocked;
  if (row.reason === "error") return row.status === 404 || row.status === 410 ? SEEN.noPage : SEEN.refused;
  return row.reason === "redirect" || row.reason === "file" ? SEEN.noPage : SEEN.unreached;
}

export function indexabilityOf(row: HashedRow): (typeof INDEXABILITY)[number] {
  if ("reason" in row) return row.reason === "noindex" ? "noindex" : null;
  if (row.noindex) return "noindex";
  // The page was only checked with a HEAD request, which cannot show a robots meta tag.
  if (row.state === "checked") return null;
  return row.indexable ? "indexable" : "canonicalised";
}

/** A fact's value. It is null if the URL has none, and undefined if the crawl cannot tell. */
export function factOf(row: HashedRow, fact: Fact, origin: string): string | null | undefined {
  if ("reason" in row) return fact === "redirect" && row.redirectTo ? keyOf(row.redirectTo, origin) : undefined;
  if (row.state === "checked" || fact === "redirect") return undefined;
  if (fact === "canonical") return row.canonical && keyOf(row.canonical, origin);
  return fact === "text" ? row.textHash && wordingOf(row.textHash) : row[fact];
}

/** A URL's state in a few words. */
export function standingOf(row: Row, origin: string): string {
  if (!("reason" in row)) return indexabilityOf(row) ?? String(row.status);
  if (row.reason === "robots") return "blocked by robots.txt";
  if (row.reason === "redirect" && row.redirectTo) return `${row.status} to ${pathOf(row.redirectTo, origin)}`;
  return seenOf(row) === SEEN.page ? row.reason : String(row.status ?? row.reason);
}

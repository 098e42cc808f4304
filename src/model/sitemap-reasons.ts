import { byCode } from "./codes";

/** Why the exported sitemap lists a page or leaves it out. */
export const SITEMAP_REASONS = byCode({
  0: "content",
  1: "included",
  2: "excluded",
  3: "noindex",
  4: "canonicalised",
  5: "duplicate",
  6: "view",
  7: "tool-page",
  8: "empty-listing",
  9: "attachment",
  10: "not-found",
  11: "other-host",
  12: "status",
  13: "long-url",
  14: "fragment",
  15: "robots",
});

export type SitemapReason = (typeof SITEMAP_REASONS)[number];

export const isReasonToList = (reason: SitemapReason): boolean => reason === "content" || reason === "included";

/** Each completes "The sitemap lists it, because …" or "The sitemap leaves it out, because …". */
const BECAUSE: Record<SitemapReason, string> = {
  content: "it is indexable and has content of its own",
  included: "it matches `sitemapInclude`",
  excluded: "it matches `sitemapExclude`",
  noindex: "it is noindex",
  canonicalised: "its canonical names another URL",
  duplicate: "another page has the same text",
  view: "it is a filtered or sorted view of another page",
  "tool-page": "it is a tool, such as a cart, a login, a search or a page's history",
  "empty-listing": "it is a listing with nothing in it",
  attachment: "it only shows one uploaded file",
  "not-found": "it says that the page was not found",
  "other-host": "it is on another host than the start",
  status: "its status is not 200",
  fragment: "search engines drop the part of its URL after the #",
  robots: "robots.txt closes it to Googlebot",
  "long-url": "its URL is longer than a sitemap allows",
};

/** The reason as a sentence. */
export const describeSitemapReason = (reason: SitemapReason): string =>
  `The sitemap ${isReasonToList(reason) ? "lists it" : "leaves it out"}, because ${BECAUSE[reason]}.`;

// The fixed lists of names that appear in answers. They are kept apart from `schemas/`, so that the CLI and the UI can
// use them without loading zod.

import { byCode } from "./codes";

export const SEVERITIES = ["critical", "high", "medium", "low", "info"] as const;

export const AREAS = [
  "seo",
  "performance",
  "accessibility",
  "tracking",
  "sea",
  "content",
  "crawlability",
  "ecommerce",
] as const;

export const CHANGE_KINDS = [
  "status",
  "indexability",
  "title",
  "description",
  "canonical",
  "redirect",
  "text",
] as const;

export const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"] as const;

/** How a segment repeats an earlier one, from the closest match to none. */
export const REPETITIONS = byCode({ 0: "102", 1: "101", 2: "100", 3: "99", 4: "98", 5: "unique" });

/** How alike a unique segment is to the closest earlier one, in percent of their words. */
export const FUZZY_BANDS = byCode({ 0: "95-99", 1: "85-94", 2: "75-84" });

/**
 * Why a crawl lacks pages, and what that makes of the result. A `partial` crawl ended as planned. A `broken` one was
 * stopped by something that went wrong, so nobody knows how much it lacks.
 */
export const GAP_STATES = {
  /** A limit that the user set, such as `maxPages` or `maxDepth`. */
  limit: "partial",
  /** A limit that the user did not choose: the caller's cap, or one of the engine's own. */
  cap: "partial",
  /** A host beside the site did not answer, such as one that a list names or that a link led to. */
  "other-host": "partial",
  /** Pages are empty without JavaScript, and no browser gave their content. */
  javascript: "partial",
  /** The site stopped answering, or answered with server errors. */
  "host-down": "broken",
  /** The site refused the password, cookies or headers. */
  credentials: "broken",
  /** The site kept the crawler out with a bot wall or a rate limit. */
  blocked: "broken",
  /** The sitemap or WordPress listing that names the pages could not be read. */
  listing: "broken",
  cancelled: "broken",
} as const;

export type GapCause = keyof typeof GAP_STATES;
export const GAP_CAUSES = Object.keys(GAP_STATES) as [GapCause, ...GapCause[]];

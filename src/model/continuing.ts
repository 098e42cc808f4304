import { ANONYMOUS_PAGES } from "./limits";
import type { CrawlStatus } from "./schemas/crawls";
import type { Summary } from "./schemas/summary";

const metPageLimit = ({ cutOff }: Summary): boolean => cutOff.some(({ reason }) => reason === "max-pages");

/** Why a finished crawl cannot be continued, as the end of a sentence. Null where it can be. */
export function whyNotContinued(
  { summary, options, project }: Pick<CrawlStatus, "summary" | "options" | "project">,
  isImported: boolean,
): string | null {
  const { state } = summary!.completeness;
  if (isImported) return "it was imported";
  if (project !== null) return "it is a project's run; raise the project's `maxPages` and run it again";
  if (options.words) return "it counted words; count them again with a higher `maxPages`";
  if (state === "broken" || metPageLimit(summary!)) return null;
  return state === "whole" ? "it has the whole site" : "its page limit is not what cut it off";
}

/**
 * The `maxPages` to suggest for continuing a crawl: 0, which is the caller's cap, if the crawl met its page limit, and
 * otherwise the limit that it had. Null where continuing would be refused.
 */
export function limitToContinueWith(crawl: CrawlStatus, hasToken: boolean): number | null {
  const { summary, options, audit } = crawl;
  if (!summary || whyNotContinued(crawl, audit === null)) return null;
  const { state, gaps } = summary.completeness;
  if (!metPageLimit(summary)) return options.maxPages;
  // Without a token the default limit is lower than the cap, so it can be raised although the user did not set it.
  const canRaise = hasToken ? gaps.some(({ cause }) => cause === "limit") : options.maxPages < ANONYMOUS_PAGES;
  return canRaise || state === "broken" ? 0 : null;
}

import { GAP_STATES } from "./enums";
import type { Completeness, Gap, Summary } from "./schemas/summary";
import { STATE_WORDING } from "./url-wording";
import type { UrlState } from "./urls";
import { counted } from "./wording";

export { GAP_CAUSES, type GapCause } from "./enums";
export type { Completeness, Gap };

export interface CrawlEnding extends Pick<Summary, "cutOff"> {
  isCancelled: boolean;
  /** The page limit, where it is the caller's cap and not the user's own choice. */
  pageCap?: number;
  /** What the crawl noticed as it went, such as a host that died. */
  noticed: Gap[];
}

const breaksCrawl = ({ cause }: Gap): boolean => GAP_STATES[cause] === "broken";

function limitGaps({ cutOff, pageCap }: CrawlEnding): Gap[] {
  return cutOff.flatMap(({ reason, urls, option }): Gap | [] => {
    const { limit } = STATE_WORDING[reason];
    if (!limit) return [];
    const leftOut = `left out at least ${counted(urls, "URL")}`;
    return reason === "max-pages" && pageCap !== undefined
      ? { cause: "cap", message: `The server's limit of ${counted(pageCap, "page")} for this crawl ${leftOut}.` }
      : { cause: "limit", message: `${limit} (\`${option}\`) ${leftOut}.` };
  });
}

/** The one place that decides whether a result is whole. */
export function judgeCompleteness(ending: CrawlEnding): Completeness {
  const cancel: Gap[] = ending.isCancelled ? [{ cause: "cancelled", message: "The crawl was cancelled." }] : [];
  const gaps = [...cancel, ...ending.noticed, ...limitGaps(ending)];
  const breaks = gaps.filter(breaksCrawl);
  return {
    state: breaks.length > 0 ? "broken" : gaps.length > 0 ? "partial" : "whole",
    gaps: [...breaks, ...gaps.filter((gap) => !breaksCrawl(gap))],
  };
}

/** Adds `completeness` to a summary of format 1, which was stored without it, from what that summary does hold. */
export function withCompleteness(summary: Summary, wasCancelled = false): Summary {
  if (summary.completeness) return summary;
  const { cutOff, truncated } = summary;
  const has = (reason: UrlState): boolean => cutOff.some((cut) => cut.reason === reason);
  const isCancelled = truncated && (wasCancelled || has("queued"));
  const noticed: Gap[] = has("host-down") ? [{ cause: "host-down", message: "A host stopped answering." }] : [];
  if (truncated && judgeCompleteness({ cutOff, isCancelled, noticed }).state === "whole")
    noticed.push({ cause: "cap", message: "The crawl stopped before the end of the site." });
  return { ...summary, completeness: judgeCompleteness({ cutOff, isCancelled, noticed }) };
}

/** What to tell a reader of the result, in one paragraph. Null for a whole result, which needs no remark. */
export function completenessNotice({ state, gaps }: Completeness): string | null {
  if (state === "whole") return null;
  const opening = state === "broken" ? "The crawl broke off, so this result is partial." : "This result is partial.";
  return [opening, ...gaps.map(({ message }) => message)].join(" ");
}

/** Says that a crawl kept to its start's directory, if that left URLs out. Such a result is whole, but not the site. */
export function directoryNotice({ cutOff }: Pick<Summary, "cutOff">): string | null {
  const outside = cutOff.find(({ reason }) => reason === "outside-directory");
  if (!outside) return null;
  return `This is only part of the site. The crawl kept to the directory that it started in, and left out at least ${counted(outside.urls, "URL")} elsewhere.`;
}

/** A word for a table's cell, beside the crawl's state. */
export const COMPLETENESS_LABELS: Record<Completeness["state"], string> = {
  whole: "whole",
  partial: "partial",
  broken: "broke off",
};

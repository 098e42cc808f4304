import type { Tracking } from "../../crawl/firecrawl/tracking";
import { Problem } from "../../model/problem";
import type { Call } from "../route";
import type { ScrapeOptions } from "./schemas";

export const formatsOf = ({ formats }: ScrapeOptions): string[] =>
  formats.length > 0 ? [...new Set(formats.map(({ type }) => type))] : ["markdown"];

/** What the `changeTracking` format asks for, or null without that format. */
export function trackingOf({ caller }: Call, options: ScrapeOptions): Tracking | null {
  const format = options.formats.find(({ type }) => type === "changeTracking");
  if (!format) return null;
  if (!formatsOf(options).includes("markdown"))
    throw new Problem("invalid", "The changeTracking format compares markdown, so ask for the markdown format too.");
  if (caller.user === null)
    throw new Problem("unauthorized", "The changeTracking format needs a token, since each user has a history.");
  return { user: caller.user, tag: format.tag ?? "", wantsDiff: format.modes.length > 0 };
}

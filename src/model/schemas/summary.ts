import * as z from "zod";
import { GAP_CAUSES } from "../enums";
import { MODES } from "../options";
import { URL_STATES } from "../urls";
import { count, flag, number, text, texts, time } from "./basics";

export const Gap = z.object({
  cause: z.enum(GAP_CAUSES),
  message: text.describe("A sentence for people. It may hold a URL of the site, and names options in backticks"),
});
export type Gap = z.output<typeof Gap>;

/** Whether a result has every page that the crawl's options asked for, and if not, why. */
export const Completeness = z.object({
  state: z.enum(["whole", "partial", "broken"]),
  gaps: z.array(Gap).describe("Why pages are missing. What broke the crawl comes first"),
});
export type Completeness = z.output<typeof Completeness>;

/** Something that kept URLs out of the crawl. */
export const CutOff = z.object({
  reason: z.enum(URL_STATES),
  urls: count,
  option: text.nullable().describe("The option that would let these URLs in, by its JSON name"),
});
export type CutOff = z.output<typeof CutOff>;

export const Trap = z.object({
  kind: z.enum(["calendar", "growing-path", "facets", "session-id", "endless-pages"]),
  pattern: text,
  urls: count.describe("How many URLs were left out because of it"),
});
export type Trap = z.output<typeof Trap>;

/** URLs that the crawl chose not to fetch. They do not make it partial. */
export const Skipped = z.object({
  kind: z
    .enum(["view", "tool", "action"])
    .describe("Views of other pages, noindex tool pages, or links that would act. `allViews` fetches the first two"),
  pattern: text.nullable().describe("What these URLs have in common. Null for actions, and for the smallest families"),
  urls: count,
  example: text,
});
export type Skipped = z.output<typeof Skipped>;

export const Summary = z.object({
  id: text,
  startUrl: text.describe("Where the start URL's own redirects ended"),
  requestedUrl: text.describe("The start URL as it was given"),
  mode: z.enum(MODES),
  startedAt: time,
  finishedAt: time.nullable(),
  durationMs: number,
  totalPages: count.describe("The pages that an export lists"),
  fetchedPages: count.describe("All pages, noindex pages and duplicates included"),
  knownUrls: count,
  totalLinks: count.optional().describe("The rows of the table `links`. A crawl by version 0.1.0 lacks this"),
  totalImages: count.optional().describe("The rows of the table `images`. A crawl by version 0.1.0 lacks this"),
  totalRedirects: count.optional().describe("The rows of the table `redirects`. A crawl by version 0.1.0 lacks this"),
  noindexPages: count,
  duplicatePages: count,
  orphanPages: count,
  unchangedPages: count.optional().describe("Pages reused from an earlier run after a 304. Exports leave this out"),
  usage: z
    .object({ requests: count, bytesDownloaded: count, rowsWritten: count, alarms: count, longestAlarmMs: number })
    .optional()
    .describe("What the crawl cost. Exports leave this out"),
  completeness: Completeness,
  truncated: flag.describe("`completeness.state` is not `whole`"),
  complete: flag.describe(
    "The result is whole, and was crawled by links with nothing excluded, so a missing link proves something",
  ),
  whollyNoindex: flag,
  usedSitemap: flag,
  cutOff: z.array(CutOff),
  failures: z.record(text, count).describe("URLs that gave no page, by cause: `http-404`, `timeout`, `throttled`"),
  statuses: z.record(text, count).describe("Requested URLs by HTTP status"),
  depths: z.array(count).describe("How many pages there are at each depth"),
  traps: z.array(Trap),
  skipped: z.array(Skipped).optional().describe("Absent from a crawl that version 0.1 made"),
  notices: texts.describe("Sentences that the user should read"),
});
export type Summary = z.output<typeof Summary>;

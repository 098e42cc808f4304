// The answers of the routes that imitate Firecrawl.
import * as z from "zod";
import { count, text, texts, time } from "./basics";
import { crawlsRemaining } from "./crawls";

const warning = text.optional();

export const FirecrawlDocument = z.object({
  url: text,
  markdown: text.optional(),
  html: text.optional(),
  rawHtml: text.optional(),
  links: texts.optional(),
  images: texts.optional(),
  attributes: z.array(z.object({ selector: text, attribute: text, values: texts })).optional(),
  changeTracking: z
    .object({
      previousScrapeAt: time.nullable(),
      changeStatus: z.enum(["new", "same", "changed", "removed"]),
      visibility: z.literal("visible"),
      diff: z.object({ text, json: z.unknown() }).optional(),
    })
    .optional(),
  warning,
  metadata: z.looseObject({ sourceURL: text, url: text, statusCode: count.nullable() }),
});
export type FirecrawlDocument = z.output<typeof FirecrawlDocument>;

export const FirecrawlScrape = z.object({ data: FirecrawlDocument });
export type FirecrawlScrape = z.output<typeof FirecrawlScrape>;

export const FirecrawlMap = z.object({
  warning,
  links: z.array(z.object({ url: text, title: text.optional(), description: text.optional() })),
});
export type FirecrawlMap = z.output<typeof FirecrawlMap>;

export const FirecrawlStarted = z.object({
  id: text,
  url: text.describe("Where to ask for the job's status"),
  crawlsRemaining,
  warning,
  invalidURLs: texts.optional(),
});
export type FirecrawlStarted = z.output<typeof FirecrawlStarted>;

export const FirecrawlJob = z.object({
  status: z.enum(["scraping", "completed", "failed", "cancelled"]),
  completed: count,
  total: count,
  creditsUsed: count,
  expiresAt: time.optional(),
  error: text.nullish(),
  warning,
  next: text.optional().describe("Where to ask for the next documents"),
  data: z.array(FirecrawlDocument),
});
export type FirecrawlJob = z.output<typeof FirecrawlJob>;

export const FirecrawlActiveJobs = z.object({
  crawls: z.array(z.object({ id: text, teamId: text.nullable(), url: text })),
});
export type FirecrawlActiveJobs = z.output<typeof FirecrawlActiveJobs>;

export const FirecrawlCancelled = z.object({ status: z.literal("cancelled") });
export type FirecrawlCancelled = z.output<typeof FirecrawlCancelled>;

export const FirecrawlErrors = z.object({
  errors: z.array(z.object({ id: text, url: text, code: text, error: text })),
  robotsBlocked: texts,
});
export type FirecrawlErrors = z.output<typeof FirecrawlErrors>;

export const FirecrawlCredits = z.object({
  data: z.object({
    remainingCredits: count,
    planCredits: count,
    billingPeriodStart: z.null(),
    billingPeriodEnd: z.null(),
  }),
});
export type FirecrawlCredits = z.output<typeof FirecrawlCredits>;

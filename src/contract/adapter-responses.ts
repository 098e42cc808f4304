import * as z from "zod";
import { count, flag, text, texts, time } from "../model/schemas/basics";
import { clamped, crawlsRemaining, Probed, ProbeReport } from "../model/schemas/crawls";
import { Completeness } from "../model/schemas/summary";

// The answers of the routes that imitate Firecrawl and crawller.dev.

const warning = text.optional();

export const FirecrawlDocument = z.object({
  url: text,
  markdown: text.optional(),
  html: text.optional(),
  rawHtml: text.optional(),
  links: texts.optional(),
  images: texts.optional(),
  attributes: z.array(z.object({ selector: text, attribute: text, values: texts })).optional(),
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

export const CrawllerProbe = Probed.extend({
  modes: z.array(ProbeReport.shape.modes.element.extend({ mode: text })),
  recommended: text,
});
export type CrawllerProbe = z.output<typeof CrawllerProbe>;

export const CrawllerStarted = z.object({ job_id: text, mode: text, crawls_remaining: crawlsRemaining, clamped });
export type CrawllerStarted = z.output<typeof CrawllerStarted>;

const crawllerPage = z.object({
  url: text,
  title: text,
  description: text,
  content: text,
  wordCount: count,
  extraction_method: text.nullable(),
  metadata: z.object({ canonical: text.nullable(), openGraph: z.record(text, text) }),
  schema: z.object({ jsonLd: z.array(z.unknown()), microdata: z.array(z.unknown()) }),
  links: z.object({ internal: texts, external: texts }),
  error: text.nullable(),
});

const crawllerSummary = z.object({
  startUrl: text,
  baseDomain: text,
  totalPages: count,
  successPages: count,
  errorPages: count,
  emptyPages: count,
  discoveredUrls: count,
  maxDepth: count,
  crawlMode: text,
  workers: count,
  crawlTime: text,
  timestamp: time,
  usedSitemap: flag,
  truncated: flag,
  completeness: Completeness,
});

export const CrawllerStatus = z.object({
  state: z.enum(["running", "complete"]),
  progress: z
    .object({ state: text, crawled: count, discovered: count, max_pages: count, current: text.nullable() })
    .optional()
    .describe("Only while the crawl runs"),
  saved_as: text.optional().describe("The `file` to give to /api/export.php, once the crawl is complete"),
  data: z.object({ pages: z.array(crawllerPage), summary: crawllerSummary }).optional(),
});
export type CrawllerStatus = z.output<typeof CrawllerStatus>;

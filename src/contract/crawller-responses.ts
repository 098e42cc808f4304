import * as z from "zod";
import { count, flag, text, texts, time } from "../model/schemas/basics";
import { clamped, crawlsRemaining, Probed, ProbeReport } from "../model/schemas/crawls";
import { Completeness } from "../model/schemas/summary";

// The answers of the routes that imitate crawller.dev.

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

import * as z from "zod";
import { HIDDEN_OPTIONS, MODES, optionsSchema } from "../options";
import { PROBLEM_CODES } from "../problem";
import { AuditSummary } from "./audit";
import { count, flag, number, text, texts, time } from "./basics";
import { Summary } from "./summary";

export const CrawlState = z.enum(["queued", "running", "paused", "complete", "cancelled", "failed"]);
export type CrawlState = z.output<typeof CrawlState>;

export const Phase = z.enum(["site-checks", "crawl", "pagespeed", "aggregation", "done"]);
export type Phase = z.output<typeof Phase>;

export const Progress = z.object({
  phase: Phase,
  percent: number,
  crawled: count.describe("URLs that counted towards `maxPages`"),
  queued: count,
  discovered: count,
  errors: count,
  maxPages: count,
  current: text.nullable(),
  pagesPerSecond: number,
  secondsLeft: number.nullable(),
});
export type Progress = z.output<typeof Progress>;

/** A crawl's options as they may be shown again. */
export const PublicOptions = optionsSchema.omit(HIDDEN_OPTIONS).required({ url: true, mode: true, maxPages: true });
export type PublicOptions = z.output<typeof PublicOptions>;

export const CrawlStatus = z.object({
  id: text,
  url: text,
  state: CrawlState,
  reason: z
    .object({ code: z.enum([...PROBLEM_CODES, "paused", "interrupted", "storage"]), message: text })
    .nullable()
    .describe("Why the crawl failed or paused"),
  project: text.nullable(),
  imported: flag.describe("It came from a bundle, so only its pages' titles and text are known"),
  createdAt: time,
  expiresAt: time.nullable(),
  options: PublicOptions,
  progress: Progress,
  summary: Summary.nullable().describe("Null until the crawl has results"),
  audit: AuditSummary.nullable(),
});
export type CrawlStatus = z.output<typeof CrawlStatus>;

export const crawlsRemaining = count
  .nullable()
  .describe("How many more crawls this address may start this hour; null for a caller with a token");

export const clamped = texts.describe("A sentence for each value that was changed to fit the caller's limits");

export const CrawlStatusAndQuota = CrawlStatus.extend({ crawlsRemaining });
export type CrawlStatusAndQuota = z.output<typeof CrawlStatusAndQuota>;

export const Resumed = CrawlStatus.extend({ clamped });
export type Resumed = z.output<typeof Resumed>;

export const CrawlList = z.object({ crawls: z.array(CrawlStatus) });
export type CrawlList = z.output<typeof CrawlList>;

export const Started = z.object({ id: text, crawlsRemaining, clamped, notices: texts });
export type Started = z.output<typeof Started>;

/** Which credentials a crawl or a project has. It never holds a value. */
export const CredentialNames = z.object({ auth: flag, headers: texts, cookies: texts, proxy: flag.optional() });
export type CredentialNames = z.output<typeof CredentialNames>;

/** What it takes to make the same crawl again. */
export const Repeat = z.object({
  options: optionsSchema.partial().describe("A body for `POST /api/crawls`, with the crawl's list of URLs"),
  credentials: CredentialNames.nullable().describe(
    "The credentials to give again, since a crawl forgets their values. Null where the crawl has no record of them",
  ),
});
export type Repeat = z.output<typeof Repeat>;

export const ProbeReport = z.object({
  url: text.describe("Where the URL's own redirects ended"),
  modes: z.array(
    z.object({
      mode: z.enum(MODES),
      available: flag,
      pages: count.nullable().describe("What a few requests showed; the note says whether there may be more"),
      note: text,
    }),
  ),
  recommended: z.enum(MODES),
  reason: text,
});
export type ProbeReport = z.output<typeof ProbeReport>;

export const Probed = ProbeReport.extend({ clamped });
export type Probed = z.output<typeof Probed>;

export const Imported = z.object({ id: text, pages: count.describe("The pages stored so far") });
export type Imported = z.output<typeof Imported>;

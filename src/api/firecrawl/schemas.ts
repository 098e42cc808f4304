import * as z from "zod";
import { LIMITS } from "../../model/limits";

/** An option that is accepted and ignored, because it only matters to a crawler with a browser. */
const ignored = () => z.unknown().optional();

/**
 * An unsupported option. It is accepted only with a value that asks for nothing, because some SDKs send every default.
 */
const refused = (why: string, isHarmless = (_value: unknown): boolean => false) =>
  z
    .unknown()
    .refine((value) => !value || isHarmless(value), `this server ${why}`)
    .optional();

const NO_BROWSER = "only loads pages in its browser";
const NO_MODEL = "runs no language model";
const ONE_ADDRESS = "fetches from its own address only";

const url = z.string().trim().min(1).max(LIMITS.urlLength);
const selectors = z.array(z.string().min(1).max(900)).max(20).default([]);
const patterns = z.array(z.string().max(300)).max(100).default([]);
const flag = (usual = false) => z.boolean().default(usual);
const sitemap = z.enum(["skip", "include", "only"]).default("include");

const format = z.preprocess(
  (given) => (typeof given === "string" ? { type: given } : given),
  z.object({
    type: z.enum(["markdown", "html", "rawHtml", "links", "images", "attributes"], {
      error: ({ input }) =>
        `this server cannot give the format ${String(input).slice(0, 40)}, only markdown, html, rawHtml, links, images and attributes`,
    }),
    selectors: z
      .array(z.object({ selector: z.string().min(1).max(900), attribute: z.string().regex(/^[\w:.-]{1,90}$/) }))
      .max(20)
      .default([]),
  }),
);

const everyCall = {
  origin: ignored(),
  integration: ignored(),
  auditMetadata: ignored(),
  timeout: z.number().positive().optional(),
  location: refused(ONE_ADDRESS),
  threatProtection: refused("does not screen sites for threats"),
  zeroDataRetention: refused("stores what it fetches"),
};

const scrapeOptions = z.strictObject({
  ...everyCall,
  formats: z.array(format).max(10).prefault(["markdown"]),
  onlyMainContent: flag(true),
  includeTags: selectors,
  excludeTags: selectors,
  headers: z.record(z.string(), z.string()).default({}),
  waitFor: z.number().min(0).max(60_000).optional(),
  parsers: ignored(),
  skipTlsVerification: ignored(),
  removeBase64Images: ignored(),
  fastMode: ignored(),
  blockAds: ignored(),
  maxAge: ignored(),
  storeInCache: ignored(),
  toolDetail: ignored(),
  actions: refused(NO_BROWSER, (actions) => Array.isArray(actions) && actions.every((it) => it?.type === "wait")),
  mobile: refused(NO_BROWSER),
  profile: refused(NO_BROWSER),
  proxy: refused(ONE_ADDRESS, (proxy) => proxy === "basic" || proxy === "auto"),
  minAge: refused("has no cache to answer from"),
  lockdown: refused("has no cache to answer from"),
  useMock: refused("has no mocks"),
  checkPromptInjection: refused(NO_MODEL),
  redactPII: refused(NO_MODEL),
  domainTools: refused("has no domain tools"),
});

const everyJob = {
  maxConcurrency: z.int().min(1).optional(),
  webhook: refused("sends no webhooks for these jobs, so poll their status"),
};

export const scrapeSchema = scrapeOptions.extend({ url });

export const batchSchema = scrapeOptions.extend({
  ...everyJob,
  urls: z.array(z.string().max(LIMITS.urlLength)).min(1).max(LIMITS.listUrls),
  ignoreInvalidURLs: flag(true),
  appendToId: refused("cannot add to a batch that has started"),
});

export const crawlSchema = z.strictObject({
  ...everyCall,
  ...everyJob,
  url,
  sitemap,
  includePaths: patterns,
  excludePaths: patterns,
  regexOnFullURL: flag(),
  maxDiscoveryDepth: z.int().min(0).max(1000).optional(),
  limit: z.int().min(1).default(10_000),
  crawlEntireDomain: flag(),
  allowExternalLinks: flag(),
  allowSubdomains: flag(),
  ignoreRobotsTxt: flag(),
  delay: z.number().min(0).max(3600).optional(),
  scrapeOptions: scrapeOptions.prefault({}),
  deduplicateSimilarURLs: ignored(),
  ignoreQueryParameters: refused("keeps queries apart; leave them out with excludePaths and regexOnFullURL"),
  robotsUserAgent: refused("reads robots.txt as Sitewalk"),
  prompt: refused(NO_MODEL),
});

export const mapSchema = z.strictObject({
  ...everyCall,
  url,
  sitemap,
  search: z.string().max(200).optional(),
  includeSubdomains: flag(true),
  ignoreQueryParameters: flag(true),
  limit: z.int().min(1).max(100_000).default(5000),
  ignoreCache: ignored(),
});

export type ScrapeOptions = z.output<typeof scrapeOptions>;
export type BatchBody = z.output<typeof batchSchema>;
export type CrawlBody = z.output<typeof crawlSchema>;
export type MapBody = z.output<typeof mapSchema>;

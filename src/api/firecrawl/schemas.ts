// Each option is honoured, or is refused by name. docs/compatibility.md lists which.
import * as z from "zod";
import { WEBHOOK_EVENTS } from "../../crawl/firecrawl/webhook";
import { LIMITS } from "../../model/limits";
import { OPTIONS } from "../../model/options";
import { fromN8n } from "./n8n";

/** Says who is calling, and asks for nothing. */
const label = () => z.unknown().optional();

/** Says how a cache may be used. Every page is fetched afresh, which any such setting allows. */
const cacheSetting = () => z.union([z.boolean(), z.number()]).optional();

const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === "object" && Object.values(value).every(isEmpty));

/**
 * An unsupported option. It is accepted only with a value that asks for nothing, because some SDKs send every default.
 */
const refused = (why: string, isHarmless = (_value: unknown): boolean => false) =>
  z
    .unknown()
    .refine((value) => isEmpty(value) || isHarmless(value), `this server ${why}`)
    .optional();

/** An option that describes what this server always does, and so cannot be false. */
const alwaysOn = (what: string) => z.literal(true, { error: `this server always ${what}` }).optional();

const NO_BROWSER = "only loads pages in its browser";
const NO_MODEL = "runs no language model";
const ONE_ADDRESS = "fetches from its own address only";

const url = z.string().trim().min(1).max(LIMITS.urlLength);
const selectors = z.array(z.string().min(1).max(900)).max(20).default([]);
const patterns = z.array(z.string().max(300)).max(100).default([]);
const flag = (usual = false) => z.boolean().default(usual);
const sitemap = z.enum(["skip", "include", "only"]).default("include");

/** Takes a string as short for an object with that one field. */
const orShort = <Schema extends z.ZodType>(field: string, schema: Schema) =>
  z.preprocess((given) => (typeof given === "string" ? { [field]: given } : given), schema);

const FORMATS = ["markdown", "html", "rawHtml", "links", "images", "attributes", "changeTracking"] as const;

const format = orShort(
  "type",
  z.object({
    type: z.enum(FORMATS, {
      error: ({ input }) =>
        `this server cannot give the format ${String(input).slice(0, 40)}, only ${FORMATS.join(", ")}`,
    }),
    selectors: z
      .array(z.object({ selector: z.string().min(1).max(900), attribute: z.string().regex(/^[\w:.-]{1,90}$/) }))
      .max(20)
      .default([]),
    modes: z.array(z.literal("git-diff", { error: `the only mode is git-diff: this server ${NO_MODEL}` })).default([]),
    tag: z.string().max(200).nullish(),
    schema: refused(NO_MODEL),
    prompt: refused(NO_MODEL),
  }),
);

const parser = orShort(
  "type",
  z.strictObject({
    type: z.literal("pdf"),
    mode: z.enum(["fast", "auto"], { error: "this server reads a PDF's own text, and has no OCR" }).optional(),
    maxPages: refused("reads all the pages of a PDF"),
  }),
);

const areWaits = (actions: unknown): boolean =>
  Array.isArray(actions) && actions.every((action) => action?.type === "wait" && !action.selector);

const everyCall = {
  origin: label(),
  integration: label(),
  auditMetadata: label(),
  timeout: z.number().positive().optional(),
  location: refused(ONE_ADDRESS),
  threatProtection: refused("does not screen sites for threats"),
  zeroDataRetention: refused("stores what it fetches"),
};

const scrapeOptions = z.strictObject({
  ...everyCall,
  formats: z.array(format).max(10).default([]),
  onlyMainContent: flag(true),
  includeTags: selectors,
  excludeTags: selectors,
  headers: z.record(z.string(), z.string()).default({}),
  waitFor: z.number().min(0).max(60_000).optional(),
  parsers: z.array(parser).max(5).prefault(["pdf"]),
  fastMode: flag(),
  // Some SDKs send true unasked. It only matters where a certificate is bad, and that page's error then says so.
  skipTlsVerification: z.boolean().optional(),
  removeBase64Images: alwaysOn("leaves base64 images out of the markdown"),
  blockAds: alwaysOn("blocks known trackers and ad servers"),
  maxAge: cacheSetting(),
  storeInCache: cacheSetting(),
  actions: refused(`${NO_BROWSER}, and waits for a time`, areWaits),
  mobile: refused(NO_BROWSER),
  profile: refused(NO_BROWSER),
  proxy: refused(ONE_ADDRESS, (proxy) => proxy === "basic" || proxy === "auto"),
  minAge: refused("has no cache to answer from"),
  lockdown: refused("has no cache to answer from"),
  useMock: refused("has no mocks"),
  checkPromptInjection: refused(NO_MODEL),
  redactPII: refused(NO_MODEL),
  domainTools: refused("has no domain tools"),
  toolDetail: refused("has no domain tools"),
});

const webhook = orShort(
  "url",
  z.strictObject({
    url,
    headers: OPTIONS.headers.schema,
    metadata: z.record(z.string(), z.unknown()).default({}),
    events: z.array(z.enum(WEBHOOK_EVENTS)).default([...WEBHOOK_EVENTS]),
  }),
).refine((given) => JSON.stringify(given).length <= 50_000, "is over 50,000 characters");

const everyJob = {
  maxConcurrency: z.int().min(1).optional(),
  webhook: z.preprocess((given) => (isEmpty(given) ? undefined : given), webhook.optional()),
};

export const scrapeSchema = z.preprocess(fromN8n, scrapeOptions.extend({ url }));

export const batchSchema = z.preprocess(
  fromN8n,
  scrapeOptions.extend({
    ...everyJob,
    urls: z.array(z.string().max(LIMITS.urlLength)).min(1).max(LIMITS.listUrls),
    ignoreInvalidURLs: flag(true),
    appendToId: refused("cannot add to a batch that has started"),
  }),
);

export const crawlSchema = z.preprocess(
  fromN8n,
  z.strictObject({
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
    ignoreQueryParameters: flag(),
    delay: z.number().min(0).max(3600).optional(),
    scrapeOptions: scrapeOptions.prefault({}),
    deduplicateSimilarURLs: alwaysOn("takes two spellings of a URL as one page"),
    robotsUserAgent: refused("reads robots.txt as Sitewalk"),
    prompt: refused(NO_MODEL),
  }),
);

export const mapSchema = z.strictObject({
  ...everyCall,
  url,
  sitemap,
  search: z.string().max(200).optional(),
  includeSubdomains: flag(true),
  ignoreQueryParameters: flag(true),
  limit: z.int().min(1).max(100_000).default(5000),
  ignoreCache: cacheSetting(),
});

export type ScrapeOptions = z.output<typeof scrapeOptions>;
export type BatchBody = z.output<typeof batchSchema>;
export type CrawlBody = z.output<typeof crawlSchema>;
export type MapBody = z.output<typeof mapSchema>;

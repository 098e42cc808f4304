import * as z from "zod";
import { LIMITS } from "./limits";

export const MODES = ["links", "sitemap", "wordpress", "list"] as const;
export type Mode = (typeof MODES)[number];

/** The default for callers without a token, and for the route that crawls while its caller waits. */
export const SMALL_CRAWL_PAGES = 250;
export const USER_AGENT = "Mozilla/5.0 (compatible; Sitewalk/0.1)";

const count = (least: number, most: number) => z.int().min(least).max(most);
const strings = (most = 100) => z.array(z.string().min(1).max(1000)).max(most).default([]);
const flag = () => z.boolean().default(false);
const headerValue = z
  .string()
  .max(8192)
  .regex(/^[\t\x20-\x7e]*$/, "must be printable ASCII on one line");
const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a header name");

/**
 * A crawl's options. The HTTP API, OpenAPI, MCP, the UI's form and the CLI's flags derive from this.
 * In `meta`, `group` is the help section, `value` the placeholder, and `flag` a CLI name that is not the key's.
 */
export const optionsSchema = z.strictObject({
  url: z.string().trim().min(1).max(LIMITS.urlLength).optional().meta({ description: "Where to start" }),
  urls: z.array(z.string().trim().max(LIMITS.urlLength)).max(LIMITS.listUrls).default([]).meta({
    description: "The URLs of a list, or further places to start",
  }),
  mode: z.enum(MODES).optional().meta({
    group: "Crawl",
    description: "How pages are found (default: links, or list when only a list is given)",
  }),
  maxPages: count(0, Number.MAX_SAFE_INTEGER)
    .optional()
    .meta({
      group: "Crawl",
      value: "N",
      description: `Most pages to fetch; 0 is your cap (default: the whole site up to your cap, or ${SMALL_CRAWL_PAGES} without a token)`,
    }),
  maxDepth: count(0, 1000).optional().meta({ group: "Crawl", value: "N", description: "Most clicks from the start" }),
  follow: flag().meta({ group: "Crawl", description: "Follow links from a list's pages too" }),
  wpTypes: z.array(z.string().min(1).max(100)).min(1).max(100).default(["posts", "pages"]).meta({
    group: "Crawl",
    value: "TYPE",
    description: "WordPress types to crawl, or all",
  }),
  fresh: flag().meta({
    group: "Crawl",
    description: "Download every page, even if it is unchanged since the last run",
  }),

  wholeSite: flag().meta({ group: "Scope", description: "Leave the start URL's directory" }),
  subdomains: flag().meta({ group: "Scope", description: "Crawl the site's subdomains too" }),
  include: strings().meta({ group: "Scope", value: "REGEX", description: "Fetch only URLs that match" }),
  exclude: strings().meta({ group: "Scope", value: "REGEX", description: "Fetch no URL that matches" }),
  ignoreRobots: flag().meta({ group: "Scope", description: "Ignore robots.txt, on a site that you own" }),
  ignoreSitemaps: flag().meta({ group: "Scope", description: "Do not read the site's sitemaps" }),
  followHosts: flag().meta({ group: "Scope", description: "Follow links to other hosts" }),
  maxHosts: count(1, LIMITS.hosts)
    .default(20)
    .meta({ group: "Scope", value: "N", description: "Most hosts to follow links to" }),
  maxHostPages: count(1, LIMITS.pages)
    .optional()
    .meta({ group: "Scope", value: "N", description: "Most pages a host" }),
  allowDomains: strings().meta({
    group: "Scope",
    flag: "allow-domain",
    value: "DOMAIN",
    description: "Follow links only to this domain or ending (.com)",
  }),
  excludeDomains: strings().meta({
    group: "Scope",
    flag: "exclude-domain",
    value: "DOMAIN",
    description: "Never follow links to this domain or ending",
  }),

  delayMs: count(0, 3_600_000).default(200).meta({
    group: "Requests",
    flag: "delay",
    value: "MS",
    description: "Time between request starts on a host",
  }),
  concurrency: count(1, 20)
    .default(4)
    .meta({ group: "Requests", value: "N", description: "Most requests in flight on a host" }),
  timeoutMs: count(100, 120_000).default(10_000).meta({
    group: "Requests",
    flag: "timeout",
    value: "MS",
    description: "Time allowed for a page",
  }),
  maxRedirects: count(0, 20).default(5).meta({ group: "Requests", value: "N", description: "Most redirect hops" }),
  userAgent: headerValue
    .min(1)
    .default(USER_AGENT)
    .meta({ group: "Requests", value: "TEXT", description: "The User-Agent header" }),
  headers: z.record(headerName, headerValue).default({}).meta({
    group: "Requests",
    flag: "header",
    value: "NAME: VALUE",
    description: "A header to send to the start origin",
  }),
  auth: z.string().max(1000).regex(/:/, "must be USER:PASSWORD").optional().meta({
    group: "Requests",
    value: "USER:PASSWORD",
    description: "Basic authentication for the start origin",
  }),
  cookies: z.array(headerValue.regex(/=/, "must be NAME=VALUE")).max(200).default([]).meta({
    group: "Requests",
    flag: "cookie",
    value: "NAME=VALUE",
    description: "A cookie to put in the start origin's jar",
  }),

  resources: flag().meta({ group: "Checks", description: "Check images, scripts, styles and documents" }),
  discover: z.enum(["pages", "resources", "both"]).optional().meta({
    group: "Checks",
    description: "What is listed (default: pages, or both when resources are checked)",
  }),
  checkExternal: flag().meta({ group: "Checks", description: "Check each outside link once" }),
  headOnly: flag().meta({ group: "Checks", description: "Verify a list without downloading it" }),
  checkHosts: flag().meta({
    group: "Checks",
    description: "Check that http, www and the bare host lead to one origin",
  }),
  checkExposed: flag().meta({
    group: "Checks",
    description: "Look for .env, .git and the like, on a site that you own",
  }),
  landingPages: strings().meta({
    group: "Checks",
    flag: "landing-page",
    value: "URL",
    description: "An ad's landing page to check",
  }),
  redirectMap: z.record(z.string().max(LIMITS.urlLength), z.string().max(LIMITS.urlLength)).default({}).meta({
    group: "Checks",
    flag: "expect-redirect",
    value: "OLD NEW",
    description: "An old URL, and where it must lead",
  }),
  mute: strings(500).meta({
    group: "Checks",
    value: "RULE[:REGEX]",
    description: "Silence an audit rule, everywhere or on matching URLs",
  }),
  thresholds: z.record(z.string(), z.number().nonnegative()).default({}).meta({
    group: "Checks",
    flag: "threshold",
    value: "RULE=N",
    description: "Change an audit rule's threshold",
  }),

  wholePage: flag().meta({
    group: "Content",
    description: "Take the markdown from the whole page, not its main content",
  }),
  storeHtml: z.enum(["raw", "clean", "both"]).optional().meta({
    group: "Content",
    description: "Store each page's HTML too: as it was sent, or without scripts and navigation",
  }),
  keep: strings(20).meta({ group: "Content", value: "SELECTOR", description: "Take the markdown from these elements" }),
  drop: strings(20).meta({
    group: "Content",
    value: "SELECTOR",
    description: "Leave these elements out of the markdown",
  }),
  fields: z.record(z.string().min(1).max(100), z.string().min(1).max(1000)).default({}).meta({
    group: "Content",
    flag: "field",
    value: "NAME=SELECTOR[@ATTRIBUTE]",
    description: "Extract a named field",
  }),

  words: z.enum(["discovery", "scan"]).optional().meta({
    group: "Words",
    description: "Count words for translation: from nothing, or into the project's dictionary",
  }),
  wordAttributes: z
    .array(z.string().min(1).max(100))
    .max(50)
    .default(["alt", "title", "placeholder", "aria-label"])
    .meta({
      group: "Words",
      flag: "word-attribute",
      value: "NAME",
      description: "An attribute whose text is counted",
    }),
  wordScripts: flag().meta({ group: "Words", description: "Count the strings in inline JSON and scripts too" }),
});

export type OptionsInput = z.input<typeof optionsSchema>;

/** Options as a crawl freezes them: every default is filled in, and `url` is absolute. */
export interface CrawlOptions extends z.output<typeof optionsSchema> {
  url: string;
  mode: Mode;
  maxPages: number;
}

/** What may be shown again: no credentials, and no list. */
export type PublicOptions = Omit<CrawlOptions, "headers" | "auth" | "cookies" | "urls">;

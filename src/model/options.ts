import * as z from "zod";
import { ANONYMOUS_PAGES, LIMITS } from "./limits";
import { type AnonymousRule, always, asGiven, atMost, between, firstEntries, firstItems, option } from "./option";
import { proxyUrl } from "./proxy";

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
const PROXY_FORM = "must be http://HOST:PORT or https://HOST:PORT, with any / ? or # in a password percent-encoded";
const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a header name");

/** A crawl's options. The HTTP API, OpenAPI, MCP, the UI's form and the CLI's flags derive from this. */
export const OPTIONS = {
  url: option(z.string().trim().min(1).max(LIMITS.urlLength).optional(), {
    description: "Where to start",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  urls: option(z.array(z.string().trim().max(LIMITS.urlLength)).max(LIMITS.listUrls).default([]), {
    description: "The URLs of a list, or further places to start",
    secret: false,
    changes: "result",
    // One URL past the cap stays, so that the result says that the list was cut off.
    anonymous: (urls) => [urls.slice(0, ANONYMOUS_PAGES + 1), `is cut to ${ANONYMOUS_PAGES}`],
  }),
  mode: option(z.enum(MODES).optional(), {
    group: "Crawl",
    description: "How pages are found (default: links, or list when only a list is given)",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  maxPages: option(count(0, Number.MAX_SAFE_INTEGER).optional(), {
    group: "Crawl",
    value: "N",
    description: `Most pages to fetch; 0 is your cap (default: the whole site up to your cap, or ${SMALL_CRAWL_PAGES} without a token)`,
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  maxDepth: option(count(0, 1000).optional(), {
    group: "Crawl",
    value: "N",
    description: "Most clicks from the start",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  follow: option(flag(), {
    group: "Crawl",
    description: "Follow links from a list's pages too",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  wpTypes: option(z.array(z.string().min(1).max(100)).min(1).max(100).default(["posts", "pages"]), {
    group: "Crawl",
    value: "TYPE",
    description: "WordPress types to crawl, or all",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  fresh: option(flag(), {
    group: "Crawl",
    description: "Download every page, even if it is unchanged since the last run",
    secret: false,
    changes: "speed",
    anonymous: asGiven,
  }),

  wholeSite: option(flag(), {
    group: "Scope",
    description: "Leave the start URL's directory",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  subdomains: option(flag(), {
    group: "Scope",
    description: "Crawl the site's subdomains too",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  include: option(strings(), {
    group: "Scope",
    value: "REGEX",
    description: "Fetch only URLs that match",
    secret: false,
    changes: "result",
    anonymous: firstItems(10),
  }),
  exclude: option(strings(), {
    group: "Scope",
    value: "REGEX",
    description: "Fetch no URL that matches",
    secret: false,
    changes: "result",
    anonymous: firstItems(10),
  }),
  ignoreRobots: option(flag(), {
    group: "Scope",
    description: "Ignore robots.txt, on a site that you own",
    secret: false,
    changes: "result",
    anonymous: always(false, "is off: robots.txt is always obeyed"),
  }),
  ignoreSitemaps: option(flag(), {
    group: "Scope",
    description: "Do not read the site's sitemaps",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  ignoreQuery: option(flag(), {
    group: "Scope",
    description: "Of the URLs that differ only in their query, fetch the first",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  allViews: option(flag(), {
    group: "Scope",
    description: "Fetch every filtered or sorted view and every noindex tool page, and not only a sample",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  followHosts: option(flag(), {
    group: "Scope",
    description: "Follow links to other hosts",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  maxHosts: option(count(1, LIMITS.hosts).default(20), {
    group: "Scope",
    value: "N",
    description: "Most hosts to follow links to",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  maxHostPages: option(count(1, LIMITS.pages).optional(), {
    group: "Scope",
    value: "N",
    description: "Most pages a host",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  allowDomains: option(strings(), {
    group: "Scope",
    flag: "allow-domain",
    value: "DOMAIN",
    description: "Follow links only to this domain or ending (.com)",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  excludeDomains: option(strings(), {
    group: "Scope",
    flag: "exclude-domain",
    value: "DOMAIN",
    description: "Never follow links to this domain or ending",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),

  delayMs: option(count(0, 3_600_000).default(200), {
    group: "Requests",
    flag: "delay",
    value: "MS",
    description: "Time between request starts on a host",
    secret: false,
    changes: "speed",
    anonymous: between(200, 10_000),
  }),
  concurrency: option(count(1, 20).default(4), {
    group: "Requests",
    value: "N",
    description: "Most requests in flight on a host",
    secret: false,
    changes: "speed",
    anonymous: atMost(4),
  }),
  timeoutMs: option(count(100, 120_000).default(10_000), {
    group: "Requests",
    flag: "timeout",
    value: "MS",
    description: "Time allowed for a page",
    secret: false,
    changes: "speed",
    anonymous: atMost(15_000),
  }),
  maxRedirects: option(count(0, 20).default(5), {
    group: "Requests",
    value: "N",
    description: "Most redirect hops",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  userAgent: option(headerValue.min(1).default(USER_AGENT), {
    group: "Requests",
    value: "TEXT",
    description: "The User-Agent header",
    secret: false,
    changes: "reading",
    anonymous: always(USER_AGENT, "cannot be changed"),
  }),
  headers: option(z.record(headerName, headerValue).default({}), {
    group: "Requests",
    flag: "header",
    value: "NAME: VALUE",
    description: "A header to send to the start origin",
    secret: true,
    changes: "reading",
    anonymous: always({}, "are not sent"),
  }),
  auth: option(z.string().max(1000).regex(/:/, "must be USER:PASSWORD").optional(), {
    group: "Requests",
    value: "USER:PASSWORD",
    description: "Basic authentication for the start origin",
    secret: true,
    changes: "reading",
    anonymous: always(undefined, "is not sent"),
  }),
  cookies: option(z.array(headerValue.regex(/=/, "must be NAME=VALUE")).max(200).default([]), {
    group: "Requests",
    flag: "cookie",
    value: "NAME=VALUE",
    description: "A cookie to put in the start origin's jar",
    secret: true,
    changes: "reading",
    anonymous: always([], "are not sent"),
  }),
  proxy: option(z.string().trim().max(2000).refine(proxyUrl, PROXY_FORM).optional(), {
    group: "Requests",
    value: "URL",
    description: "Send every request through this HTTP proxy, as in http://USER:PASSWORD@HOST:PORT (owner only)",
    secret: true,
    changes: "speed",
    // Dropping it would send the requests directly, so `checkProxy` refuses the crawl instead.
    anonymous: asGiven,
  }),

  resources: option(flag(), {
    group: "Checks",
    description: "Check images, scripts, styles and documents",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  discover: option(z.enum(["pages", "resources", "both"]).optional(), {
    group: "Checks",
    description: "What is listed (default: pages, or both when resources are checked)",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  checkExternal: option(flag(), {
    group: "Checks",
    description: "Check each outside link once",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  headOnly: option(flag(), {
    group: "Checks",
    description: "Verify a list without downloading it",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  checkHosts: option(flag(), {
    group: "Checks",
    description: "Check that http, www and the bare host lead to one origin",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  checkExposed: option(flag(), {
    group: "Checks",
    description: "Look for .env, .git and the like, on a site that you own",
    secret: false,
    changes: "result",
    anonymous: always(false, "is off"),
  }),
  landingPages: option(strings(), {
    group: "Checks",
    flag: "landing-page",
    value: "URL",
    description: "An ad's landing page to check",
    secret: false,
    changes: "result",
    anonymous: firstItems(20),
  }),
  redirectMap: option(z.record(z.string().max(LIMITS.urlLength), z.string().max(LIMITS.urlLength)).default({}), {
    group: "Checks",
    flag: "expect-redirect",
    value: "OLD NEW",
    description: "An old URL, and where it must lead",
    secret: false,
    changes: "result",
    anonymous: firstEntries(20),
  }),
  mute: option(strings(500), {
    group: "Checks",
    value: "RULE[:REGEX]",
    description: "Silence an audit rule, everywhere or on matching URLs",
    secret: false,
    changes: "result",
    anonymous: firstItems(10),
  }),
  thresholds: option(z.record(z.string(), z.number().nonnegative()).default({}), {
    group: "Checks",
    flag: "threshold",
    value: "RULE=N",
    description: "Change an audit rule's threshold",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),

  pageTypes: option(strings(), {
    group: "Sitemap",
    flag: "page-type",
    value: "TYPE:REGEX",
    description: "Give matching URLs this page type, such as category or cart",
    secret: false,
    changes: "result",
    anonymous: firstItems(10),
  }),
  sitemapInclude: option(strings(), {
    group: "Sitemap",
    value: "REGEX",
    description: "List matching pages in the sitemap, whatever would leave them out",
    secret: false,
    changes: "result",
    anonymous: firstItems(10),
  }),
  sitemapExclude: option(strings(), {
    group: "Sitemap",
    value: "REGEX",
    description: "Leave matching pages out of the sitemap, but still crawl them",
    secret: false,
    changes: "result",
    anonymous: firstItems(10),
  }),

  documents: option(z.boolean().optional(), {
    group: "Content",
    description: "Read linked PDF, Word, markdown and text files as pages (default: only those that you name)",
    secret: false,
    changes: "result",
    anonymous: asGiven,
  }),
  skipDocuments: option(
    z
      .array(z.enum(["pdf", "word", "markdown", "text"]))
      .max(4)
      .default([]),
    {
      group: "Content",
      value: "KIND",
      description: "Never read this kind of document: pdf, word, markdown or text",
      secret: false,
      changes: "result",
      anonymous: asGiven,
    },
  ),
  javascript: option(z.enum(["auto", "always", "never"]).default("auto"), {
    group: "Content",
    description: "When a browser runs a page's scripts: where its HTML is not enough, always or never",
    secret: false,
    changes: "reading",
    anonymous: (given) => [given === "always" ? "auto" : given, "cannot be always: there is no browser"],
  }),
  waitMs: option(count(0, 60_000).optional(), {
    group: "Content",
    flag: "wait-for",
    value: "MS",
    description: "Render every page, and give its scripts at least this long",
    secret: false,
    changes: "reading",
    anonymous: (given) => [given === 0 ? 0 : undefined, "has no effect: there is no browser"],
  }),
  wholePage: option(flag(), {
    group: "Content",
    description: "Take the markdown from the whole page, not its main content",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  storeHtml: option(z.enum(["raw", "clean", "both"]).optional(), {
    group: "Content",
    description: "Store each page's HTML too: as it was sent, or without scripts and navigation",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  keep: option(strings(20), {
    group: "Content",
    value: "SELECTOR",
    description: "Take the markdown from these elements",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  drop: option(strings(20), {
    group: "Content",
    value: "SELECTOR",
    description: "Leave these elements out of the markdown",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  fields: option(z.record(z.string().min(1).max(100), z.string().min(1).max(1000)).default({}), {
    group: "Content",
    flag: "field",
    value: "NAME=SELECTOR[@ATTRIBUTE]",
    description: "Extract a named field",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  item: option(z.string().min(1).max(1000).optional(), {
    group: "Content",
    value: "SELECTOR",
    description: "Group the fields by these elements, such as a listing's products",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),

  words: option(z.enum(["discovery", "scan"]).optional(), {
    group: "Words",
    description: "Count words for translation: from nothing, or into the project's dictionary",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
  wordAttributes: option(
    z.array(z.string().min(1).max(100)).max(50).default(["alt", "title", "placeholder", "aria-label"]),
    {
      group: "Words",
      flag: "word-attribute",
      value: "NAME",
      description: "An attribute whose text is counted",
      secret: false,
      changes: "reading",
      anonymous: asGiven,
    },
  ),
  wordScripts: option(flag(), {
    group: "Words",
    description: "Count the strings in inline JSON and scripts too",
    secret: false,
    changes: "reading",
    anonymous: asGiven,
  }),
};

type Options = typeof OPTIONS;
export type OptionName = keyof Options;
/** The names of the options that declare this, as in `OptionsWith<{ secret: true }>`. */
export type OptionsWith<Declared> = { [Name in OptionName]: Options[Name] extends Declared ? Name : never }[OptionName];

export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];
export const SECRET_OPTIONS = OPTION_NAMES.filter((name) => OPTIONS[name].secret) as OptionsWith<{ secret: true }>[];

export const optionsSchema = z.strictObject(
  Object.fromEntries(OPTION_NAMES.map((name) => [name, OPTIONS[name].schema])) as {
    [Name in OptionName]: Options[Name]["schema"];
  },
);

export type OptionsInput = z.input<typeof optionsSchema>;

/** Options as a crawl freezes them: every default is filled in, and `url` is absolute. */
export interface CrawlOptions extends z.output<typeof optionsSchema> {
  url: string;
  mode: Mode;
  maxPages: number;
}

/** The options that are never shown again: the secrets, and the list of URLs, which is too long. */
export const HIDDEN_OPTIONS = Object.fromEntries([...SECRET_OPTIONS, "urls"].map((name) => [name, true])) as Record<
  (typeof SECRET_OPTIONS)[number] | "urls",
  true
>;

export type PublicOptions = Omit<CrawlOptions, keyof typeof HIDDEN_OPTIONS>;

export const publicOptions = (options: CrawlOptions): PublicOptions =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !(name in HIDDEN_OPTIONS))) as PublicOptions;

/** The values of the options that change how a page is read, with the secret ones apart. */
export function readingOptions(options: CrawlOptions): { open: unknown[]; secret: unknown[] } {
  const values = (secret: boolean): unknown[] =>
    OPTION_NAMES.filter((name) => OPTIONS[name].changes === "reading" && OPTIONS[name].secret === secret).map(
      (name) => options[name],
    );
  return { open: values(false), secret: values(true) };
}

/** Changes options to what a caller without a token gets. Returns a sentence for each option that it changed. */
export function limitAnonymous(options: CrawlOptions): string[] {
  return OPTION_NAMES.flatMap((name) => {
    const [value, remark] = (OPTIONS[name].anonymous as AnonymousRule<unknown>)(options[name]);
    if (JSON.stringify(value) === JSON.stringify(options[name])) return [];
    Object.assign(options, { [name]: value });
    return `${name} ${remark} for callers without a token.`;
  });
}

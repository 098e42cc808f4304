import type { OptionsInput } from "../../model/options";

const LABELS: Record<string, string> = {
  urls: "List of URLs",
  mode: "Find pages by",
  maxPages: "Page limit",
  maxDepth: "Depth limit",
  follow: "Follow a list's links",
  wpTypes: "WordPress types",
  fresh: "Download everything",
  wholeSite: "Whole site",
  ignoreQuery: "One URL for each path",
  allViews: "Fetch all views and tool pages",
  subdomains: "Subdomains",
  include: "Only these URLs",
  exclude: "Excluded URLs",
  ignoreRobots: "Ignore robots.txt",
  ignoreSitemaps: "Ignore sitemaps",
  followHosts: "Follow other hosts",
  maxHosts: "Host limit",
  maxHostPages: "Pages a host",
  allowDomains: "Allowed domains",
  excludeDomains: "Excluded domains",
  delayMs: "Delay (ms)",
  concurrency: "Requests at once",
  timeoutMs: "Timeout (ms)",
  maxRedirects: "Redirect limit",
  userAgent: "User agent",
  headers: "Headers",
  auth: "Basic authentication",
  cookies: "Cookies",
  proxy: "Proxy",
  resources: "Check resources",
  discover: "What to list",
  checkExternal: "Check outside links",
  headOnly: "Status only",
  checkHosts: "Check host variants",
  checkExposed: "Check exposed files",
  landingPages: "Landing pages",
  redirectMap: "Expected redirects",
  mute: "Muted rules",
  thresholds: "Thresholds",
  pageTypes: "Page types",
  sitemapInclude: "Always in the sitemap",
  sitemapExclude: "Never in the sitemap",
  documents: "Read documents",
  javascript: "Run JavaScript",
  waitMs: "Wait for scripts (ms)",
  wholePage: "Whole page",
  storeHtml: "Store HTML",
  keep: "Keep elements",
  drop: "Drop elements",
  fields: "Extracted fields",
  item: "Group fields by",
  words: "Count words",
  wordAttributes: "Counted attributes",
  wordScripts: "Count scripts",
  host: "Live host",
} satisfies Partial<Record<keyof OptionsInput | "host", string>>;

/** An option without a label here is named after its key. */
export const labelOf = (option: string): string =>
  Object.hasOwn(LABELS, option)
    ? LABELS[option]!
    : option.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

const FLAGS: Record<string, string> = { delay: "delayMs", timeout: "timeoutMs" };

/** `name`, "name" or "name.0", --a-flag, a camelCase word, or a sentence's subject. */
const MENTION =
  /`(\w+)`|^"(\w+)(?:\.[^"]*)?"|(?<=[ (])--([a-z-]+)|(?<=^|[ (])([a-z]+[A-Z]\w*)(?=$|[ ,.;)])|^([a-z]+)(?= is | are )/g;

/** In "The page limit (`maxPages`)", the option's label would only repeat the words before it. */
const NAMED_LIMIT = / \(`max\w+`\)/g;

/** The options that one of the API's sentences names between backticks. */
export const optionsNamedIn = (sentence: string): string[] =>
  [...sentence.matchAll(/`(\w+)`/g)].map(([, name]) => name!).filter((name) => Object.hasOwn(LABELS, name));

/** Puts the form's labels where one of the API's sentences names an option. */
export const withLabels = (sentence: string): string =>
  sentence
    .replace(NAMED_LIMIT, "")
    .replace(MENTION, (whole, ticked, quoted, flag?: string, camel?: string, subject?: string) => {
      const flagged = flag && (FLAGS[flag] ?? flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
      const option = ticked ?? quoted ?? flagged ?? camel ?? subject;
      return Object.hasOwn(LABELS, option) ? `“${LABELS[option]}”` : whole;
    });

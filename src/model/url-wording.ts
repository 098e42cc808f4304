import type { UrlState } from "./urls";

/** How people are told of one URL state. */
export interface StateWording {
  /** For a badge or a table's cell. */
  label: string;
  /** Completes "It was not fetched, because …". It names the options that would change that. */
  because?: string;
  /** Completes "12 URLs …" in a crawl's summary. */
  counted?: string;
  /** Completes "… left out at least 12 URLs". Only a limit that makes a result partial has it. */
  limit?: string;
  /** Completes "12 URLs cut off by …" in the audit. */
  cutOffBy?: string;
}

/** `noindex` and `duplicate` are not stored states. They are the two reasons why an export leaves out a page. */
export const STATE_WORDING: Record<UrlState | "noindex" | "duplicate", StateWording> = {
  page: { label: "Page" },
  "needs-javascript": { label: "Needs JavaScript" },
  checked: { label: "Checked" },
  file: { label: "File" },
  redirect: { label: "Redirect" },
  alias: { label: "Second spelling" },
  error: { label: "Error" },
  failed: { label: "No answer" },
  throttled: { label: "Throttled" },
  challenged: { label: "Bot wall" },
  queued: {
    label: "Still queued",
    because: "it is still in the queue",
    counted: "still queued",
    cutOffBy: "the end of the crawl",
  },
  "max-pages": {
    label: "Past the page limit",
    because: "the page limit had been reached (`maxPages`)",
    counted: "past the page limit",
    limit: "The page limit",
    cutOffBy: "the page limit",
  },
  "max-depth": {
    label: "Past the depth limit",
    because: "it is further from the start than the depth limit (`maxDepth`)",
    counted: "past the depth limit",
    limit: "The depth limit",
    cutOffBy: "the depth limit",
  },
  "max-hosts": {
    label: "Past the host limit",
    because: "the limit on hosts had been reached (`maxHosts`)",
    counted: "past the limit on hosts",
    limit: "The limit on hosts",
  },
  "max-host-pages": {
    label: "Past a host's limit",
    because: "its host's page limit had been reached (`maxHostPages`)",
    counted: "past a host's page limit",
    limit: "The limit on a host's pages",
    cutOffBy: "the page limit for a host",
  },
  "max-redirects": {
    label: "Too many redirects",
    because: "it lies past the limit on redirect hops (`maxRedirects`)",
    counted: "behind too many redirects",
  },
  robots: {
    label: "Closed by robots.txt",
    because: "robots.txt forbids it (`ignoreRobots`)",
    counted: "closed by robots.txt",
  },
  excluded: {
    label: "Excluded",
    because: "the patterns leave it out (`include`, `exclude`)",
    counted: "left out by your patterns",
  },
  "outside-directory": {
    label: "Outside the directory",
    because: "it is outside the start URL's directory (`wholeSite`)",
    counted: "outside the start directory",
  },
  external: {
    label: "On another host",
    because: "it is on another host (`subdomains`, `checkExternal`, `followHosts`)",
  },
  "not-followed": { label: "Not followed", because: "this crawl follows no links (`follow`)" },
  "not-checked": { label: "Not checked", because: "it is a file and not a page (`resources`)" },
  trap: { label: "In a trap", because: "it leads into a crawler trap", counted: "in a trap" },
  "sampled-out": {
    label: "View or tool page",
    because: "a sample of URLs like it gave only views of other pages, or noindex pages (`allViews`)",
  },
  action: {
    label: "Would act on the site",
    because: "following it would act on the site, as logging out or filling a cart does",
  },
  private: { label: "Private address", because: "it is a private or reserved address" },
  frozen: {
    label: "Not in the frozen list",
    because: "the project's page list is frozen",
    counted: "outside the frozen page list",
  },
  "host-down": {
    label: "Host stopped answering",
    because: "its host had been given up",
    counted: "on a host that stopped answering",
    cutOffBy: "a host that stopped answering",
  },
  noindex: { label: "Noindex" },
  duplicate: { label: "Duplicate" },
};

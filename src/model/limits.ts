const MB = 1024 * 1024;

/** The engine's fixed limits. docs/limits.md says what happens past each. */
export const LIMITS = {
  pages: 1_000_000,
  /** The most pages of a project's run, a word count, an import or `ignoreQuery`, which keep more in memory. */
  trackedPages: 200_000,
  pageBytes: 8 * MB,
  /** A script, a style or data that a rendered page asks for. */
  subresourceBytes: 10 * MB,
  nesting: 512,
  linksPerPage: 20_000,
  urlLength: 4096,
  knownUrls: 1_050_000,
  /** The memory of the URLs' rows and text, without what only fetching needs. */
  knownUrlBytes: 48 * MB,
  /** The most URLs of a crawl that is in memory beside another, or beside a record for each of its URLs. */
  trackedUrls: 300_000,
  listUrls: 100_000,
  hosts: 1000,
  robotsBytes: 512_000,
  sitemapBytes: 64 * MB,
  sitemapNesting: 5,
  sitemapFiles: 1000,
  requestBytes: 12 * MB,
  /** Each stored part of a page, so that a row stays under D1's 2 MB. */
  partBytes: 1_800_000,
} as const;

/** How many URLs a crawl with this page limit may know. */
export const knownUrlLimit = (maxPages: number): number =>
  maxPages > LIMITS.trackedPages ? LIMITS.knownUrls : LIMITS.trackedUrls;

/** How long a client's first poll of a job waits, so that a long job shows its progress at once. */
export const FIRST_WAIT_MS = 50;

/** The most pages that a caller without a token may crawl. */
export const ANONYMOUS_PAGES = 500;

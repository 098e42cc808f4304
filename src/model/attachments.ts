const MB = 1024 * 1024;

/** `search` is a Search Console export, `log` is a web server's log, and `table` is any other CSV with URLs. */
export const ATTACHMENT_KINDS = ["search", "log", "table"] as const;
export type AttachmentKind = (typeof ATTACHMENT_KINDS)[number];

export const KIND_NAMES: Record<AttachmentKind, string> = { search: "Search Console", log: "log", table: "table" };

/** The filters of the table `traffic`, the most urgent first, and the data that each needs. */
export const TRAFFIC_LISTS = {
  failing: { title: "URLs that fail and still have traffic", needs: "clicks, visits or a log" },
  unlinked: { title: "URLs with traffic that nothing links to", needs: "clicks, visits or a log" },
  botWaste: { title: "URLs that bots fetch in vain", needs: "a log" },
  neverFetched: { title: "Pages that Googlebot never fetched", needs: "a log" },
  unmatched: { title: "URLs that the crawl does not know", needs: "any file" },
};
export type TrafficList = keyof typeof TRAFFIC_LISTS;

export const ATTACHMENT_LIMITS = {
  /** Attachments of one crawl or project. */
  files: 10,
  sheetBytes: 64 * MB,
  sheetRows: 200_000,
  columns: 50,
  cellLength: 1000,
  /** A log's URLs that the crawl does not know and that get a row each. The rarest of the others are grouped. */
  unknownLogUrls: 50_000,
  /** Rows of one attachment. A log can have a row for each URL of the largest crawl, and for its unknown URLs. */
  rows: 400_000,
  /** The JSON of one part of an upload, which is stored as one row of D1. */
  partBytes: 1_000_000,
  /** The memory that all the attachments of a crawl may take once they are joined with it. */
  joinedBytes: 24 * MB,
  /** What the server reads itself, when it is sent a file. The CLI and the web UI read larger files locally. */
  serverSheetBytes: 2 * MB,
  serverLogBytes: 100 * MB,
  migrationRows: 50_000,
} as const;

/** How the values of several rows for one URL become one. `position` is a mean that is weighted by impressions. */
export const COMBINATIONS = ["sum", "mean", "position", "largest", "list"] as const;

/** The columns that Search Console exports and logs give, by the names that they have in every table. */
export const KNOWN_COLUMNS = {
  clicks: { label: "Clicks", type: "number", combine: "sum" },
  impressions: { label: "Impressions", type: "number", combine: "sum" },
  position: { label: "Position", type: "number", combine: "position" },
  hits: { label: "Hits", type: "number", combine: "sum" },
  googlebotHits: { label: "Googlebot hits", type: "number", combine: "sum" },
  aiBotHits: { label: "AI bot hits", type: "number", combine: "sum" },
  lastGooglebotHit: { label: "Last Googlebot hit", type: "text", combine: "largest" },
  botHits: { label: "Bot hits", type: "number", combine: "sum" },
  wastedBotHits: { label: "Wasted bot hits", type: "number", combine: "sum" },
  redirectHits: { label: "Redirected hits", type: "number", combine: "sum" },
  errorHits: { label: "Failed hits", type: "number", combine: "sum" },
} as const;
export type KnownColumn = keyof typeof KNOWN_COLUMNS;

export const knownColumn = <Name extends KnownColumn>(name: Name): (typeof KNOWN_COLUMNS)[Name] & { known: Name } => ({
  ...KNOWN_COLUMNS[name],
  known: name,
});

/** What can become of an old URL, from the worst to the best. True marks a verdict that needs a fix. */
export const VERDICTS = {
  "not a URL": true,
  "not checked": true,
  "blocked by robots.txt": true,
  "no answer": true,
  "server error": true,
  refused: true,
  dead: true,
  "redirect loop": true,
  "too many redirects": true,
  "redirects to a dead URL": true,
  "soft 404": true,
  "goes to the home page": true,
  "goes to the wrong page": true,
  "does not redirect": true,
  "ends at a noindex page": true,
  "temporary redirect": true,
  "redirect chain": true,
  gone: false,
  "still live": false,
  redirects: false,
  "redirects as expected": false,
} as const;
export type Verdict = keyof typeof VERDICTS;

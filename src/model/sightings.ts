/** The options and settings of a run, as far as they decide what it can see. Hashes are only tested for equality. */
export interface Terms {
  /** Of every option that can change what is found or how it scores. */
  scope: number;
  /** Of the options that decide which hosts and listings lead to pages. */
  discovery: number;
  /** Of the user agent, which decides what robots.txt allows. */
  agent: number;
  /** Of the user agent and the names of the credentials, which decide what the site shows. */
  identity: number;
  /** For each rule that did not run with its defaults, a hash of how it ran. */
  rules: Record<string, number>;
  /** A hash for each sitemap that could not be read. */
  failedSitemaps: number[];
}

/** A URL as it was in the last run that saw it. */
export interface Sighting {
  /** The path and query; the whole URL on another host than the site's. */
  key: string;
  /** `present` is a page that may or may not be indexable, as on a wholly noindex staging site. */
  standing: "indexable" | "present" | "other";
  terms: Terms;
  /** A hash of the key of the URL that led here. */
  parent?: number;
  /** The user named it, so no link is needed to find it. */
  isGiven?: true;
  inSitemap?: true;
  /** It was fetched only because robots.txt was ignored. */
  isDisallowed?: true;
  /** The high and critical rules that it failed then, or has failed since. */
  rules?: string[];
  /** The latest run did not see it. */
  isMissed?: true;
  /** The latest run did not find it, and the next will tell whether it was removed. */
  isSuspect?: true;
  /** What has kept it out of sight since, where an alert has said so. */
  told?: "error" | "blocked";
}

/** The newest run whose sightings are stored. */
export interface LatestSightings {
  run: string;
  /** How many rows they take. */
  parts: number;
  /** The project's URL at the time, and where its redirects ended. */
  url: string;
  startUrl: string;
  scope: number;
}

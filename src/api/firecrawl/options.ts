import { looksLikeSitemap } from "../../engine/sources/sitemap-files";
import { ATTRIBUTE_FIELD, IMAGE_FIELDS, METADATA_FIELDS } from "../../export/foreign/firecrawl-document";
import { LIMITS } from "../../model/limits";
import type { OptionsInput } from "../../model/options";
import { Problem } from "../../model/problem";
import { compilePattern } from "../../web/pattern";
import { typedUrl } from "../../web/url";
import type { BatchBody, CrawlBody, MapBody, ScrapeOptions } from "./schemas";

/** How many pages a map reads at first. */
const MAP_PAGES = { skip: 30, include: 30, only: 5 };

/** `waitFor` and the `wait` actions add up. */
function waitOf({ waitFor = 0, actions }: ScrapeOptions): number | undefined {
  const waits = Array.isArray(actions) ? actions.map((action) => Math.max(0, Number(action?.milliseconds) || 0)) : [];
  return Math.min(60_000, Math.round(waits.reduce((sum, ms) => sum + ms, waitFor))) || undefined;
}

export function readingOptions(given: ScrapeOptions): OptionsInput & { fields: Record<string, string> } {
  const attributes = given.formats
    .flatMap(({ type, selectors }) => (type === "attributes" ? selectors : []))
    .map(({ selector, attribute }, at) => [`${ATTRIBUTE_FIELD}${at + 1}`, `${selector}@${attribute}`]);
  const wants = (format: string): boolean => given.formats.some(({ type }) => type === format);
  return {
    wholePage: !given.onlyMainContent,
    storeHtml: wants("html") ? (wants("rawHtml") ? "both" : "clean") : wants("rawHtml") ? "raw" : undefined,
    keep: given.includeTags,
    drop: given.excludeTags,
    headers: given.headers,
    waitMs: waitOf(given),
    javascript: given.fastMode && !waitOf(given) ? "never" : "auto",
    documents: true,
    skipDocuments: given.parsers.length > 0 ? [] : ["pdf"],
    timeoutMs: given.timeout && Math.round(Math.min(Math.max(given.timeout, 100), 120_000)),
    fields: { ...METADATA_FIELDS, ...(wants("images") && IMAGE_FIELDS), ...Object.fromEntries(attributes) },
  };
}

/**
 * Firecrawl tries a pattern on the path alone; we try it on the URL, and on the path with its query. `^\B` holds only
 * before the latter's slash, and the rest keeps the match out of the query.
 */
function onPath(pattern: string): string {
  const kept = pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]|[.$]/g, (token) =>
    token === "." ? "[^?]" : token === "$" ? "(?:\\?|$)" : token,
  );
  return `^\\B[^?]*(?:${kept})`;
}

/** To Firecrawl, /blog is a section. To us it is a page of the directory above, unless it redirects to /blog/. */
export function startsAtSection({ url, mode, include, wholeSite, followHosts }: OptionsInput): boolean {
  if (!url || mode === "list" || include?.length || wholeSite || followHosts) return false;
  return /\/[^/.]+$/.test(typedUrl(url).pathname) && !looksLikeSitemap(url);
}

const discovery = (sitemap: CrawlBody["sitemap"]): OptionsInput => ({
  mode: sitemap === "only" ? "sitemap" : "links",
  ignoreSitemaps: sitemap === "skip",
});

const concurrencyOf = (most?: number): number | undefined => most && Math.min(most, 20);

export async function crawlOptions(body: CrawlBody): Promise<OptionsInput> {
  const translate = async (given: string[]): Promise<string[]> => {
    // So that a fault is named in the caller's own pattern.
    await Promise.all(given.map(compilePattern));
    return given.filter(Boolean).map((pattern) => (body.regexOnFullURL ? pattern : onPath(pattern)));
  };
  return {
    ...readingOptions({ timeout: body.timeout, ...body.scrapeOptions }),
    ...discovery(body.sitemap),
    url: body.url,
    include: await translate(body.includePaths),
    exclude: await translate(body.excludePaths),
    maxPages: body.limit,
    maxDepth: body.maxDiscoveryDepth,
    wholeSite: body.crawlEntireDomain,
    subdomains: body.allowSubdomains,
    followHosts: body.allowExternalLinks,
    maxHosts: LIMITS.hosts,
    ignoreRobots: body.ignoreRobotsTxt,
    ignoreQuery: body.ignoreQueryParameters,
    delayMs: body.delay && Math.round(body.delay * 1000),
    concurrency: concurrencyOf(body.maxConcurrency),
  };
}

export const mapOptions = (body: MapBody): OptionsInput => ({
  ...discovery(body.sitemap),
  url: body.url,
  subdomains: body.includeSubdomains,
  ignoreQuery: body.ignoreQueryParameters,
  maxPages: Math.min(body.limit, MAP_PAGES[body.sitemap]),
});

export function batchOptions(body: BatchBody): { options: OptionsInput; invalidURLs: string[] } {
  const [urls, invalidURLs]: [string[], string[]] = [[], []];
  for (const url of body.urls) {
    try {
      typedUrl(url);
      urls.push(url);
    } catch (error) {
      if (!body.ignoreInvalidURLs) throw error;
      invalidURLs.push(url);
    }
  }
  if (urls.length === 0) throw new Problem("invalid", 'None of "urls" is an http or https URL.');
  const concurrency = concurrencyOf(body.maxConcurrency);
  return { options: { ...readingOptions(body), mode: "list", urls, concurrency }, invalidURLs };
}

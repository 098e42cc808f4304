// The ways in which the URLs that the user gave enter a crawl.
import type { CrawlOptions } from "../../model/options";
import { NO_URL, type Origin } from "../../model/urls";
import { FIELD } from "../../store/url-rows";
import { resolveUrl } from "../../web/url";
import type { Discovery, Frontier } from "../frontier/frontier";
import { PRIORITY } from "../frontier/queues";
import { looksLikeSitemap } from "./sitemap-files";
import type { SourceTools } from "./source";
import { resolveStart } from "./start-url";

const givenByUser = (origin: Origin, priority: number = PRIORITY.linked): Discovery => ({
  origin,
  from: NO_URL,
  priority,
  depth: 0,
  isUserGiven: true,
});

/** Enqueues the start URL and any further URLs that the user gave. */
export function seedGivenUrls(
  frontier: Frontier,
  startUrl: string,
  options: Pick<CrawlOptions, "url" | "urls">,
  origin: Origin,
): void {
  for (const url of [startUrl, ...options.urls.filter((other) => other !== options.url)]) {
    const id = frontier.enqueue(url, givenByUser(origin));
    // Links between the given hosts are internal from the first page on.
    if (options.urls.length > 0 && id !== NO_URL && frontier.urls.get(id, FIELD.userGiven))
      frontier.scope.addStart(url, url);
  }
}

/** For a source that gets its pages from a listing. The start URL only fixes the scope, and is fetched if it is listed. */
export async function seedScopeOnly(
  startUrl: string,
  { client, robots, frontier, site, spec }: Pick<SourceTools, "client" | "robots" | "frontier" | "site" | "spec">,
): Promise<void> {
  const [resolved, response] = await resolveStart(client, robots, startUrl, "HEAD", spec.options.maxRedirects);
  response?.close();
  site.robots = (await robots.load(resolved)).file;
  frontier.scope.addStart(looksLikeSitemap(startUrl) ? new URL("/", startUrl).href : startUrl, resolved);
  frontier.enqueue(resolved, { ...givenByUser("start"), skip: { state: "not-followed" } });
}

/** Enqueues the landing pages and the old URLs of the redirect map, which are visited whatever the page limit. */
export function seedChecks(
  frontier: Frontier,
  startUrl: string,
  { landingPages, redirectMap }: Pick<CrawlOptions, "landingPages" | "redirectMap">,
): void {
  for (const given of [...landingPages, ...Object.keys(redirectMap)]) {
    const url = resolveUrl(given, startUrl);
    const id = url ? frontier.enqueue(url, givenByUser("check", PRIORITY.named)) : NO_URL;
    if (id !== NO_URL && frontier.urls.state(id) === "queued") frontier.queues.exempt(id);
  }
}

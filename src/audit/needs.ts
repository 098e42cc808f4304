import type { PageType } from "../model/audit";
import type { SiteChecks } from "../model/checks";
import { isUnvisited } from "../model/urls";
import { privateReason } from "../web/address";
import type { Need } from "./rule";
import type { Site } from "./site";

/** Makes a precondition from a test, the reason to show when the test fails, and the option that would help. */
export function need(has: (site: Site) => unknown, reason: string, option?: string): Need {
  return (site) => (has(site) ? null : option ? { reason, option } : { reason });
}

export const PAGES = need((site) => site.pageCount > 0, "No page with readable HTML was fetched.");
export const INDEXABLE_PAGES = need((site) => site.indexableHtmlCount > 0, "No indexable page was fetched.");

/** Use this as `needsToPass`: only after the pages is it known whether any of them could be prepared. */
export const AUDITED_PAGES = need((site) => Object.values(site.pageTypes).some(Boolean), "No page could be audited.");
/** Use this as `needsToPass`: an indexable page can turn out to be empty, or an error page, when it is read. */
export const JUDGED_PAGES = need((site) => site.judgedCount > 0, "No indexable page with content was fetched.");

export const FETCHED_URLS = need(({ urls }) => {
  for (let id = 0; id < urls.size; id++) if (!isUnvisited(urls.state(id))) return true;
  return false;
}, "No URL was fetched.");
export const HTTPS = need((site) => site.origin.startsWith("https:"), "The site is not served over https.");

export const NOT_WHOLLY_NOINDEX = need(
  (site) => !site.whollyNoindex,
  "The whole site is noindex, which hides the pages that are meant to be.",
);
export const CANONICALS_ON_SITE = need(
  (site) => !site.canonicalsNameOtherHost,
  "The site's canonicals name another host, so their targets were not fetched.",
);
export const NOT_WHOLLY_NOFOLLOW = need(
  (site) => !site.whollyNoindex || site.nofollowCount <= site.pageCount / 2,
  "The whole site is noindex and nofollow, which hides the links that are meant to be nofollow.",
);

export const WHOLE_GRAPH = need(
  (site) => site.crawl.complete,
  "The crawl did not follow links over the whole site, so a missing link proves nothing.",
  "maxPages",
);
export const ROBOTS = need((site) => site.crawl.site.robots, "robots.txt was not fetched.", "ignoreRobots");
export const ROBOTS_TEXT = need(
  ({ crawl }) => crawl.site.robots?.status === 200,
  "The site has no robots.txt to read.",
);
export const SITEMAPS = need(
  ({ crawl }) => crawl.site.sitemaps.some((file) => file.entries > 0),
  "No sitemap was read.",
);
export const RESOURCES = need(
  (site) => site.crawl.options.resources,
  "Images, scripts and styles were not checked.",
  "resources",
);
export const EXTERNAL = need(
  (site) => site.crawl.options.checkExternal,
  "Outside links were not checked.",
  "checkExternal",
);
export const PUBLIC_HOST = need(
  (site) => !privateReason(new URL(site.startUrl).hostname),
  "The site is on a development host, which says nothing about how it is served in public.",
);
export const NOT_ON_CLOUDFLARE = need(
  (site) => !site.gathered.onCloudflare,
  "Cloudflare changes this on its way to a Worker; a local run can measure it.",
);
export const TAGS = need((site) => site.hasTags, "No analytics or ads tag was found in the HTML.");

/** Needs the result of one of the site checks, such as the request for `/llms.txt`. */
export const probed = (name: keyof SiteChecks, option?: string): Need =>
  need(
    ({ gathered }) => (gathered.checks?.[name] ?? null) !== null,
    option
      ? "This check makes extra requests, and was not asked for or got no answer."
      : "The request for this check was not allowed or got no answer.",
    option,
  );

export const pagesOfType = (...types: PageType[]): Need =>
  need((site) => types.some((type) => site.pageTypes[type] > 0), `No ${types.join(" or ")} page was found.`);

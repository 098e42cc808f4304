import type { Why } from "../../model/api";
import { FLAG } from "../../model/ranks";
import { isPage, NO_URL, type Origin, type UrlState } from "../../model/urls";
import type { FinishedCrawl } from "../../tables/crawl";
import { describeCause } from "../../web/http";
import { hostOf } from "../../web/url";

const FOUND: Record<Origin, string> = {
  start: "It was given as the start",
  link: "It was found in a link on",
  redirect: "It was found by a redirect from",
  sitemap: "It was found in a sitemap",
  list: "It was in the list",
  wordpress: "It was listed by the WordPress REST API",
  canonical: "It was named as the canonical of",
  hreflang: "It was named by an hreflang on",
  resource: "It is loaded by",
  check: "It was given as a URL to check",
};

const NOT_FETCHED: Partial<Record<UrlState, string>> = {
  queued: "it is still in the queue",
  "max-pages": "the page limit had been reached (`maxPages`)",
  "max-depth": "it is further from the start than the depth limit (`maxDepth`)",
  "max-hosts": "the limit on hosts had been reached (`maxHosts`)",
  "max-host-pages": "its host's page limit had been reached (`maxHostPages`)",
  "max-redirects": "it lies past the limit on redirect hops (`maxRedirects`)",
  robots: "robots.txt forbids it (`ignoreRobots`)",
  excluded: "the patterns leave it out (`include`, `exclude`)",
  "outside-directory": "it is outside the start URL's directory (`wholeSite`)",
  external: "it is on another host (`subdomains`, `checkExternal`, `followHosts`)",
  "not-followed": "this crawl follows no links (`follow`)",
  "not-checked": "it is a file and not a page (`resources`)",
  trap: "it leads into a crawler trap",
  action: "following it would act on the site, as logging out or filling a cart does",
  private: "it is a private or reserved address",
  frozen: "the project's page list is frozen",
  "host-down": "its host had been given up",
};

function outcomeOf({ urls }: FinishedCrawl, id: number): string {
  const [state, status, target, { cause, contentType }] = [
    urls.state(id),
    urls.status(id),
    urls.target(id),
    urls.detail(id),
  ];
  if (state in NOT_FETCHED) return `It was not fetched, because ${NOT_FETCHED[state]}.`;
  if (cause) return `It was requested, but ${describeCause(cause)}.`;
  const to = target === NO_URL ? "a URL past the limits" : urls.url(target);
  const sequel: Partial<Record<UrlState, string>> = {
    redirect: `, redirecting to ${to}${urls.final(id) === NO_URL ? " in a loop" : ""}`,
    alias: `, just as ${to} did, of which it is another spelling`,
    file: ` with ${contentType ?? "a file"}, which is not a page`,
    throttled: ", asking us to slow down each time",
    challenged: " with a bot challenge",
    "needs-javascript": " with a page that is empty without JavaScript",
  };
  return `It was fetched and answered ${status}${sequel[state] ?? ""}.`;
}

function listingOf({ urls, ranks, shape }: FinishedCrawl, id: number): string[] {
  if (!isPage(urls.state(id))) return [];
  const [flags, original] = [ranks.flags[id]!, ranks.duplicateOf[id]!];
  return [
    flags & FLAG.noindex
      ? `It is noindex, so ${shape.whollyNoindex ? "the sitemap leaves it out" : "exports leave it out unless asked for all pages"}.`
      : "",
    original === NO_URL
      ? ""
      : `It has the same text as ${urls.url(original)}, so exports leave it out unless asked for all pages.`,
    flags & FLAG.canonicalElsewhere ? "Its canonical names another URL, so the sitemap leaves it out." : "",
  ].filter(Boolean);
}

/** How a URL was found, and why it was or was not fetched. `robotsNote` is what robots.txt says against it. */
export function explainUrl(crawl: FinishedCrawl, url: string, robotsNote: string | null): Why {
  const { urls, summary } = crawl;
  const id = urls.find(url);
  if (id === NO_URL) {
    const explanation =
      hostOf(url) === hostOf(summary.startUrl)
        ? [
            "No fetched page, sitemap or list names this URL.",
            summary.truncated ? "The crawl was cut short, so a page that was not fetched may link to it." : "",
            robotsNote ? `It would not have been fetched: ${robotsNote}` : "",
          ]
        : [
            `It is not on ${hostOf(summary.startUrl)}; links to other hosts are kept with their pages, and visited only with \`checkExternal\` or \`followHosts\`.`,
          ];
    return { url, known: false, state: null, foundBy: null, path: [], explanation: explanation.filter(Boolean) };
  }
  const path: string[] = [];
  for (let at = id; at !== NO_URL && path.length < 200; at = urls.from(at)) path.unshift(urls.url(at));
  const foundBy = urls.origin(id);
  const explanation = [
    urls.url(id) === url ? "" : `The crawl knows it as ${urls.url(id)}`,
    path.length > 1 ? `${FOUND[foundBy]} ${path.at(-2)}` : `${FOUND[foundBy]}.`,
    foundBy !== "sitemap" && urls.sitemapEntry(id) ? "A sitemap lists it too." : "",
    outcomeOf(crawl, id),
    urls.detail(id).note ?? "",
    ...listingOf(crawl, id),
  ];
  return { url, known: true, state: urls.state(id), foundBy, path, explanation: explanation.filter(Boolean) };
}

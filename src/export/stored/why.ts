import { takenBy } from "../../analysis/copies";
import { isListed } from "../../analysis/listing";
import { pageTypeOf } from "../../analysis/page-types";
import { sitemapReason } from "../../analysis/sitemap";
import type { Why } from "../../model/api";
import { FLAG } from "../../model/ranks";
import { describeSitemapReason } from "../../model/sitemap-reasons";
import { STATE_WORDING } from "../../model/url-wording";
import { isPage, NO_URL, type Origin, type UrlState } from "../../model/urls";
import type { FinishedCrawl } from "../../tables/crawl";
import { describeCause } from "../../web/fetch-failure";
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

function outcomeOf({ urls }: FinishedCrawl, id: number): string {
  const [state, status, target, { cause, note, contentType }] = [
    urls.state(id),
    urls.status(id),
    urls.target(id),
    urls.detail(id),
  ];
  const { because } = STATE_WORDING[state];
  if (because) return `It was not fetched, because ${because}.`;
  if (cause === "unreadable" && note) return `It was fetched, but could not be read. ${note}`;
  if (cause) return `It was requested, but ${describeCause(cause)}.`;
  const to = target === NO_URL ? "a URL past the limits" : urls.url(target);
  const ending: Partial<Record<UrlState, string>> = {
    redirect: `, redirecting to ${to}${urls.final(id) === NO_URL ? " in a loop" : ""}`,
    alias: `, just as ${to} did, of which it is another spelling`,
    file: ` with ${contentType ?? "a file"}, which is not a page`,
    throttled: ", asking us to slow down each time",
    challenged: " with a bot challenge",
    "needs-javascript": " with a page that is empty without JavaScript",
  };
  return `It was fetched and answered ${status}${ending[state] ?? ""}.`;
}

function listingOf(crawl: FinishedCrawl, id: number): string[] {
  const { urls, ranks, shape } = crawl;
  if (!isPage(urls.state(id))) return [];
  const [type, original, canonical] = [pageTypeOf(ranks, id), ranks.duplicateOf[id]!, takenBy(urls, ranks, id)];
  const unlisted = isListed(id, ranks, shape) ? "" : ", so exports leave it out unless asked for all pages";
  return [
    type ? `Its page type is ${type}.` : "",
    ranks.flags[id]! & FLAG.noindex ? `It is noindex${unlisted}.` : "",
    original === NO_URL ? "" : `It has the same text as ${urls.url(original)}${unlisted}.`,
    canonical === NO_URL ? "" : `Links to it count for its canonical, ${urls.url(canonical)}`,
    describeSitemapReason(sitemapReason(crawl, id)),
  ];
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

// What a crawl's outside data says about its URLs. An id past the crawl's own is that of a URL that only the data has.
import type { StoredCrawl } from "../model/stored";
import { isFailure, isPage, NO_URL } from "../model/urls";
import type { Outside } from "../outside/join";
import { isIndexable, isListed } from "./listing";

export type UrlTest = (id: number) => boolean;

export interface Traffic {
  /** The column that it is taken from. */
  unit: string;
  of(id: number): number;
}

/** A column of an analytics export that counts visits. */
const VISITS = /^(sessions|sitzungen|sesiones|visits|besuche|(page ?)?views|(seiten)?aufrufe|vues|clicks|traffic)$/i;
/** Requests for these say nothing of links between pages. */
const NOT_A_PAGE =
  /\.(css|m?js|map|json|xml|txt|ico|png|jpe?g|gif|webp|avif|svg|woff2?|ttf|eot|mp[34]|webm|webmanifest|gz)(\?|$)|\/(wp-(admin|json|login|cron|includes|content)|xmlrpc\.php|\.well-known\/|api\/|feed\/?$)|\*$/i;

const numberIn = (outside: Outside, name: string): ((id: number) => number) | undefined => {
  const column = outside.columns.get(name);
  return column && ((id) => Number(column.value(id)));
};

/** The best measure of traffic that is attached: clicks, else an analytics export's visits, else hits by others than bots. */
export function trafficOf(outside: Outside): Traffic | null {
  const visits = [...outside.columns.values()].find(({ label, type }) => type === "number" && VISITS.test(label));
  const unit = outside.columns.has("clicks") ? "clicks" : visits?.name;
  if (unit) return { unit, of: numberIn(outside, unit)! };
  const [hits, botHits] = [numberIn(outside, "hits"), numberIn(outside, "botHits")];
  return hits ? { unit: "hits", of: (id) => hits(id) - (botHits?.(id) ?? 0) } : null;
}

/** The tests behind the lists that outside data gives. One is missing where its data is not attached. */
export interface TrafficTests {
  /** The crawl does not know the URL. */
  unmatched: UrlTest;
  /** It has traffic, and no crawled page links to it. */
  unlinked?: UrlTest;
  /** It fails, or redirects to a URL that does, and still has traffic. */
  failing?: UrlTest;
  /** A bot got an error or a redirect. */
  botWaste?: UrlTest;
  /** It is an indexable page that Googlebot did not fetch. */
  neverFetched?: UrlTest;
}

export function trafficTests(crawl: StoredCrawl, outside: Outside): TrafficTests {
  const { urls, ranks, shape, startId } = crawl;
  const traffic = trafficOf(outside);
  const [hits, errorHits, redirectHits, wasted, googlebotHits] = [
    "hits",
    "errorHits",
    "redirectHits",
    "wastedBotHits",
    "googlebotHits",
  ].map((name) => numberIn(outside, name));
  const isKnown: UrlTest = (id) => id < urls.size;
  const urlOf = (id: number): string => (isKnown(id) ? urls.url(id) : outside.unmatched[id - urls.size]!);
  /** Clicks or visits, which are always by people and for pages. */
  const isVisited: UrlTest = (id) => traffic !== null && traffic.unit !== "hits" && traffic.of(id) > 0;
  const served = (id: number): number => (hits ? hits(id) - errorHits!(id) - redirectHits!(id) : 0);

  function fails(id: number): boolean {
    // For a URL that the crawl did not request, only a log can tell.
    if (!isKnown(id) || (urls.status(id) === 0 && urls.state(id) !== "failed"))
      return Boolean(hits?.(id)) && errorHits!(id) === hits!(id);
    const final = urls.final(id);
    return final === NO_URL || isFailure(urls.state(final));
  }

  function hasNoLink(id: number): boolean {
    if (!isKnown(id)) return urlOf(id).startsWith("http");
    return isPage(urls.state(id)) && ranks.inlinks[id] === 0 && id !== startId;
  }

  return {
    unmatched: (id) => !isKnown(id),
    unlinked: traffic
      ? (id) => hasNoLink(id) && !fails(id) && (isVisited(id) || (served(id) > 0 && !NOT_A_PAGE.test(urlOf(id))))
      : undefined,
    // Scanners ask for thousands of URLs that never existed, so hits alone count only for a URL that the crawl knows.
    failing: traffic ? (id) => fails(id) && (isVisited(id) || (isKnown(id) && Boolean(hits?.(id)))) : undefined,
    botWaste: wasted && ((id) => wasted(id) > 0),
    neverFetched:
      googlebotHits &&
      ((id) =>
        isKnown(id) &&
        isListed(id, ranks, shape) &&
        isIndexable(id, ranks, shape.whollyNoindex) &&
        googlebotHits(id) === 0),
  };
}

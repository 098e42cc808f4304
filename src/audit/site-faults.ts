// Finds the faults in a template that would take nearly a whole site out of search.
import { notedReason } from "../analysis/sitemap";
import { FLAG } from "../model/ranks";
import type { StoredCrawl } from "../model/stored";
import { NO_URL } from "../model/urls";
import { originOf } from "../web/url";
import { isLaterPage } from "./url-shapes";

const LEAST_PAGES = 4;

export interface CanonicalFaults {
  /** Most pages name another host as their canonical, and none names this one. */
  nameOtherHost: boolean;
  /** How many pages name the home page although they are no copy of it, if most pages do. Otherwise it is 0. */
  namingHome: number;
  /** The page at which the site's root ends, or `NO_URL`. */
  home: number;
}

function homeOf({ urls, startId }: StoredCrawl): number {
  const root = startId === NO_URL ? NO_URL : urls.find(`${originOf(urls.url(startId))}/`);
  return root === NO_URL ? NO_URL : urls.final(root);
}

export function canonicalFaultsOf(crawl: StoredCrawl): CanonicalFaults {
  const { urls, ranks } = crawl;
  const home = homeOf(crawl);
  const counts = { pages: 0, ownPages: 0, offSite: 0, onSite: 0, namingHome: 0 };
  for (let id = 0; id < urls.size; id++) {
    const [flags, canonical] = [ranks.flags[id]!, ranks.canonical[id]!];
    if (urls.state(id) !== "page" || flags & FLAG.notHtml) continue;
    counts.pages++;
    const isElsewhere = (flags & FLAG.canonicalElsewhere) !== 0;
    if (isElsewhere && (canonical === NO_URL || originOf(urls.url(canonical)) !== originOf(urls.url(id))))
      counts.offSite++;
    else if (canonical !== NO_URL) counts.onSite++;

    if (flags & FLAG.noindex || ranks.duplicateOf[id] !== NO_URL || notedReason(ranks, id) === "view") continue;
    counts.ownPages++;
    const namesHome = isElsewhere && canonical !== NO_URL && home !== NO_URL && urls.final(canonical) === home;
    if (namesHome && !isLaterPage(urls.url(id))) counts.namingHome++;
  }
  const { pages, ownPages, offSite, onSite, namingHome } = counts;
  return {
    nameOtherHost: onSite === 0 && offSite > pages / 2,
    namingHome: namingHome >= LEAST_PAGES && namingHome > ownPages / 2 ? namingHome : 0,
    home,
  };
}

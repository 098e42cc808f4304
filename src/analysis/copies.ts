import { FLAG, type Ranks } from "../model/ranks";
import { isPage, NO_URL, type UrlIndex } from "../model/urls";

/** A longer chain of canonicals is taken for a loop. */
const MOST_CANONICALS = 5;

/**
 * A copy is a page whose canonical names another URL. This gives the page that takes a copy's links, depth and rank:
 * the one at which its canonical ends, after redirects and further canonicals. It gives `NO_URL` for a URL that is no
 * copy, and for a copy whose canonical leads to no page of the crawl.
 */
export function takenBy(urls: UrlIndex, ranks: Ranks, id: number): number {
  let at = id;
  for (let step = 0; ranks.flags[at]! & FLAG.canonicalElsewhere; step++) {
    const named = ranks.canonical[at]!;
    at = named === NO_URL ? NO_URL : urls.final(named);
    if (at === NO_URL || !isPage(urls.state(at)) || step === MOST_CANONICALS) return NO_URL;
  }
  return at === id ? NO_URL : at;
}

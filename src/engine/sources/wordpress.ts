import { Problem } from "../../model/problem";
import { NO_URL } from "../../model/urls";
import { chooseTypes, findWordPress, listItems } from "../../web/wordpress";
import { noteGaps } from "../checkpoint";
import { PRIORITY } from "../frontier/queues";
import { seedScopeOnly } from "./seeds";
import type { Source, SourceTools } from "./source";
import { textGetter } from "./wordpress-api";

/** Further requests to the API, for a list of which the patterns keep little. It also ends a list that never would. */
const SPARE_REQUESTS = 200;

async function enqueueItems({
  client,
  robots,
  frontier,
  checkpoint,
  site: siteState,
  spec: { options },
}: Pick<SourceTools, "client" | "robots" | "frontier" | "checkpoint" | "site" | "spec">): Promise<void> {
  const { urls, scope } = frontier;
  const get = textGetter(client, robots, (url) => scope.isInternal(url));
  const url = urls.url(checkpoint.startId);
  const site = await findWordPress(get, url, (await get(url, "HEAD")).headers.link);
  if ("fault" in site) throw new Problem("no-pages", `${site.fault}; crawl ${url} by its links instead.`);
  let requestsLeft = Math.ceil(options.maxPages / 10) + SPARE_REQUESTS;
  let queued = 0;
  let outside: string | undefined;
  for (const type of await chooseTypes(get, site, options.wpTypes)) {
    // It queues more than the crawl may fetch, so that the result can say that the limit cut it off.
    for (let page = 1; ; page++) {
      siteState.isListingCut = queued > options.maxPages;
      if (siteState.isListingCut) break;
      const listing = requestsLeft-- > 0 ? await listItems(get, site, type, page) : null;
      if (!listing) {
        const message = `Page ${page} of WordPress's ${type.restBase} was not read, so some are missing.`;
        noteGaps(checkpoint, { cause: requestsLeft < 0 ? "cap" : "listing", message });
      }
      for (const link of listing?.links ?? []) {
        const id = frontier.enqueue(link, { origin: "wordpress", from: NO_URL, priority: PRIORITY.named, depth: 0 });
        if (id === NO_URL) continue;
        if (urls.state(id) === "queued") queued++;
        else if (urls.state(id) === "outside-directory") outside ??= link;
      }
      if (listing?.isLast ?? true) break;
    }
  }
  if (queued === 0 && outside) {
    throw new Problem("no-pages", `WordPress lists only pages outside ${url}, such as ${outside}; use \`wholeSite\`.`);
  }
}

/** Visits the pages that a WordPress site's REST API lists. */
export const wordPressSource: Source = {
  followsLinks: false,
  isList: false,
  seed: seedScopeOnly,
  discover: enqueueItems,
  whyEmpty: (startUrl) =>
    new Problem("no-pages", `No WordPress type lists pages of ${startUrl}; crawl it by its links instead.`),
};

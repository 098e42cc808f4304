import { Problem } from "../../model/problem";
import { NO_URL } from "../../model/urls";
import { chooseTypes, findWordPress, listItems } from "../../web/wordpress";
import { noteGaps } from "../checkpoint";
import { textGetter } from "../fetch/get-text";
import { TIER } from "../frontier/queues";
import type { Gathering } from "../gathering";

/** For lists of which patterns keep little, or that never end. */
const SPARE_REQUESTS = 200;

/** Queues the pages that a WordPress site's REST API lists. They are then fetched like any other. */
export async function queueWordPress({
  client,
  robots,
  scope,
  urls,
  state,
  options,
  frontier,
}: Gathering): Promise<void> {
  const get = textGetter(client, robots, (url) => scope.isInternal(url));
  const url = urls.url(state.startId);
  const site = await findWordPress(get, url, (await get(url, "HEAD")).headers.link);
  if ("fault" in site) throw new Problem("no-pages", `${site.fault}; crawl ${url} by its links instead.`);
  let requestsLeft = Math.ceil(options.maxPages / 10) + SPARE_REQUESTS;
  let queued = 0;
  let outside: string | undefined;
  for (const type of await chooseTypes(get, site, options.wpTypes)) {
    // One more than fills the crawl, so that it can say that there was more.
    for (let page = 1; queued <= options.maxPages; page++) {
      const listing = requestsLeft-- > 0 ? await listItems(get, site, type, page) : null;
      if (!listing) {
        const message = `Page ${page} of WordPress's ${type.restBase} was not read, so some are missing.`;
        noteGaps(state, { cause: requestsLeft < 0 ? "cap" : "listing", message });
      }
      for (const link of listing?.links ?? []) {
        const id = frontier.offer(link, { origin: "wordpress", from: NO_URL, tier: TIER.named, depth: 0 });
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

import { NO_URL, type Origin } from "../../model/urls";
import { packLink, UNTRACKED } from "../../store/page-writes";
import { FIELD } from "../../store/url-rows";
import type { FetchedPage } from "../fetch/outcome";
import { etagHash } from "../fetch/visit";
import type { Gathering } from "../gathering";
import type { Offer } from "./frontier";
import { TIER } from "./queues";
import type { Refusal } from "./scope";
import { continuesFilteredList, familyOf, pointsBack } from "./trap-shapes";
import { lookOf } from "./traps";

const NOT_FOLLOWED: Refusal = { state: "not-followed" };

export const followsLinks = ({ options }: Pick<Gathering, "options">): boolean =>
  options.mode === "links" || options.follow;

/**
 * A page that looks like the one above it, and offers the same step down again, comes from a catch-all route, so its
 * relative links only dig deeper. Without that step it is a copy, as /docs/v2/ may be of /docs/.
 */
function echoRefusal({ urls }: Gathering, id: number, { links }: FetchedPage): Offer["refusal"] {
  const [from, url] = [urls.from(id), urls.written(id)];
  if (from === NO_URL || urls.get(from, FIELD.look) !== urls.get(id, FIELD.look)) return undefined;
  const directoryOf = (of: string): string => of.split("?", 1)[0]!.replace(/[^/]*$/, "");
  const [above, here] = [directoryOf(urls.written(from)), directoryOf(url)];
  if (here === above || !here.startsWith(above)) return undefined;
  const again = here + here.slice(above.length);
  if (!links.some((link) => link.url.startsWith(again))) return undefined;
  return (link) =>
    link.startsWith(here) ? { state: "trap", trap: { kind: "growing-path", pattern: `${above}*` } } : null;
}

/** Stores a page, and offers the URLs that it names to the frontier. */
export function recordPage(gathering: Gathering, id: number, page: FetchedPage): void {
  const { urls, frontier, options, state, scope, traps } = gathering;
  const { facts, response } = page;
  urls.settle(id, page.state, response.status);
  urls.set(id, FIELD.bytes, response.bytes);
  urls.set(id, FIELD.etag, etagHash(response.headers));
  urls.set(id, FIELD.look, lookOf(page));
  if (!page.read) state.unchanged++;
  if (id === state.startId) state.ignoresNofollow = facts.nofollow;

  // What a page reveals never jumps ahead of it, so the order of the crawl does not depend on timing.
  const tier = urls.get(id, FIELD.tier);
  const depth = urls.get(id, FIELD.depth) + 1;
  const refusal = followsLinks(gathering) ? echoRefusal(gathering, id, page) : NOT_FOLLOWED;
  const offer: Offer = { origin: "link", from: id, tier, depth, refusal };
  const isNofollow = facts.nofollow && !state.ignoresNofollow;
  const firstNew = urls.size;
  const edges = new Uint32Array(page.links.length);
  const links = page.links.map((link, at) => {
    const target = frontier.tracks(link.url) ? frontier.offer(link.url, offer) : NO_URL;
    const isUnfollowed = isNofollow || (link.rel !== "" && /\b(nofollow|ugc|sponsored)\b/.test(link.rel));
    edges[at] = target === NO_URL ? UNTRACKED : target * 2 + Number(isUnfollowed);
    return packLink(link, target !== NO_URL && urls.written(target) === link.url);
  });

  const url = urls.written(id);
  const family = page.state === "page" && followsLinks(gathering) ? familyOf(url) : null;
  if (family) {
    let hasRevealedOthers = false;
    for (let fresh = firstNew; fresh < urls.size && !hasRevealedOthers; fresh++) {
      const isPage = urls.state(fresh) === "queued" && !frontier.queues.isCheck(fresh);
      if (!isPage || urls.get(fresh, FIELD.inbred)) continue;
      const found = urls.written(fresh);
      hasRevealedOthers = !pointsBack(found, url) && !continuesFilteredList(found, family, url);
    }
    traps.observe(family, url, page, hasRevealedOthers);
  }

  const name = (target: string | null | undefined, origin: Origin): void => {
    if (!target || !scope.isInternal(target)) return;
    frontier.offer(target, {
      origin,
      from: id,
      tier: Math.max(tier, TIER.named),
      depth: origin === "canonical" ? depth - 1 : depth,
      refusal,
    });
  };
  name(facts.canonical, "canonical");
  name(facts.refresh?.url, "redirect");
  for (const alternate of facts.alternates) name(alternate.url, "hreflang");
  if (options.resources || (options.discover ?? "pages") !== "pages") {
    for (const resource of page.resources) {
      const target = frontier.offer(resource.url, { origin: "resource", from: id, tier: TIER.check, depth });
      if (target !== NO_URL && urls.get(target, FIELD.tier) === TIER.check) urls.set(target, FIELD.resource, 1);
    }
  }
  const write = { id, response, edges, links, read: page.read, previous: page.previous };
  gathering.ledger.addPage(gathering.words?.record(write) ?? write);
}

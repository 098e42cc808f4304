import { Problem } from "../../model/problem";
import { isPage, NO_URL, type Origin } from "../../model/urls";
import { FIELD } from "../../store/url-rows";
import { resolveUrl } from "../../web/url";
import { wallAdvice } from "../advice";
import { TIER } from "../frontier/queues";
import type { Gathering } from "../gathering";
import { keptOut, land, unreachable, workingUrl } from "./landing";
import { looksLikeSitemap } from "./sitemaps";

/** Queues the URLs that the user gave. In the modes that list their pages elsewhere, it only fixes the scope. */
export async function plant(gathering: Gathering): Promise<void> {
  const { options, frontier, scope, site, robots, urls } = gathering;
  const url = await workingUrl(gathering, gathering.state.notices);
  const queue = (typed: string, origin: Origin): number =>
    frontier.offer(typed, { origin, from: NO_URL, tier: TIER.linked, depth: 0, isTyped: true });
  if (options.mode === "sitemap" || options.mode === "wordpress") {
    const [landing, exchange] = await land(gathering, url, "HEAD");
    exchange?.close();
    site.robots = (await robots.load(landing)).file;
    scope.addStart(looksLikeSitemap(url) ? new URL("/", url).href : url, landing);
    frontier.offer(landing, {
      origin: "start",
      from: NO_URL,
      tier: TIER.linked,
      depth: 0,
      isTyped: true,
      refusal: { state: "not-followed" },
    });
  } else {
    const origin = options.mode === "list" ? "list" : "start";
    for (const typed of [url, ...options.urls.filter((other) => other !== options.url)]) {
      const id = queue(typed, origin);
      // Links between the given hosts are internal from the first page on.
      if (options.urls.length > 0 && id !== NO_URL && urls.get(id, FIELD.typed)) scope.addStart(typed, typed);
    }
  }
  gathering.siteChanged();
}

/** Queues the URLs that the user wants checked, whatever the page limit. */
export function plantChecks({ options, frontier, urls, state }: Gathering): void {
  for (const given of [...options.landingPages, ...Object.keys(options.redirectMap)]) {
    const url = resolveUrl(given, urls.written(state.startId));
    if (!url) continue;
    const id = frontier.offer(url, { origin: "check", from: NO_URL, tier: TIER.named, depth: 0, isTyped: true });
    if (id !== NO_URL && urls.state(id) === "queued") frontier.queues.exempt(id);
  }
}

/** Why a crawl found no page, in one sentence. */
export function whyNoPages({ urls, state, options, site, env, client }: Gathering): Problem | null {
  for (let id = 0; id < urls.size; id++) {
    if (isPage(urls.state(id)) || (options.mode === "list" && !state.isLean && urls.status(id) > 0)) return null;
  }
  const isListedElsewhere = options.mode === "sitemap" || options.mode === "wordpress";
  let id = state.startId;
  if (isListedElsewhere && urls.state(id) === "not-followed") {
    if (urls.size === 1) {
      const fault = site.sitemaps.find((file) => file.declared && file.error);
      const cause = fault
        ? `${fault.url} gave no URLs (${fault.error})`
        : `No ${options.mode === "sitemap" ? "sitemap" : "WordPress type"} lists pages of ${urls.url(id)}`;
      return new Problem("no-pages", `${cause}; crawl it by its links instead.`);
    }
    id++;
  }
  const [url, status, { cause, note, contentType }] = [urls.url(id), urls.status(id), urls.detail(id)];
  if (cause) return unreachable(url, cause, client.network.hint);
  switch (urls.state(id)) {
    case "robots":
    case "host-down":
      return keptOut(url, urls.state(id), note);
    case "challenged":
      return new Problem("unreachable", `${url} answered with a bot challenge (${note}); ${wallAdvice(env)}`);
    case "throttled":
      return new Problem(
        "unreachable",
        `${url} kept answering ${status} (too many requests); try later, or with a longer \`delayMs\`.`,
      );
    case "redirect":
    case "max-redirects":
      return new Problem(
        "unreachable",
        `${urls.url(0)} redirects in a loop, or more than ${options.maxRedirects} times.`,
      );
    case "file":
      return new Problem(
        "no-pages",
        `${url} is not an HTML page but ${contentType ?? "a file"}${looksLikeSitemap(url) ? "; for a sitemap, set `mode` to sitemap" : ""}.`,
      );
    case "error":
      return new Problem(
        "unreachable",
        `${url} answered HTTP ${status}${status === 401 ? "; give its password with `auth`" : ""}.`,
      );
    default:
      return new Problem("no-pages", `No page was fetched: ${url} was left out (${note ?? urls.state(id)}).`);
  }
}

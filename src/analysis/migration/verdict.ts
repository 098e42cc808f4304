import type { Verdict } from "../../model/attachments";
import type { Outcome } from "../../model/migration";
import { isPage, isUnvisited, NO_URL, type UrlIndex } from "../../model/urls";
import { pathOf } from "../../outside/site";
import { spelling, urlKey } from "../../web/url";

/** What the check crawl found out. */
export interface Checked {
  urls: UrlIndex;
  /** Where the new site's start URL ended. */
  homeUrl: string;
  isNoindex(id: number): boolean;
  saysNotFound(id: number): boolean;
}

const PERMANENT = [301, 308];
/** A site's root, or the root of one of its languages, such as /de/ or /en-us/. */
const HOME_PATH = /^\/([a-z]{2}(-[a-z]{2})?\/?)?(index\.(html?|php))?$/i;

export const unchecked = (verdict: Verdict): Outcome => ({
  status: null,
  hops: null,
  finalUrl: null,
  finalStatus: null,
  verdict,
  chain: null,
});

/** The URL and each that its redirects lead to. A loop ends with the first URL that comes a second time. */
function chainFrom(urls: UrlIndex, id: number): number[] {
  const ids = [id];
  for (let at = id; urls.state(at) === "redirect" && urls.target(at) !== NO_URL; ) {
    at = urls.target(at);
    if (ids.push(at) - 1 > ids.indexOf(at)) break;
  }
  return ids;
}

/** The verdict for a chain that does not end at a working URL. */
function failureOf(urls: UrlIndex, chain: number[], expected: string | null): Verdict | null {
  const last = chain.at(-1)!;
  const [state, status] = [urls.state(last), urls.status(last)];
  if (state === "redirect") return chain.indexOf(last) < chain.length - 1 ? "redirect loop" : "not checked";
  if (state === "max-redirects") return "too many redirects";
  if (state === "robots") return "blocked by robots.txt";
  if (isUnvisited(state) || state === "throttled") return "not checked";
  if (state === "failed") return "no answer";
  if (state === "challenged" || status === 401 || status === 403) return "refused";
  if (state !== "error") return null;
  if (status >= 500) return "server error";
  if (chain.length > 1) return "redirects to a dead URL";
  return status === 410 && !expected ? "gone" : "dead";
}

function verdictOf(checked: Checked, chain: number[], expected: string | null): Verdict {
  const { urls } = checked;
  const failure = failureOf(urls, chain, expected);
  if (failure) return failure;
  const last = chain.at(-1)!;
  const [old, final] = [urls.url(chain[0]!), urls.url(last)];
  const redirects = chain.slice(0, -1);
  const isHome = (url: string): boolean => HOME_PATH.test(pathOf(url)) || urlKey(url) === urlKey(checked.homeUrl);
  // The expected URL may itself redirect, as when it lacks the slash that the site adds.
  const isExpected =
    expected !== null &&
    (urlKey(expected) === urlKey(final) || chain.slice(1).some((id) => spelling(urls.url(id)) === spelling(expected)));

  if (checked.saysNotFound(last)) return "soft 404";
  if (
    redirects.length > 0 &&
    !isExpected &&
    isHome(final.replace(/\?.*/, "")) &&
    !isHome(old) &&
    (expected || !final.includes("?"))
  )
    return "goes to the home page";
  if (expected && !isExpected) return redirects.length > 0 ? "goes to the wrong page" : "does not redirect";
  if (isPage(urls.state(last)) && checked.isNoindex(last)) return "ends at a noindex page";
  if (redirects.length === 0) return "still live";
  if (redirects.some((id) => !PERMANENT.includes(urls.status(id)))) return "temporary redirect";
  if (redirects.length > 1) return "redirect chain";
  return expected ? "redirects as expected" : "redirects";
}

/** What became of one old URL. */
export function outcomeOf(checked: Checked, url: string, expected: string | null): Outcome {
  const { urls } = checked;
  const id = urls.find(url);
  if (id === NO_URL) return unchecked("not checked");
  const chain = chainFrom(urls, id);
  const last = chain.at(-1)!;
  const verdict = verdictOf(checked, chain, expected);
  const hasEnd = verdict !== "redirect loop";
  const step = (hop: number): string =>
    `${urls.status(hop) || urls.detail(hop).cause || urls.state(hop)} ${urls.url(hop)}`;
  return {
    status: urls.status(id) || null,
    hops: chain.length - 1,
    finalUrl: hasEnd ? urls.url(last) : null,
    finalStatus: (hasEnd && urls.status(last)) || null,
    verdict,
    chain: chain.map(step).join(" → "),
  };
}

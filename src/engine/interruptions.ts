// Decides, when fetching ends, whether the site let the crawl finish. Every site has a few bad URLs, and they are
// findings. A site that died, or stopped accepting the password, also ends in bad URLs, but its result is short.
import type { Gap } from "../model/completeness";
import type { CrawlOptions } from "../model/options";
import { type FailureCause, isPage, isUnvisited, NO_URL, type UrlIndex } from "../model/urls";
import { counted, grouped } from "../model/wording";
import { FetchFailure } from "../web/fetch-failure";
import { hostOf } from "../web/url";
import { wallResult } from "./fetch-result";
import type { Frontier } from "./frontier/frontier";
import { type Client, isThrottle } from "./hosts/client";

type Fault = Extract<Gap["cause"], "host-down" | "credentials" | "blocked">;

/** A host that lost this many pages, and this share of them, did not give a usable result. The second is for small sites. */
const TOO_MANY_LOST = [
  { pages: 5, share: 0.25 },
  { pages: 3, share: 0.75 },
];
/** This many redirects and "not found" answers after the last good page suggest that the site was taken away. */
const SUSPICIOUS_MISSING = 3;
/** Each host in doubt costs a request, and a list may name thousands. */
const MOST_HOSTS_ASKED = 20;

const OWN_FAILURES: (FailureCause | undefined)[] = ["too-heavy", "unreadable"];

/** Headers that state a preference, and let nobody in. */
const PLAIN_HEADER = /^(accept(-.*)?|user-agent|referer|from|cache-control|pragma|dnt)$/i;

/**
 * The statuses by which a site refuses this crawl's credentials; none if it sends none. A wrong password always gets a
 * 401, so a 403 then is a closed area. A site may answer either to a stale cookie or key.
 */
export function refusalStatuses({
  auth,
  cookies,
  headers,
}: Pick<CrawlOptions, "auth" | "cookies" | "headers">): number[] {
  if (cookies.length > 0 || Object.keys(headers).some((name) => !PLAIN_HEADER.test(name))) return [401, 403];
  return auth ? [401] : [];
}

/** What became of one host's page URLs. */
interface HostTally {
  pages: number;
  /** The last page that no redirect leads to. A login form or a maintenance page stays up when the site is gone. */
  lastPage: number;
  lost: Record<Fault, number>;
  redirects: number;
  missingSinceLastPage: number;
  /** Answers of 401 and 403 that do not refuse any credentials. A members' area gives these on a healthy site. */
  forbidden: number;
  /** URLs that were never asked for, because the host had been given up. */
  unvisited: number;
}

/** What an answer says of the whole host, if every page gets it. Status 0 is no answer. */
function faultOf(status: number, refusals: number[]): Fault | null {
  if (status === 429) return "blocked";
  if (refusals.includes(status)) return "credentials";
  return status === 0 || status === 408 || status >= 500 ? "host-down" : null;
}

function redirectTargets(urls: UrlIndex): Uint8Array {
  const isTarget = new Uint8Array(urls.size);
  for (let id = 0; id < urls.size; id++) {
    if (urls.state(id) === "redirect" && urls.target(id) !== NO_URL) isTarget[urls.target(id)] = 1;
  }
  return isTarget;
}

function tallyHosts(urls: UrlIndex, refusals: number[]): Map<string, HostTally> {
  const isTarget = redirectTargets(urls);
  const hosts = new Map<string, HostTally>();
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    if (!urls.internal(id) || urls.isResource(id) || (isUnvisited(state) && state !== "host-down")) continue;
    const host = hostOf(urls.url(id));
    const tally = hosts.get(host) ?? {
      pages: 0,
      lastPage: 0,
      lost: { "host-down": 0, credentials: 0, blocked: 0 },
      redirects: 0,
      missingSinceLastPage: 0,
      forbidden: 0,
      unvisited: 0,
    };
    hosts.set(host, tally);
    if (isPage(state)) {
      tally.pages++;
      if (isTarget[id] && tally.pages > 1) continue;
      tally.lastPage = id;
      tally.missingSinceLastPage = 0;
    } else if (state === "host-down") tally.unvisited++;
    else if (state === "redirect") {
      tally.redirects++;
      tally.missingSinceLastPage++;
    } else if (state === "throttled" || state === "challenged") tally.lost.blocked++;
    // A page that was too much for Sitewalk is not the site's failure.
    else if (state === "error" || (state === "failed" && !OWN_FAILURES.includes(urls.detail(id).cause))) {
      const status = urls.status(id);
      const fault = faultOf(status, refusals);
      if (fault) tally.lost[fault]++;
      else if (status === 401 || status === 403) tally.forbidden++;
      else tally.missingSinceLastPage++;
    }
  }
  return hosts;
}

/**
 * One failing page, such as a shop's category list, can hide most of a site. Only an earlier crawl can show that: this
 * counts its pages that were found through a URL that has now failed, and that this crawl never heard of.
 */
function hiddenByFailures(urls: UrlIndex, earlier: UrlIndex, refusals: number[]): Gap | null {
  const failedAbove = new Map<number, number>();
  let pages = 0;
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    if (isPage(state)) pages++;
    const hasFailed = state === "throttled" || state === "challenged" || state === "error" || state === "failed";
    const isLost = hasFailed && urls.internal(id) && (state === "challenged" || faultOf(urls.status(id), refusals));
    const before = isLost ? earlier.find(urls.url(id)) : NO_URL;
    if (before !== NO_URL) failedAbove.set(before, id);
  }
  let [hidden, example] = [0, NO_URL];
  // A URL's id is higher than that of the page where it was found, so one pass goes down every branch.
  for (let id = 0; id < earlier.size && failedAbove.size > 0; id++) {
    const failed = failedAbove.get(earlier.from(id));
    if (failed === undefined || urls.find(earlier.url(id)) !== NO_URL) continue;
    failedAbove.set(id, failed);
    if (isPage(earlier.state(id))) [hidden, example] = [hidden + 1, failed];
  }
  if (!isTooMany(hidden, pages)) return null;
  const message = `${urls.url(example)} failed, and ${counted(hidden, "page")} that the last crawl found behind failing pages are missing.`;
  return { cause: "host-down", message };
}

const isTooMany = (lost: number, kept: number): boolean =>
  TOO_MANY_LOST.some(({ pages, share }) => lost >= pages && lost >= (lost + kept) * share);

const lostPages = ({ lost }: HostTally): number => lost["host-down"] + lost.credentials + lost.blocked;

/** The gap of a host that lost too many of its pages, named after the commonest fault. */
function heavyLoss(host: string, tally: HostTally): Gap | null {
  const lost = lostPages(tally);
  if (!isTooMany(lost, tally.pages)) return null;
  const [cause] = Object.entries(tally.lost).sort(([, a], [, b]) => b - a)[0] as [Fault, number];
  const verb = {
    "host-down": "gave no answer, or a server error,",
    credentials: "refused the credentials",
    blocked: "kept the crawler out",
  }[cause];
  return { cause, message: `${host} ${verb} for ${grouped(lost)} of ${counted(lost + tally.pages, "page")}.` };
}

/** A site that ends a login often redirects to its form, so with credentials a redirect is a reason to look too. */
const isInDoubt = (tally: HostTally, sendsCredentials: boolean): boolean =>
  lostPages(tally) + tally.forbidden > 0 ||
  tally.missingSinceLastPage >= SUSPICIOUS_MISSING ||
  (sendsCredentials && tally.redirects > 0);

async function askOnce(
  client: Client,
  url: string,
  method: "HEAD" | "GET",
): Promise<[status: number, isWall: boolean]> {
  try {
    const response = await client.request(url, { method });
    response.close();
    if (isThrottle(response.status)) client.throttle(response);
    return [response.status, wallResult(response) !== null];
  } catch (error) {
    if (error instanceof FetchFailure) return [0, false];
    throw error;
  }
}

/** Asks again for a page that the crawl got. If that fails now, the failures were the host's and not the URLs'. */
async function askAgain(client: Client, url: string, refusals: number[]): Promise<Gap | null> {
  const isGood = ([status, isWall]: [number, boolean]): boolean => !isWall && status >= 200 && status < 300;
  // Some servers fail only on HEAD, so a GET has the last word.
  if (isGood(await askOnce(client, url, "HEAD"))) return null;
  const answer = await askOnce(client, url, "GET");
  if (isGood(answer)) return null;
  const [status, isWall] = answer;
  const isLoggedOut = refusals.includes(status) || (refusals.length > 0 && status >= 300 && status < 400);
  let fault: Fault = "host-down";
  if (isWall || status === 429) fault = "blocked";
  else if (isLoggedOut) fault = "credentials";
  else if (status === 401 || status === 403) fault = "blocked";
  const change = {
    "host-down": "stopped serving pages",
    credentials: "stopped accepting the credentials",
    blocked: "began to keep the crawler out",
  }[fault];
  const now = status === 0 ? "no longer answers" : `now answers HTTP ${status}`;
  return { cause: fault, message: `${hostOf(url)} ${change} during the crawl: ${url} was a page, and ${now}.` };
}

/** Why the site did not let the crawl finish. It makes a request only where some URLs failed or redirected. */
export async function findInterruptions(
  { urls, scope }: Pick<Frontier, "urls" | "scope">,
  client: Client,
  { isList, refusals, earlier }: { isList: boolean; refusals: number[]; earlier?: UrlIndex },
): Promise<Gap[]> {
  const gaps: Gap[] = [];
  let [asked, unvisitedElsewhere] = [0, 0];
  for (const [host, tally] of tallyHosts(urls, refusals)) {
    // A subdomain that is dead throughout is a finding. So is such a host in a list: the user came for that answer.
    const isRequired = !isList && scope.isStartHost(host);
    if (scope.isFollowedHost(host) || (tally.pages === 0 && !isRequired)) {
      unvisitedElsewhere += tally.unvisited;
      continue;
    }
    const { closure } = client.hosts.named(host);
    // A list is often made of URLs that are expected to fail.
    let gap = isList && tally.lost.credentials === 0 ? null : heavyLoss(host, tally);
    if (closure && lostPages(tally) + tally.unvisited > 0)
      gap = { cause: tally.lost.blocked > tally.lost["host-down"] ? "blocked" : "host-down", message: closure };
    else if (tally.pages === 0 && lostPages(tally) + tally.unvisited > 0)
      gap ??= { cause: "host-down", message: `${host} gave no page.` };
    else if (!gap && tally.pages > 0 && isInDoubt(tally, refusals.length > 0) && asked++ < MOST_HOSTS_ASKED)
      gap = await askAgain(client, urls.requestUrl(tally.lastPage), refusals);
    if (gap) gaps.push(gap);
  }
  const hidden = gaps.length === 0 && earlier && !isList && hiddenByFailures(urls, earlier, refusals);
  if (hidden) gaps.push(hidden);
  if (unvisitedElsewhere > 0) {
    const message = `Other hosts that did not answer left ${counted(unvisitedElsewhere, "URL")} unvisited.`;
    gaps.push({ cause: "other-host", message });
  }
  return gaps.slice(0, MOST_HOSTS_ASKED);
}

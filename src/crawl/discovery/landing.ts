import { Problem } from "../../model/problem";
import type { FailureCause, UrlState } from "../../model/urls";
import { describeCause, type Exchange, FetchFailure } from "../../web/http";
import { hostOf, resolveUrl } from "../../web/url";
import { hasCredentials } from "../fetch/credentials";
import type { Gathering } from "../gathering";

type Means = Pick<Gathering, "client" | "robots" | "credentials" | "seed">;

export function unreachable(url: string, cause: FailureCause, hint: string): Problem {
  const sentence = `${url} could not be reached: ${describeCause(cause)}.`;
  return cause === "private" ? new Problem("private-address", sentence + hint) : new Problem("unreachable", sentence);
}

/** Why the start URL was not asked for: robots.txt forbids it, or the site was too unwell to give its robots.txt. */
export function keptOut(url: string, state: UrlState, note = ""): Problem {
  const why = note.replace(/\.$/, "");
  return state === "host-down"
    ? new Problem("unreachable", `${url} is down or overloaded (${why}); try again later.`)
    : new Problem("robots", `${url} is closed to crawlers (${why}); if the site is yours, use \`ignoreRobots\`.`);
}

/** The start URL, over http if it was typed without a scheme and only that answers. Credentials never fall back. */
export async function workingUrl({ seed, robots }: Means, notices: string[]): Promise<string> {
  const { url } = seed.options;
  if (!seed.isSchemeGuessed || hasCredentials(seed.options) || !url.startsWith("https:")) return url;
  const { cause } = (await robots.load(url)).file;
  if (!cause || cause === "dns" || cause === "private") return url;
  const plain = url.replace("https:", "http:");
  if ((await robots.load(plain)).file.cause) return url;
  notices.push(`${hostOf(plain)} does not answer over https, so http was used.`);
  return plain;
}

/** Follows a start URL's own redirects. The caller closes the last exchange, which is null where robots.txt forbids it. */
export async function land(means: Means, url: string, method: "GET" | "HEAD"): Promise<[string, Exchange | null]> {
  const { client, robots, credentials, seed } = means;
  for (let at = url, hops = 0; ; hops++) {
    const objection = await robots.check(at);
    if (objection?.detail?.cause) throw unreachable(at, objection.detail.cause, client.network.hint);
    if (objection?.state === "host-down") throw keptOut(at, objection.state, objection.detail?.note);
    if (objection) return [at, null];
    const exchange = await client.request(at, { method }).catch((error: unknown) => {
      throw error instanceof FetchFailure ? unreachable(at, error.cause, client.network.hint) : error;
    });
    const next = exchange.location && resolveUrl(exchange.location, at);
    if (!next || hops >= seed.options.maxRedirects) return [at, exchange];
    exchange.close();
    credentials.followStart(at, next);
    at = next;
  }
}

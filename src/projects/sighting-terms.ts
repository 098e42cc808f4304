import { ruleId, splitMute } from "../audit/mute";
import { credentialNames } from "../model/credentials";
import { hash32 } from "../model/hash";
import type { PublicOptions } from "../model/options";
import type { Terms } from "../model/sightings";
import type { ProjectRow } from "../store/projects";
import type { FinishedCrawl } from "../tables/crawl";
import { scopeOf } from "./options";

const hashOf = (...values: unknown[]): number => hash32(JSON.stringify(values));

/** The rules that check URLs which an option names. */
const CHECKED_BY: Record<string, keyof PublicOptions> = {
  "redirect-map": "redirectMap",
  "ads-landing-broken": "landingPages",
};

/** Whether a rule was given other URLs to check in one run than in the other. */
export function checksOtherUrls(rule: string, before: PublicOptions, after: PublicOptions): boolean {
  const option = CHECKED_BY[rule];
  return option !== undefined && hashOf(before[option]) !== hashOf(after[option]);
}

function ruleTerms({ options, report }: FinishedCrawl): Terms["rules"] {
  const settings = [
    ...options.mute.map(splitMute),
    ...Object.entries(options.thresholds).map(([rule, value]) => [ruleId(rule), value] as const),
    ...Object.entries(CHECKED_BY).map(([rule, option]) => [rule, options[option]] as const),
    ...(report?.notMeasured ?? []).map(({ rule }) => [rule, null] as const),
  ];
  const rules: Terms["rules"] = {};
  for (const [rule, setting] of settings) rules[rule] = hashOf(rules[rule], setting);
  return rules;
}

/**
 * The conditions under which a run saw its pages, as hashes. A crawl does not keep credentials, so their names are
 * taken from the project. A new value under the same name does not count as a change.
 */
export function termsOf(crawl: FinishedCrawl, project: ProjectRow): Terms {
  const { options, site } = crawl;
  const { mode, follow, wpTypes, headOnly, subdomains, followHosts, allowDomains, excludeDomains } = options;
  const { auth, headers, cookies } = credentialNames(project.options);
  const identity = hashOf(options.userAgent, auth, headers.sort(), cookies.sort());
  // A 404 or 410 means that the sitemap was removed. That is a change to the site, and not a failure to read it.
  const failed = site.sitemaps.filter(({ error, status }) => error && status !== 404 && status !== 410);
  return {
    scope: hashOf(scopeOf(options), identity, project.url_count),
    discovery: hashOf(mode, follow, wpTypes, headOnly, subdomains, followHosts, allowDomains, excludeDomains),
    agent: hashOf(options.userAgent),
    identity,
    rules: ruleTerms(crawl),
    failedSitemaps: failed.map(({ url }) => hash32(url)),
  };
}

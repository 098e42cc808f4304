import type { Comparable } from "../../audit/compare/facts";
import { storedSource } from "../../export/stored/source";
import type { FinishedCrawl } from "../../tables/crawl";
import { type Robots, robotsFor } from "../../web/robots";
import { originOf } from "../../web/url";

/** A stored crawl as one side of a comparison. */
export function comparable(crawl: FinishedCrawl): Required<Pick<Comparable, "disallows">> & Comparable {
  const { options, site } = crawl;
  const byAgent = new Map<string, Robots>();
  return {
    ...storedSource(crawl, { all: true }),
    userAgent: options.userAgent,
    disallows(url, userAgent = options.userAgent) {
      const isObeyed = !options.ignoreRobots && userAgent === options.userAgent;
      if (isObeyed) return false;
      // Only the start host's robots.txt is stored, so another host's may have said anything.
      if (!site.robots || originOf(site.robots.url) !== originOf(url)) return true;
      if (!byAgent.has(userAgent)) byAgent.set(userAgent, robotsFor(site.robots, userAgent));
      return !byAgent.get(userAgent)!.verdict(url).allowed;
    },
  };
}

import { AREAS, type Finding, type Scores } from "../model/audit";
import { type FinishedCrawl, hasBit } from "../tables/crawl";
import { POINTS, scoresOf, tenths } from "./scores";

/**
 * The scores of some of a site's URLs. Each finding costs what it costs the site, scaled by how much more or less of
 * these URLs' PageRank it affects. A finding that names no URL of the crawl, as of robots.txt, costs the same.
 */
export function scoresWithin({ report, affected, ranks }: FinishedCrawl, isMember: (id: number) => boolean): Scores {
  /** The PageRank of the URLs that pass the test, on the whole site and among the members. */
  function weigh(test: (id: number) => boolean): { site: number; members: number } {
    const sums = { site: 0, members: 0 };
    for (let id = 0; id < ranks.pageRank.length; id++) {
      if (!test(id)) continue;
      const weight = ranks.pageRank[id] || 0.1;
      sums.site += weight;
      if (isMember(id)) sums.members += weight;
    }
    return sums;
  }
  const pages = weigh((id) => ranks.pageRank[id]! > 0);
  if (!report || pages.members === 0) return scoresOf([], new Set());
  const scaled = (finding: Finding): Finding => {
    const bits = affected.get(finding.rule);
    const failing = weigh((id) => hasBit(bits, id));
    if (failing.site === 0) return finding;
    const ratio = failing.members / pages.members / (failing.site / pages.site);
    return { ...finding, impact: Math.min(POINTS[finding.severity], tenths(finding.impact * Math.sqrt(ratio))) };
  };
  return scoresOf(report.findings.map(scaled), new Set(AREAS.filter((area) => report.scores.areas[area] !== null)));
}

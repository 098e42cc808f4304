// Ranks an audit's fixes by the traffic at stake. It runs when a report is read, because data is attached after the audit.
import type { Traffic } from "../analysis/traffic";
import type { AuditReport, Fix } from "../model/audit";
import type { Case } from "../model/cases";
import { isPage, NO_URL, type UrlIndex } from "../model/urls";
import type { FinishedCrawl } from "../tables/crawl";
import { IdSet } from "./id-set";
import { POINTS } from "./scores";

/** A link to a dead or moved URL puts that URL's traffic at stake. Any other fault puts its own page's at stake. */
function urlAtStake({ id, target }: Case, urls: UrlIndex): number {
  const linked = target?.startsWith("http") ? urls.find(target) : NO_URL;
  const isOwn = linked !== NO_URL && urls.internal(linked) && !urls.isResource(linked);
  return isOwn && !isPage(urls.state(linked)) ? linked : id;
}

/** The report with each fix's `traffic`, and the fixes in the order of their severity and that traffic. */
export async function rankByTraffic(crawl: FinishedCrawl, report: AuditReport, traffic: Traffic): Promise<AuditReport> {
  const { urls, startId } = crawl;
  let total = 0;
  for (let id = 0; id < urls.size; id++) total += traffic.of(id);
  if (total === 0) return report;

  const fixes = report.fixes.map((fix, index) => ({ ...fix, index, traffic: 0 }));
  const counted: IdSet[] = [];
  // A fault of the whole site is reported at the start page or at no page, and costs all the points of its severity.
  const sitewide = new Set<number>();
  const touchesOthers = new Set<number>();
  for await (const cases of crawl.cases.scan()) {
    for (const found of cases) {
      if (found.fix === undefined) continue;
      const fix = fixes[found.fix]!;
      const id = urlAtStake(found, urls);
      if (id !== NO_URL && id !== startId) touchesOthers.add(found.fix);
      else if (fix.impact >= POINTS[fix.severity]) sitewide.add(found.fix);
      if (id === NO_URL || traffic.of(id) === 0) continue;
      counted[found.fix] ??= new IdSet(urls.size);
      if (counted[found.fix]!.add(id)) fix.traffic += traffic.of(id);
    }
  }
  for (const index of sitewide) {
    const fix = fixes[index]!;
    // A robots.txt that closes the site can cost every visit. A missing icon costs none, not even the start page's.
    if (POINTS[fix.severity] >= POINTS.high) fix.traffic = total;
    else if (!touchesOthers.has(index)) fix.traffic = 0;
  }

  // This is the formula of a fix's impact, with the share of the traffic in place of the share of PageRank.
  const weight = (fix: Fix): number => POINTS[fix.severity] * Math.sqrt(fix.traffic! / total);
  return { ...report, trafficUnit: traffic.unit, fixes: fixes.sort((a, b) => weight(b) - weight(a)) };
}

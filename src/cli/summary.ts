import type { AuditSummary, CrawlStatus } from "../model/api";
import { NO_SCORE, SEVERITIES } from "../model/audit";
import { COMPLETENESS_LABELS } from "../model/completeness";
import type { CutOff, Summary } from "../model/export";
import { skippedSentences } from "../model/skipped-wording";
import { STATE_WORDING } from "../model/url-wording";
import { counted, duration, grouped, trafficAtStake } from "../model/wording";
import { flagOf, inFlagTerms } from "./flags";
import { table } from "./wording";

const REMEDIES: Record<string, string> = {
  maxPages: "a higher --max-pages lifts it, up to your cap",
  ignoreRobots: "on your own site, --ignore-robots lifts it",
};

const UNCHECKED_RESOURCES = "Images, stylesheets and scripts were not checked; --resources checks them.";

function cutOffLine({ reason, urls, option }: CutOff): string {
  const remedy = option && (REMEDIES[option] ?? `${/^max/.test(option) ? "a higher " : ""}${flagOf(option)} lifts it`);
  return `Cut off: ${counted(urls, "URL")} ${STATE_WORDING[reason].counted ?? reason}${remedy ? `; ${remedy}` : ""}.`;
}

function crawlLines(summary: Summary): string[] {
  const { fetchedPages, noindexPages, duplicatePages, orphanPages, unchangedPages } = summary;
  const kinds = [
    noindexPages && `${grouped(noindexPages)} noindex`,
    duplicatePages && counted(duplicatePages, "duplicate"),
    orphanPages && counted(orphanPages, "orphan"),
    unchangedPages && `${grouped(unchangedPages)} unchanged`,
  ].filter(Boolean);
  const failures = Object.entries(summary.failures).sort(([, a], [, b]) => b - a);
  return [
    `Crawled ${counted(fetchedPages, "page")} of ${summary.startUrl} in ${duration(summary.durationMs)}${kinds.length ? ` (${kinds.join(", ")})` : ""}.`,
    ...summary.cutOff.map(cutOffLine),
    ...(failures.length ? [`Failed: ${failures.map(([cause, urls]) => `${grouped(urls)} ${cause}`).join(", ")}.`] : []),
    ...summary.traps.map((trap) => `Trap (${trap.kind}): ${trap.pattern}, ${counted(trap.urls, "URL")} left out.`),
    ...skippedSentences(summary.skipped).map(inFlagTerms),
    ...summary.notices.map(inFlagTerms),
  ];
}

export function fixLines({ topFixes, trafficUnit }: AuditSummary): string[] {
  const fixes = topFixes.slice(0, 5).map(({ severity, title, clears, traffic }, at) => {
    const atStake = traffic ? `; ${trafficAtStake({ traffic }, trafficUnit)}` : "";
    return [`${at + 1}.`, severity, `${title} (clears ${grouped(clears)}${atStake})`];
  });
  return fixes.length ? ["Fix first:", ...table(fixes, "  ")] : [];
}

export function auditLines(audit: AuditSummary): string[] {
  const { scores, bySeverity } = audit;
  const failed = SEVERITIES.filter((it) => bySeverity[it]).map((it) => `${bySeverity[it]} ${it}`);
  const failures = failed.length ? `Rules failed: ${failed.join(", ")}.` : "";
  const verdict =
    scores.overall === null
      ? `${NO_SCORE} ${failures}`.trim()
      : `Score ${scores.overall}/100. ${failures || "No rule failed."}`;
  return [verdict, ...fixLines(audit)];
}

/**
 * A crawl's state in words. A finished crawl that lacks pages is called "partial" or "broke off", and not "complete".
 */
export function stateLabel({ state, summary }: Pick<CrawlStatus, "state" | "summary">): string {
  const completeness = summary?.completeness.state ?? "whole";
  return state === "complete" && completeness !== "whole" ? COMPLETENESS_LABELS[completeness] : state;
}

/** What a finished crawl found, what it left out, and what to fix first. */
export const summaryLines = ({ summary, audit, options }: CrawlStatus): string[] => [
  ...(summary ? crawlLines(summary) : []),
  ...(audit ? ["", ...auditLines(audit)] : []),
  ...(audit && !options.resources ? [UNCHECKED_RESOURCES] : []),
];

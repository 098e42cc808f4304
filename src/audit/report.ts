import { type Area, type AuditReport, type Finding, SEVERITIES } from "../model/audit";
import { describeRule, RULES } from "./catalogue";
import type { RuleFaults } from "./faults";
import { fixesOf } from "./fixes";
import { emptyPageTypeCounts } from "./page-type";
import type { Missing, Rule } from "./rule";
import { scoresOf } from "./scores";
import type { Site } from "./site";
import type { Tally } from "./tally";

/** What became of the rules. */
interface Outcomes {
  /** The ids of those that are muted everywhere. */
  off: string[];
  /** Those that lacked what they need to start. */
  unrun: Map<Rule, Missing>;
  tallies: Tally[];
}

function findingOf({ rule, severity, count, impact, cases }: Tally): Finding {
  const { id, threshold: _, ...texts } = describeRule(rule);
  return { rule: id, ...texts, severity, count, impact, evidence: cases.map((kept) => kept.evidence!) };
}

/** The areas that get a score. */
function measuredAreas(site: Site, findings: Finding[], passed: Rule[]): Set<Area> {
  // A score is of pages. Without one, the few checks that could run would pass for a healthy site.
  if (site.judgedCount === 0) return new Set();
  // Passed checks earn no score for the tracking or the ads of a site that shows neither.
  const unused = new Set<Area>(site.hasTags ? [] : ["tracking", "sea"]);
  if (site.crawl.options.landingPages.length > 0) unused.delete("sea");
  const areas = [...findings, ...passed].map(({ area }) => area).filter((area) => !unused.has(area));
  return new Set([...areas, ...findings.filter(({ impact }) => impact > 0).map(({ area }) => area)]);
}

export function reportOf(site: Site, { off, unrun, tallies }: Outcomes, faults: RuleFaults): AuditReport {
  const failed: Tally[] = [];
  const findings: Finding[] = [];
  const passed: Rule[] = [];
  const muted = [...off];
  const lacking = new Map<Rule, Missing>();
  for (const tally of tallies) {
    const { rule, count, silenced } = tally;
    faults.attempt(rule, () => {
      if (count > 0) {
        // Fixes are shared between rules. Working out this rule's alone first shows whose fault an exception is.
        fixesOf([tally], site);
        findings.push(findingOf(tally));
        failed.push(tally);
      } else if (silenced.size === 0) {
        const missing = rule.lacks?.(site) ?? rule.check.lacks?.(site);
        if (missing) lacking.set(rule, missing);
        else passed.push(rule);
      }
      muted.push(...silenced);
    });
  }
  findings.sort((a, b) => b.impact - a.impact || SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return {
    scores: scoresOf(findings, measuredAreas(site, findings, passed)),
    findings,
    fixes: fixesOf(failed, site),
    notMeasured: [...faults.byRule, ...unrun, ...lacking].map(([rule, missing]) => ({ rule: rule.id, ...missing })),
    passed: passed.map(({ id }) => id),
    muted,
    pageTypes: site.pageTypes,
    templates: site.templates.largest(20).map(({ type, pages, example }) => ({ type, pages, example })),
    pagespeed: site.gathered.pagespeed,
  };
}

/** The report of an audit that could run no rule. */
export const emptyReport = (reason: string): AuditReport => ({
  scores: scoresOf([], new Set()),
  findings: [],
  fixes: [],
  notMeasured: RULES.map(({ id }) => ({ rule: id, reason })),
  passed: [],
  muted: [],
  pageTypes: emptyPageTypeCounts(),
  templates: [],
  pagespeed: null,
});

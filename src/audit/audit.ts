import {
  type Area,
  type Audit,
  type AuditReport,
  type AuditSettings,
  type Finding,
  type RuleInfo,
  SEVERITIES,
} from "../model/audit";
import type { Job, StoredCrawl } from "../model/stored";
import { describeRule, RULES } from "./catalogue";
import { fitReport, writeEvidence } from "./evidence";
import { fixesOf } from "./fixes";
import { INDEXABLE_PAGES, JUDGED_PAGES } from "./needs";
import type { Missing, Rule, Visitor } from "./rule";
import { impactOf, scoresOf } from "./scores";
import { readSettings } from "./settings";
import { type Gathered, Site } from "./site";
import { Tally } from "./tally";

export const ruleCatalogue = (): RuleInfo[] => RULES.map(describeRule);

/** Throws a `Problem` for an unknown rule, a rule without a threshold, or a bad pattern. */
export async function checkAuditSettings(settings: AuditSettings): Promise<void> {
  await readSettings(settings);
}

/** Shows each page to the rules, in the audit's one pass over the crawl. */
async function* visitPages(site: Site, visitors: Visitor[]): Job<void> {
  const { crawl, urls } = site;
  const visits = visitors.flatMap(({ page }) => page ?? []);
  const parts = ["response", "facts", "signals", "edges"] as const;
  const wantsResources = crawl.options.resources || site.hasDisallow;
  let seen = 0;
  for await (const rows of crawl.pages(wantsResources ? [...parts, "resources"] : [...parts])) {
    for (const row of rows) {
      if (urls.state(row.id) !== "page") continue;
      const page = site.see(row);
      for (const visit of visits) visit(page);
    }
    seen += rows.length;
    yield 0.8 * Math.min(1, seen / crawl.shape.pages);
  }
}

function findingOf({ rule, severity, count, weight, cases }: Tally, site: Site): Finding {
  const { id, threshold: _, ...texts } = describeRule(rule);
  const impact = impactOf(severity, site.weight > 0 ? weight / site.weight : 1);
  return { rule: id, ...texts, severity, count, impact, evidence: cases.map((kept) => kept.evidence!) };
}

function reportOf(site: Site, tallies: Tally[], unrun: Map<Rule, Missing>, off: string[]): AuditReport {
  const failed = tallies.filter((tally) => tally.count > 0);
  const findings = failed.map((tally) => findingOf(tally, site));
  findings.sort((a, b) => b.impact - a.impact || SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const notMeasured = [...unrun].map(([rule, missing]) => ({ rule: rule.id, ...missing }));
  // Passed checks earn no score for the tracking or the ads of a site that shows neither.
  const unused = new Set<Area>(site.hasTags ? [] : ["tracking", "sea"]);
  if (site.crawl.options.landingPages.length > 0) unused.delete("sea");
  const measured = new Set(findings.flatMap(({ area, impact }) => (impact > 0 || !unused.has(area) ? area : [])));
  const passed: string[] = [];
  const muted = [...off, ...tallies.flatMap((tally) => [...tally.silenced])];
  for (const { rule, count, silenced } of tallies) {
    if (count > 0 || silenced.size > 0) continue;
    const missing = rule.lacks?.(site) ?? (rule.check.needs?.includes(INDEXABLE_PAGES) ? JUDGED_PAGES(site) : null);
    if (missing) notMeasured.push({ rule: rule.id, ...missing });
    else passed.push(rule.id);
    if (!missing && !unused.has(rule.area)) measured.add(rule.area);
  }
  // A score is of pages. Without one, the few checks that could run would pass for a healthy site.
  if (site.crawl.shape.pages === 0) measured.clear();
  return {
    scores: scoresOf(findings, measured),
    findings,
    fixes: fixesOf(failed, site),
    notMeasured,
    passed,
    muted,
    pageTypes: site.pageTypes,
    templates: site.templates.largest(20).map(({ type, pages, example }) => ({ type, pages, example })),
    pagespeed: site.gathered.pagespeed,
  };
}

/** Judges a stored crawl. It fetches nothing, and the same input gives the same audit. */
export async function* auditCrawl(crawl: StoredCrawl, gathered: Gathered, settings: AuditSettings): Job<Audit> {
  const byRule = await readSettings(settings);
  const site = new Site(crawl, gathered, byRule.get("shop-facet-explosion")?.limit ?? 50);
  const off: string[] = [];
  const unrun = new Map<Rule, Missing>();
  const tallies: Tally[] = [];
  const visitors: Visitor[] = [];
  for (const rule of RULES) {
    const { mutedOn, limit, off: isOff } = byRule.get(rule.id)!;
    const missing = [...(rule.needs ?? []), ...(rule.check.needs ?? [])].map((need) => need(site)).find(Boolean);
    if (isOff) off.push(rule.id);
    else if (missing) unrun.set(rule, missing);
    else {
      const tally = new Tally(rule, site, mutedOn);
      tallies.push(tally);
      visitors.push(
        rule.check({
          site,
          limit,
          report: (id, found) => tally.add(id, typeof found === "string" ? { value: found } : found),
        }),
      );
    }
  }

  yield* visitPages(site, visitors);
  // Taking each visitor off the list frees its state before the next one's end.
  for (let visitor = visitors.shift(); visitor; visitor = visitors.shift()) {
    const progress = 0.95 - (0.15 * visitors.length) / tallies.length;
    if (visitor.work) for await (const _ of visitor.work()) yield progress;
    visitor.end?.();
    if (visitor.end && crawl.urls.size > 10_000) yield progress;
  }
  for await (const _ of writeEvidence(tallies, site)) yield 0.95;

  const affected = tallies.flatMap(({ rule, ids }) => (ids ? [[rule.id, ids.toArray()] as const] : []));
  const { mute, thresholds } = settings;
  const report = fitReport({ ...reportOf(site, tallies, unrun, off), settings: { mute, thresholds } });
  return { report, affected: Object.fromEntries(affected) };
}

import { type Audit, type Fix, SEVERITIES } from "../model/audit";
import type { Cause } from "./cause";
import { joinSamples } from "./sample";
import { tenths } from "./scores";
import type { Site } from "./site";
import { type Group, type Tally, worse } from "./tally";

const MOST_FIXES = 200;
const EVIDENCE_PER_FIX = 10;
/** A rule's largest causes get a fix each; the others share one. */
const CAUSES_PER_RULE = 5;

/**
 * A template is taken to cause a fault that is on at least this share of its pages. The same goes for the whole site.
 */
const TEMPLATE_SHARE = 0.8;

/** Finds the groups whose fault is in a template, and describes the place, as in "the product template, as on URL". */
function templateFault(groups: Group[], site: Site): { templateGroups: Group[]; where: string } {
  const { all } = site.templates;
  const plain = groups.filter(({ cause, facet }) => !cause && !facet);
  const pages = plain.reduce((sum, group) => sum + (group.template === undefined ? 0 : group.pages), 0);
  if (pages >= 3 && pages >= TEMPLATE_SHARE * site.contentCount) return { templateGroups: plain, where: "the site" };
  const templateGroups = plain.filter(
    (group) => group.template !== undefined && group.pages >= Math.max(3, TEMPLATE_SHARE * all[group.template]!.pages),
  );
  const { type, example } = all[templateGroups[0]?.template ?? -1] ?? {};
  const name =
    templateGroups.length > 1
      ? `${templateGroups.length} templates`
      : type === "other"
        ? "one template"
        : `the ${type} template`;
  return { templateGroups, where: `${name}, as on ${example}` };
}

/** The key of the fix for a rule's cases that have no other cause. */
const restKey = (rule: string): string => `rule ${rule}`;

/** Assigns a cause to each of a rule's groups. */
function causesOf(tally: Tally, site: Site, shared: Set<string>): [Group, Cause][] {
  const groups = [...tally.groups.values()].sort((a, b) => b.count - a.count);
  const { templateGroups, where } = templateFault(groups, site);
  const { id, title } = tally.rule;
  let named = 0;
  const causes = groups.map((group): Cause | undefined => {
    const { cause, facet, count } = group;
    if (facet && site.facets.isReal(facet)) return facet.cause;
    if (templateGroups.includes(group)) return { key: `template ${id}`, title: `${title}, throughout ${where}` };
    if (cause?.isFacet) return cause;
    return cause && (count > 1 || groups.length === 1 || shared.has(cause.key)) && named++ < CAUSES_PER_RULE
      ? cause
      : undefined;
  });
  const rest = { key: restKey(id), title };
  return groups.map((group, at) => [group, causes[at] ?? rest]);
}

/** The keys of the causes that several rules name. */
function sharedCauses(tallies: Tally[]): Set<string> {
  const seen = new Set<string>();
  const shared = new Set<string>();
  for (const { cause } of tallies.flatMap((tally) => [...tally.groups.values()])) {
    if (cause) (seen.has(cause.key) ? shared : seen).add(cause.key);
  }
  return shared;
}

/** Groups occurrences into fixes, by severity and then by impact. Each one above `info` belongs to exactly one fix. */
export function fixesOf(failed: Tally[], site: Site): { fixes: Fix[]; fixOfGroup: Audit["fixOfGroup"] } {
  const tallies = failed.filter((tally) => tally.severity !== "info");
  const shared = sharedCauses(tallies);
  const fixes = new Map<string, Fix>();
  const fixByGroup = new Map<Group, Fix>();
  for (const tally of tallies) {
    const causes = causesOf(tally, site, shared);
    const perWeight = tally.impact / causes.reduce((sum, [group]) => sum + group.weight, 0);
    for (const [group, { key, title }] of causes) {
      const fix = fixes.get(key) ?? { title, rules: [], severity: tally.severity, clears: 0, impact: 0, evidence: [] };
      fixes.set(key, fix);
      fixByGroup.set(group, fix);
      if (!fix.rules.includes(tally.rule.id)) fix.rules.push(tally.rule.id);
      fix.severity = worse(fix.severity, tally.severity);
      fix.clears += group.count;
      fix.impact += group.weight * perWeight || 0;
      fix.evidence = joinSamples([fix.evidence, group.sample.evidence], EVIDENCE_PER_FIX);
    }
  }
  const ranked = [...fixes.values()]
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.impact - a.impact || b.clears - a.clears,
    )
    .slice(0, MOST_FIXES);
  for (const { rule } of tallies) {
    const rest = fixes.get(restKey(rule.id));
    // Cases are "other" only to a fix that the reader has already seen.
    if (rest && rest !== ranked.find(({ rules }) => rules.includes(rule.id))) rest.title += ": the other cases";
  }
  const places = (tally: Tally): number[] =>
    [...tally.groups.values()].map((group) => ranked.indexOf(fixByGroup.get(group)!));
  return {
    fixes: ranked.map((fix) => ({ ...fix, impact: tenths(fix.impact) })),
    fixOfGroup: Object.fromEntries(tallies.map((tally) => [tally.rule.id, places(tally)])),
  };
}

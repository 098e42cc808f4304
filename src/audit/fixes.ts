import type { Fix } from "../model/audit";
import type { Cause } from "./cause";
import { tenths } from "./scores";
import type { Site } from "./site";
import { type Group, type Tally, worse } from "./tally";

const MOST_FIXES = 200;
const CASES_A_FIX = 10;
/** A rule's largest causes get a fix each; the others share one. */
const CAUSES_A_RULE = 5;

/** The part of a template's pages, or of all, on which a fault has to be for the template to be its likely source. */
const MOST = 0.8;

/** The groups that are put down to templates, and what to call those. */
function templateFault(groups: Group[], site: Site): { filled: Group[]; where: string } {
  const { all } = site.templates;
  const plain = groups.filter(({ cause, facet }) => !cause && !facet);
  const pages = plain.reduce((sum, { count, template }) => sum + (template === undefined ? 0 : count), 0);
  if (pages >= 3 && pages >= MOST * site.indexableHtmlCount) return { filled: plain, where: "the site" };
  const filled = plain.filter(
    ({ template, count }) => template !== undefined && count >= Math.max(3, MOST * all[template]!.pages),
  );
  const { type, example } = all[filled[0]?.template ?? -1] ?? {};
  const name =
    filled.length > 1 ? `${filled.length} templates` : type === "other" ? "one template" : `the ${type} template`;
  return { filled, where: `${name}, as on ${example}` };
}

/** Puts each of a rule's groups down to a cause. */
function causesOf(tally: Tally, site: Site, shared: Set<string>): [Group, Cause][] {
  const groups = [...tally.groups.values()].sort((a, b) => b.count - a.count);
  const { filled, where } = templateFault(groups, site);
  const { id, title } = tally.rule;
  let named = 0;
  const causes = groups.map((group): Cause | undefined => {
    const { cause, facet, count } = group;
    if (facet && site.facets.isReal(facet)) return facet.cause;
    if (filled.includes(group)) return { key: `template ${id}`, title: `${title}, throughout ${where}` };
    if (cause?.isFacet) return cause;
    return cause && (count > 1 || groups.length === 1 || shared.has(cause.key)) && named++ < CAUSES_A_RULE
      ? cause
      : undefined;
  });
  const rest = { key: `rule ${id}`, title: causes.some(Boolean) ? `${title}: the other cases` : title };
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

/** Groups findings into "fix once" items, by falling impact. Each finding above info is in exactly one. */
export function fixesOf(failed: Tally[], site: Site): Fix[] {
  const tallies = failed.filter((tally) => tally.severity !== "info");
  const shared = sharedCauses(tallies);
  const fixes = new Map<string, Fix>();
  for (const tally of tallies) {
    const causes = causesOf(tally, site, shared);
    const perWeight = tally.impact / causes.reduce((sum, [group]) => sum + group.weight, 0);
    for (const [group, { key, title }] of causes) {
      const fix = fixes.get(key) ?? { title, rules: [], severity: tally.severity, clears: 0, impact: 0, evidence: [] };
      fixes.set(key, fix);
      if (!fix.rules.includes(tally.rule.id)) fix.rules.push(tally.rule.id);
      fix.severity = worse(fix.severity, tally.severity);
      fix.clears += group.count;
      fix.impact += group.weight * perWeight || 0;
      fix.evidence.push(...group.cases.slice(0, CASES_A_FIX - fix.evidence.length).map((kept) => kept.evidence!));
    }
  }
  const ranked = [...fixes.values()].sort((a, b) => b.impact - a.impact || b.clears - a.clears);
  return ranked.slice(0, MOST_FIXES).map((fix) => ({ ...fix, impact: tenths(fix.impact) }));
}

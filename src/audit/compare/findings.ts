import { type AuditReport, type Finding, SEVERITIES } from "../../model/audit";
import type { Capped, Comparison, RuleChange } from "../../model/compare";
import { originOf } from "../../web/url";
import { keyOf, type Row, SEEN } from "./facts";
import { type Mutes, mutedThere } from "./mutes";
import type { Counterpart, Side } from "./side";
import { NO_ROW } from "./table";

const URLS_PER_RULE = 100;

/** The rules that an audit ran, including those that were muted on some URLs. */
function measured(audit: AuditReport | null, mutes: Mutes): Set<string> {
  if (!audit) return new Set();
  const rules = new Set([...audit.passed, ...audit.findings.map(({ rule }) => rule), ...mutes.keys()]);
  for (const { rule } of audit.notMeasured) rules.delete(rule);
  return rules;
}

/** The pages with a broken link whose target worked in the other crawl, or was unknown to it. */
function pagesWithNewlyBrokenLinks({ rule, evidence }: Finding, { own, other }: Side): Set<string> {
  // One broken footer link can fill a finding's evidence. Each target has its own fix, so the fixes are searched too.
  const fixes = own.source.audit!.fixes.filter(({ rules }) => rules.includes(rule));
  const fresh = [evidence, ...fixes.map((fix) => fix.evidence)].flat().filter(({ target, anchor }) => {
    if (target === undefined || anchor === undefined) return false;
    const key = keyOf(target, own.origin);
    const [mine, theirs] = [own.find(key), other.find(key)];
    const isFaulty = mine !== NO_ROW && (own.seen(mine) === SEEN.noPage || own.seen(mine) === SEEN.refused);
    return isFaulty && (theirs === NO_ROW || other.seen(theirs) === SEEN.page);
  });
  return new Set(fresh.map(({ url }) => url));
}

/**
 * Returns a test of whether a finding on a URL depends on a second URL that the other crawl did not reach. For example,
 * a duplicate title is not fixed just because the other crawl missed the page that shares it.
 */
function dependsOnUnreachedUrl(finding: Finding, { own, other, partners }: Side): (url: string) => boolean {
  const missed = (at: number): boolean => at !== NO_ROW && other.seen(at) >= SEEN.blocked;
  if (/duplicate/.test(finding.rule)) {
    const twinMissed = (partner: number, at: number): boolean =>
      (partner === NO_ROW ? other.source.summary.truncated : missed(partner)) && own.fails(at, finding.rule);
    if (partners.some(twinMissed)) return () => true;
  }
  const doubted = new Map<string, boolean>();
  for (const { url, target } of finding.evidence) {
    if (!target) continue;
    const key = keyOf(target, own.origin);
    const at = own.find(key);
    const origin = originOf(target);
    const isHostLeftOut = origin !== own.origin && own.origins.has(origin) && !other.origins.has(origin);
    const isDoubted = at !== NO_ROW && own.seen(at) < SEEN.blocked && (isHostLeftOut || missed(other.find(key)));
    doubted.set(url, isDoubted && doubted.get(url) !== false);
  }
  // Evidence is capped. A URL without evidence is taken to depend on an unreached one if all those with evidence do.
  const otherwise = doubted.size > 0 && [...doubted.values()].every(Boolean);
  return (url) => doubted.get(url) ?? otherwise;
}

/** Findings by rule, each with its first URLs. */
export class Tally {
  private readonly rules = new Map<string, RuleChange>();

  add({ rule, area, severity, title }: Finding, url: string): void {
    if (!this.rules.has(rule)) this.rules.set(rule, { rule, area, severity, title, count: 0, urls: [] });
    const change = this.rules.get(rule)!;
    if (change.count++ < URLS_PER_RULE) change.urls.push(url);
  }

  result(): Capped<RuleChange> {
    const items = [...this.rules.values()].sort(
      (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.count - a.count,
    );
    return { count: items.reduce((sum, { count }) => sum + count, 0), items };
  }
}

/**
 * Called for each finding that the other crawl does not have. `at` is its row, or `NO_ROW` if it is about the whole
 * site.
 */
export type FindingListener = (finding: Finding, url: string, at: number, counterpart?: Counterpart) => void;

/** Sorts one crawl's findings into those that the other has too, and those that it certainly lacks. */
export class SideFindings {
  readonly shared = new Tally();
  readonly alone = new Tally();
  /** Rules that failed here, and that the other audit did not run. */
  readonly uncompared: string[];
  private readonly rules = new Map<
    string,
    { finding: Finding; doubt?: (url: string) => boolean; fresh?: Set<string> }
  >();

  /** `mutes` are those of the other audit. `retuned` rules had another threshold there. */
  constructor(
    private readonly side: Side,
    mutes: Mutes,
    retuned: string[],
    which: "earlier" | "later",
    private readonly listener?: FindingListener,
  ) {
    const [mine, theirs] = [side.own.source.audit, side.other.source.audit];
    const ran = measured(theirs, mutes);
    const findings = mine?.findings ?? [];
    this.uncompared = findings.map(({ rule }) => rule).filter((rule) => !ran.has(rule));
    for (const rule of retuned) ran.delete(rule);
    for (const finding of findings) {
      const { rule, evidence } = finding;
      const failsThere = theirs?.findings.some((other) => other.rule === rule);
      const isOfSite = !side.own.carries(rule) || (failsThere && !side.other.carries(rule));
      const url = evidence[0]?.url ?? side.own.source.summary.startUrl;
      const isMuted = mutedThere(finding, mutes, side);
      if (isOfSite) {
        if (failsThere) this.shared.add(finding, url);
        else if (ran.has(rule) && !isMuted(url)) this.addAlone(finding, url, NO_ROW);
      } else if (ran.has(rule)) {
        const isDoubted = dependsOnUnreachedUrl(finding, side);
        const fresh =
          which === "later" && /^(link-broken|redirect-internal)/.test(rule)
            ? pagesWithNewlyBrokenLinks(finding, side)
            : undefined;
        this.rules.set(rule, { finding, doubt: (at) => isMuted(at) || isDoubted(at), fresh });
      } else this.rules.set(rule, { finding });
    }
  }

  /**
   * Adds a row's findings. `unaudited` means that the other audit skipped the page, which is not the same as passing
   * it.
   */
  add(row: Pick<Row, "url" | "rules">, at: number, counterpart: Counterpart, unaudited = false): void {
    const { own, other, partners } = this.side;
    // A page can be compared with a page or with its absence. An error can also be compared with another error.
    const answers = own.seen(at) === SEEN.page ? SEEN.noPage : SEEN.refused;
    const wasSeen = counterpart === "absent" || counterpart <= answers;
    for (const rule of row.rules ?? []) {
      const { finding, doubt, fresh } = this.rules.get(rule) ?? {};
      if (!finding) continue;
      const failsThere = partners[at] !== NO_ROW && other.fails(partners[at]!, rule);
      const differs = failsThere ? fresh?.has(row.url) : wasSeen && !unaudited;
      if (differs && doubt && !doubt(row.url)) this.addAlone(finding, row.url, at, counterpart);
      else if (failsThere) this.shared.add(finding, row.url);
    }
  }

  private addAlone(finding: Finding, url: string, at: number, counterpart?: Counterpart): void {
    this.alone.add(finding, url);
    this.listener?.(finding, url, at, counterpart);
  }
}

export const findingChanges = (before: SideFindings, after: SideFindings): Comparison["findings"] => ({
  new: after.alone.result(),
  fixed: before.alone.result(),
  remaining: after.shared.result(),
});

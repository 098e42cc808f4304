import type { AuditReport, Finding } from "../../model/audit";
import { compilePattern, type Matcher } from "../../web/pattern";
import { splitMute } from "../mute";
import { pathOf } from "./facts";
import type { Side } from "./side";

/** The patterns on which an audit silenced a rule, by rule. */
export type Mutes = Map<string, Matcher[]>;

export async function mutesOf(audit: AuditReport | null): Promise<Mutes> {
  const mutes: Mutes = new Map();
  for (const [rule, pattern] of (audit?.muted ?? []).map(splitMute)) {
    if (pattern) mutes.set(rule, [...(mutes.get(rule) ?? []), await compilePattern(pattern)]);
  }
  return mutes;
}

/** Tells whether the other audit would have silenced this finding on a URL, by that URL or by a link's target. */
export function mutedThere(finding: Finding, mutes: Mutes, { own, other }: Side): (url: string) => boolean {
  const patterns = mutes.get(finding.rule);
  if (!patterns) return () => false;
  function matches(url: string): boolean {
    const path = pathOf(url, own.origin);
    return patterns!.some((pattern) => pattern(path === url ? url : other.origin + path));
  }
  const byTarget = new Map<string, boolean>();
  for (const { url, target } of finding.evidence) {
    byTarget.set(url, target !== undefined && matches(target) && byTarget.get(url) !== false);
  }
  // Evidence is capped, so later URLs' targets are unknown. They count as muted if any known target is.
  const otherwise = finding.evidence.some(({ target }) => target !== undefined && matches(target));
  return (url) => matches(url) || (byTarget.get(url) ?? otherwise);
}

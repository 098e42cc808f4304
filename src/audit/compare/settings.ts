import type { AuditReport, AuditSettings, Finding } from "../../model/audit";
import { RULES } from "../catalogue";
import { ruleId, splitMute } from "../mute";

/** How two audits' settings differ, as far as that bears on a rule that failed in either. */
export interface SettingsChange {
  /** The rules whose threshold differs. */
  retuned: string[];
  /** The findings that count in a score, and whose rule has another threshold or other mutes in the other audit. */
  skewed: Finding[];
}

const thresholdOf = (rule: string, { thresholds }: AuditSettings): number | undefined =>
  Object.entries(thresholds).findLast(([id]) => ruleId(id) === rule)?.[1] ??
  RULES.find(({ id }) => id === rule)?.threshold?.[0];

function patternsOf(rule: string, { mute }: AuditSettings): string {
  const patterns = mute.map(splitMute).flatMap(([id, pattern]) => (id === rule ? pattern : []));
  return JSON.stringify([...new Set(patterns)].sort());
}

export function settingsChange(before: AuditReport | null, after: AuditReport | null): SettingsChange {
  if (!before?.settings || !after?.settings) return { retuned: [], skewed: [] };
  const [earlier, later] = [before.settings, after.settings];
  const isRetuned = (rule: string): boolean => thresholdOf(rule, earlier) !== thresholdOf(rule, later);
  const findings = [...before.findings, ...after.findings];
  return {
    retuned: [...new Set(findings.map(({ rule }) => rule))].filter(isRetuned),
    skewed: findings.filter(
      ({ rule, impact }) => impact > 0 && (isRetuned(rule) || patternsOf(rule, earlier) !== patternsOf(rule, later)),
    ),
  };
}

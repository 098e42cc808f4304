import type { AuditSettings } from "../model/audit";
import { Problem } from "../model/problem";
import { compilePattern, type Matcher } from "../web/pattern";
import { RULES } from "./catalogue";
import { ruleId, splitMute } from "./mute";
import type { Rule } from "./rule";

export interface RuleSettings {
  /** The rule is muted on every URL. */
  off: boolean;
  /** The URL patterns on which the rule is muted, keyed by the mute as it was typed. */
  mutedOn: Map<string, Matcher>;
  limit: number;
}

function ruleNamed(id: string): Rule {
  const rule = RULES.find((candidate) => candidate.id === ruleId(id));
  if (rule) return rule;
  const topic = ruleId(id).split(/[-_ ]/, 1)[0];
  const near = RULES.filter((candidate) => candidate.id.startsWith(`${topic}-`)).map((candidate) => candidate.id);
  const hint = near.length > 0 ? `; similar ones are ${near.join(", ")}` : "";
  throw new Problem("invalid", `There is no audit rule called "${id.slice(0, 100)}"${hint}.`);
}

/** Each rule's settings, by its id. */
export async function readSettings({ mute, thresholds }: AuditSettings): Promise<Map<string, RuleSettings>> {
  const all = new Map<string, RuleSettings>(
    RULES.map((rule) => [rule.id, { off: false, mutedOn: new Map(), limit: rule.threshold?.[0] ?? 0 }]),
  );
  for (const entry of mute) {
    const [id, pattern] = splitMute(entry);
    const settings = all.get(ruleNamed(id).id)!;
    if (pattern) settings.mutedOn.set(entry, await compilePattern(pattern));
    else settings.off = true;
  }
  for (const [id, value] of Object.entries(thresholds)) {
    const rule = ruleNamed(id);
    if (!rule.threshold) throw new Problem("invalid", `The audit rule ${rule.id} has no threshold to change.`);
    if (!(value >= 0) || (rule.threshold[1].startsWith("%") && value > 100)) {
      throw new Problem("invalid", `${value} is out of range for ${rule.id}, whose unit is "${rule.threshold[1]}".`);
    }
    all.get(rule.id)!.limit = value;
  }
  return all;
}

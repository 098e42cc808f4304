import type { Comparison } from "../model/compare";
import { newId } from "../model/id";
import type { AlertReason } from "../model/projects";
import { counted } from "../model/wording";
import { ALERTS } from "../store/alerts";
import { PROJECTS, type ProjectRow } from "../store/projects";

const NAMED_PAGES = 10;
const NAMED_RULES = 15;

/** What got worse between two runs. A `scoreDrop` of 0 leaves the score out. */
export function regressions(comparison: Comparison, scoreDrop: number): AlertReason[] {
  const { noLongerIndexable: lost, findings, scoreChange, before, after } = comparison;
  const reasons: AlertReason[] = [];
  if (lost.count > 0) {
    reasons.push({
      kind: "not-indexable",
      message: `${counted(lost.count, "page")} stopped being indexable.`,
      count: lost.count,
      pages: lost.items.slice(0, NAMED_PAGES).map((page) => ({ url: page.url, detail: page.after ?? undefined })),
    });
  }
  const serious = findings.new.items.filter(({ severity }) => severity === "critical" || severity === "high");
  for (const { rule, severity, title, count, urls } of serious.slice(0, NAMED_RULES)) {
    const message = `New ${severity} finding on ${counted(count, "URL")}: ${title}.`;
    const pages = urls.slice(0, NAMED_PAGES).map((url) => ({ url }));
    reasons.push({ kind: "new-finding", message, rule, severity, count, pages });
  }
  if (scoreDrop > 0 && (scoreChange.overall ?? 0) <= -scoreDrop) {
    const message = `The score fell from ${before.scores!.overall} to ${after.scores!.overall}.`;
    reasons.push({ kind: "score-drop", message, count: 0, pages: [] });
  }
  return reasons;
}

/** The write that stores one alert for all of a run's reasons, if it has any. */
export function raise(
  db: D1Database,
  project: ProjectRow,
  run: string | null,
  reasons: AlertReason[],
): D1PreparedStatement[] {
  if (reasons.length === 0) return [];
  const now = Date.now();
  const delivery = project.webhook && { delivery: "pending" as const, next_attempt_at: now };
  return [ALERTS.insert(db, { id: newId(), project: project.id, run, created_at: now, reasons, ...delivery })];
}

/** An outage is reported once, however many runs it lasts. */
export function reportFailure(
  db: D1Database,
  project: ProjectRow,
  run: string | null,
  message: string,
): D1PreparedStatement[] {
  if (project.failing) return [];
  return [
    ...raise(db, project, run, [{ kind: "run-failed", message, count: 1, pages: [{ url: project.url }] }]),
    PROJECTS.update(db, { id: project.id }, { failing: 1 }),
  ];
}

import type { Capped, Comparison, RuleChange } from "../model/compare";
import { newId } from "../model/id";
import type { AlertReason } from "../model/projects";
import { counted } from "../model/wording";
import { ALERTS } from "../store/alerts";
import type { ProjectRow } from "../store/projects";

export const NAMED_PAGES = 10;
const NAMED_RULES = 15;
/** A fall in score is not reported if the earlier run missed more than this share of the pages. */
const MOST_UNCOMPARED = 0.1;

export type NamedPages = Capped<AlertReason["pages"][number]>;

export function pageReasons(lost: NamedPages, removed: NamedPages): AlertReason[] {
  const reason = (kind: AlertReason["kind"], { count, items }: NamedPages, what: string): AlertReason[] =>
    count > 0 ? [{ kind, message: `${counted(count, "page")} ${what}.`, count, pages: items }] : [];
  return [
    ...reason("not-indexable", lost, "stopped being indexable"),
    ...reason("removed", removed, "can no longer be found by a link or a sitemap"),
  ];
}

export const findingReasons = (rules: RuleChange[]): AlertReason[] =>
  rules.slice(0, NAMED_RULES).map(({ rule, severity, title, count, urls }) => ({
    kind: "new-finding",
    message: `New ${severity} finding on ${counted(count, "URL")}: ${title}.`,
    rule,
    severity,
    count,
    pages: urls.slice(0, NAMED_PAGES).map((url) => ({ url })),
  }));

/** The reason to alert about a lower score, if there is one. A `scoreDrop` of 0 turns this off. */
export function scoreReasons(
  { scoreChange, before, after, notCompared }: Comparison,
  scoreDrop: number,
): AlertReason[] {
  // Pages that the earlier run missed bring their old findings with them. That lowers the score, but the site is no
  // worse.
  const isLikeForLike = notCompared.onlyAfter.count <= after.pages * MOST_UNCOMPARED;
  if (scoreDrop === 0 || !isLikeForLike || (scoreChange.overall ?? 0) > -scoreDrop) return [];
  const message = `The score fell from ${before.scores!.overall} to ${after.scores!.overall}.`;
  return [{ kind: "score-drop", message, count: 0, pages: [] }];
}

/** The statement that stores one alert with all of a run's reasons. There is none if the run has no reasons. */
export function raise(
  db: D1Database,
  project: ProjectRow,
  run: string | null,
  reasons: AlertReason[],
  id = newId(),
): D1PreparedStatement[] {
  if (reasons.length === 0) return [];
  const now = Date.now();
  const delivery = project.webhook && { delivery: "pending" as const, next_attempt_at: now };
  return [ALERTS.insert(db, { id, project: project.id, run, created_at: now, reasons, ...delivery })];
}

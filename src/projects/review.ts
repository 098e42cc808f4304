import { compareTables, tableOf } from "../audit/compare";
import type { FindingListener } from "../audit/compare/findings";
import { NO_ROW } from "../audit/compare/table";
import { comparable } from "../crawl/results/comparing";
import { openCrawl } from "../crawl/results/stored";
import type { Comparison } from "../model/compare";
import type { AlertReason, RunChanges } from "../model/projects";
import type { LatestSightings } from "../model/sightings";
import type { Job } from "../model/stored";
import type { CrawlRow } from "../store/crawls";
import type { ProjectRow } from "../store/projects";
import { readSightings, SightingWriter } from "../store/sightings";
import { findingReasons, pageReasons, scoreReasons } from "./alerts";
import { PageLosses } from "./page-losses";
import { checksOtherUrls, termsOf } from "./sighting-terms";
import { isSerious, SeenRun } from "./sightings";

/** A run, and what it is judged against. */
export interface Subject {
  project: ProjectRow;
  crawl: CrawlRow;
  /** The last complete run, if that is still stored. */
  baseline: CrawlRow | null;
  latest: LatestSightings | null;
}

export interface Review {
  reasons: AlertReason[];
  changes: RunChanges | null;
  /** The new sightings. They are already stored, but are not used until the project's watch row points to them. */
  latest: LatestSightings;
}

/**
 * The counts for the run's history. Sightings cover pages that the baseline missed, so the larger count of the two is
 * used. The history then never shows less than the alert does.
 */
const changesOf = (comparison: Comparison, losses: PageLosses, reasons: AlertReason[]): RunChanges => ({
  before: comparison.before.id,
  score: comparison.scoreChange.overall,
  added: comparison.added.count,
  removed: Math.max(comparison.removed.count, losses.removed.count),
  changed: comparison.changedPages,
  noLongerIndexable: Math.max(comparison.noLongerIndexable.count, losses.lost.count),
  newFindings: Math.max(comparison.findings.new.count, losses.findings.result().count),
  newSeverities: [...new Set([...comparison.findings.new.items, ...reasons].flatMap(({ severity }) => severity ?? []))],
  fixedFindings: comparison.findings.fixed.count,
});

/** Compares the run with the stored sightings, and writes the new sightings. Returns how many rows those take. */
async function* renewSightings(db: D1Database, subject: Subject, run: SeenRun, losses: PageLosses): Job<number> {
  const { project, crawl, latest } = subject;
  const stored = (): ReturnType<typeof readSightings> | [] => (latest ? readSightings(db, project.id, latest) : []);
  for await (const batch of stored()) {
    for (const sighting of batch) losses.survey(sighting);
    yield 0.5;
  }
  const missed = new SightingWriter(db, project.id, crawl.id, "missed");
  for await (const batch of stored()) {
    for (const sighting of batch) {
      const kept = losses.judge(sighting);
      if (kept) missed.add(kept);
      if (missed.isFull) await missed.flush();
    }
    yield 0.5;
  }
  await missed.flush();
  losses.finish();
  const seen = new SightingWriter(db, project.id, crawl.id, "seen");
  for (let id = 0; id < run.crawl.urls.size; id++) {
    const at = run.settledRow(id);
    if (at !== NO_ROW && !losses.isCarried[at]) seen.add(run.sighting(id, at));
    if (!seen.isFull) continue;
    await seen.flush();
    yield 0.5;
  }
  await seen.flush();
  return seen.parts + missed.parts;
}

/**
 * Finds what got worse in a run. Each page is compared with its sighting, which is its state in the last run that saw
 * it. The run is also compared with the baseline. That gives the change in score, and more exact new findings for the
 * pages that both runs saw.
 */
export async function* review(db: D1Database, subject: Subject): Job<Review> {
  const { project, crawl, baseline, latest } = subject;
  const opened = await openCrawl(db, crawl);
  const run = new SeenRun(opened, yield* tableOf(comparable(opened), null, 0), termsOf(opened, project));
  const isBaselineLatest = baseline !== null && baseline.id === latest?.run;
  const losses = new PageLosses(run, isBaselineLatest);
  const parts = yield* renewSightings(db, subject, run, losses);

  const isSameScope = isBaselineLatest && latest.scope === run.terms.scope;
  const onNewFinding: FindingListener = (finding, url, at, counterpart) => {
    const isCausedByOptions =
      // Changed options may reach a URL that was always there.
      (counterpart === "absent" && !isSameScope) ||
      // Pages that refuse the crawler would make the links to them look broken.
      (losses.isTurnedAway && finding.area === "crawlability") ||
      checksOtherUrls(finding.rule, baseline!.options, crawl.options);
    if (isSerious(finding) && !losses.isJudged[at] && !isCausedByOptions) losses.findings.add(finding, url);
  };
  // The baseline is opened only now, so that it and the sightings are never in memory together.
  const before = baseline && comparable(await openCrawl(db, baseline));
  const comparison = before && (yield* compareTables(yield* tableOf(before, null, 1), run.table, onNewFinding));

  const reasons = [
    ...pageReasons(losses.lost, losses.removed),
    ...findingReasons(losses.findings.result().items),
    ...(comparison && isSameScope ? scoreReasons(comparison, project.score_drop) : []),
  ];
  return {
    reasons,
    changes: comparison && changesOf(comparison, losses, reasons),
    latest: { run: crawl.id, parts, url: crawl.url, startUrl: opened.summary.startUrl, scope: run.terms.scope },
  };
}

import { isSameSite } from "../audit/compare/facts";
import { longRead } from "../memory/shares";
import { findCrawl } from "../store/crawls";
import type { ProjectRow } from "../store/projects";
import {
  completeRunAfter,
  findBaseline,
  guardVerdict,
  openRuns,
  RUNS,
  type RunRow,
  type Verdict,
} from "../store/projects-runs";
import { forgetSightings } from "../store/sightings";
import { findWatch, saveWatch, type WatchRow } from "../store/watches";
import { raise } from "./alerts";
import type { JobRunner, ProjectEnv } from "./env";
import { type Review, review } from "./review";
import { breakOff, failedRun, failure, move, RECOVERY, reportTrouble, stall, type Trouble } from "./troubles";

const REVIEW_WAIT_MS = 5000;
const MOST_FAULTS = 6;
/** For a row of sightings as text and as objects, and for the set of URLs that a run did not see. */
const SIGHTINGS_BYTES = { always: 4_000_000, aRow: 60_000 };

/** How a run's crawl has ended, or null while it is at work or paused on request. */
function endingOf({ state, reason }: RunRow): Verdict | null {
  if (state === "paused") return reason?.code === "paused" ? null : "stalled";
  return state === "complete" || state === "cancelled" || state === "failed" ? state : null;
}

/** Gives one project's runs their verdicts. A verdict and its alert are one write, so an alert is raised exactly once. */
class Judge {
  constructor(
    private readonly db: D1Database,
    private readonly jobs: JobRunner,
    private readonly project: ProjectRow,
    private readonly watch: WatchRow,
  ) {}

  async judge(run: RunRow, ending: Verdict): Promise<void> {
    const { db, project, watch } = this;
    const trouble = ending === "complete" ? this.troubleOf(run) : null;
    const columns = { verdict: trouble ? ("troubled" as const) : ending, trouble: trouble?.message ?? null };
    // A run that was paused may end after a later one, which has told the news.
    const isOvertaken = run.created_at < watch.reviewed_at;
    if (run.extra || isOvertaken || ending === "cancelled") return this.store(run, columns);
    const report = (news: Trouble, state = watch): D1PreparedStatement[] =>
      reportTrouble(db, project, state, run.id, news);

    if (ending !== "complete") {
      const stop = ending === "failed" ? failedRun(run.reason!) : stall(run.reason!);
      return this.store(run, columns, report(stop));
    }
    if (trouble) return this.store(run, columns, report(trouble));
    if (run.faults >= MOST_FAULTS) {
      // If this happened to the run before too, the stored sightings may be the cause, so the next run starts new ones.
      const latest = watch.troubles.includes("uncompared") ? null : watch.latest;
      const passed = { ...watch, reviewed_at: run.created_at, latest };
      const uncompared = failure("uncompared", "The run could not be compared with the one before it.");
      return this.store(run, columns, [saveWatch(db, passed), ...report(uncompared, passed)]);
    }
    const reviewed = await this.review(run, await findBaseline(db, project.id));
    if (!reviewed) return;
    const reasons = [...reviewed.reasons, ...(watch.troubles.length > 0 ? [RECOVERY] : [])];
    await this.store(run, { ...columns, changes: reviewed.changes }, [
      ...this.adopt(run, reviewed, []),
      ...raise(db, project, run.id, reasons),
    ]);
  }

  /** Takes the sightings of a run that an earlier version of Sitewalk judged. Its news is old, so it raises no alert. */
  async catchUp(run: RunRow): Promise<void> {
    const trouble = this.troubleOf(run);
    if (trouble) return this.store(run, { verdict: "troubled", trouble: trouble.message });
    if (run.faults >= MOST_FAULTS) {
      await saveWatch(this.db, { ...this.watch, reviewed_at: run.created_at }).run();
      return;
    }
    const reviewed = await this.review(run, null);
    if (reviewed) await this.db.batch(this.adopt(run, reviewed, this.watch.troubles));
  }

  private troubleOf({ summary }: RunRow): Trouble | null {
    return breakOff(summary!) ?? move(summary!, this.watch.latest);
  }

  /** Null while the review is under way. One that fails, as when the baseline is deleted meanwhile, is begun again. */
  private async review(run: RunRow, baselineRun: RunRow | null): Promise<Review | null> {
    const { db, project, watch } = this;
    const [crawl, earlier] = await Promise.all([findCrawl(db, run.id), baselineRun && findCrawl(db, baselineRun.id)]);
    if (!crawl) return null;
    // A project that was pointed at another site, or at another part of it, starts afresh.
    const continues = (url: string, startUrl: string): boolean => {
      const now = crawl.summary!.startUrl;
      return url === crawl.url || (isSameSite(startUrl, now) && new URL(startUrl).pathname === new URL(now).pathname);
    };
    const baseline = earlier && continues(earlier.url, earlier.summary!.startUrl) ? earlier : null;
    const latest = watch.latest && continues(watch.latest.url, watch.latest.startUrl) ? watch.latest : null;

    const key = `review ${crawl.id} ${run.verdict} ${crawl.revision} ${baseline?.id} ${baseline?.revision} ${latest?.run}`;
    const need = longRead(crawl, ...(baseline ? [baseline] : []));
    need.bytes += SIGHTINGS_BYTES.always + (latest?.parts ?? 0) * SIGHTINGS_BYTES.aRow;
    try {
      const start = (): ReturnType<typeof review> => review(db, { project, crawl, baseline, latest });
      const polled = await this.jobs.poll(key, need, REVIEW_WAIT_MS, start);
      return "value" in polled ? polled.value : null;
    } catch (error) {
      await RUNS.update(db, { id: run.id }, { faults: run.faults + 1 }).run();
      throw error;
    }
  }

  /** The writes that make a run's sightings the ones that the next run is judged against. */
  private adopt(run: RunRow, { latest }: Review, troubles: string[]): D1PreparedStatement[] {
    const { db, project } = this;
    return [
      saveWatch(db, { project: project.id, troubles, reviewed_at: run.created_at, latest }),
      forgetSightings(db, project.id, run.id),
    ];
  }

  private async store(
    run: RunRow,
    columns: Partial<Pick<RunRow, "verdict" | "changes" | "trouble">>,
    writes: D1PreparedStatement[] = [],
  ): Promise<void> {
    const { db } = this;
    await db.batch([guardVerdict(db, run), RUNS.update(db, { id: run.id }, columns), ...writes]);
  }
}

/** Works on the oldest run that has stopped and has not been judged, and returns whether there was one. */
export async function judgeNext({ DB }: ProjectEnv, jobs: JobRunner, project: ProjectRow): Promise<boolean> {
  const watch = await findWatch(DB, project.id);
  const judge = new Judge(DB, jobs, project, watch);
  const unseen = await completeRunAfter(DB, project.id, watch.reviewed_at);
  if (unseen) {
    await judge.catchUp(unseen);
    return true;
  }
  const run = (await openRuns(DB, project.id)).find((it) => (endingOf(it) ?? it.verdict) !== it.verdict);
  if (run) await judge.judge(run, endingOf(run)!);
  return run !== undefined;
}

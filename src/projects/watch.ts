import type { CrawlStatus, Started } from "../model/api";
import { Problem } from "../model/problem";
import type { OptionChanges, ProjectChange } from "../model/projects";
import { takingTurns } from "../model/turns";
import { condemnCrawls, findProject, PROJECTS, type ProjectRow } from "../store/projects";
import type { JobRunner, ProjectEnv } from "./env";
import { judgeNext } from "./judge";
import { eraseStep, tidy } from "./retention";
import { keepSchedule, startRun } from "./runs";
import { type Saved, saveProject } from "./save";
import { unreportedStall } from "./troubles";
import { Courier } from "./webhook";

const LONGEST_BACKOFF_MS = 10 * 60_000;

/** One job of the alarm. It returns when it next needs an alarm, or null if it needs none. */
type Task = (project: ProjectRow) => Promise<number | null>;

/**
 * Applies changes to a project, and runs its alarm: schedules, alerts and clean-up. The time of the next alarm is
 * always worked out from stored rows.
 */
export class Watch {
  /** Runs changes one at a time. Without it, another call could start whenever one waits for D1. */
  private readonly serially = takingTurns();
  private readonly courier: Courier;
  private faults = 0;

  constructor(
    private readonly env: ProjectEnv,
    private readonly storage: DurableObjectStorage,
    private readonly jobs: JobRunner,
  ) {
    this.courier = new Courier(env);
  }

  /**
   * Sets the alarm for now. This does not wait for other changes, because that could deadlock: a crawl calls it while
   * holding its own lock, and a change here may be waiting for that crawl.
   */
  wake(id: string): Promise<void> {
    // An object that an alarm wakes is not told its name.
    if (this.storage.kv.get("id") !== id) this.storage.kv.put("id", id);
    return this.storage.setAlarm(Date.now());
  }

  /**
   * Makes a change. The alarm is set first and then waits for the change, so a crash cannot leave a change with no
   * alarm.
   */
  private change<T>(id: string, work: () => Promise<T>): Promise<T> {
    return this.serially(() => this.wake(id).then(work));
  }

  save(id: string, user: string | null, change: ProjectChange): Promise<Saved> {
    return this.change(id, () => saveProject(this.env, id, user, change));
  }

  run(id: string, changes: OptionChanges): Promise<Started> {
    return this.change(id, async () => {
      const project = await findProject(this.env.DB, id);
      if (!project || project.deleting) throw new Problem("not-found", `There is no project ${id}.`);
      return startRun(this.env, project, changes);
    });
  }

  delete(id: string): Promise<void> {
    return this.change(id, async () => {
      const blank = { deleting: 1, options: {}, urls: [], webhook: null, schedule: null, next_run_at: null };
      await PROJECTS.update(this.env.DB, { id }, blank).run();
      await this.startErasing(id);
    });
  }

  deleteCrawlsOf(id: string, user: string): Promise<void> {
    return this.change(id, async () => {
      await this.env.DB.batch(condemnCrawls(this.env.DB, user, id));
      await this.startErasing(id);
    });
  }

  /** Erases one batch and leaves the rest to the alarm. A one-shot command exits before any alarm, so it erases all. */
  private async startErasing(id: string): Promise<void> {
    while (!(await eraseStep(this.env, id)) && this.env.SITEWALK_LOCAL === "once");
  }

  /**
   * Posts the alert for a paused run directly, for when D1 cannot store it. Returns true if nothing is left to post.
   */
  async postStall(id: string, run: string, reason: NonNullable<CrawlStatus["reason"]>): Promise<boolean> {
    const project = await findProject(this.env.DB, id);
    const alert = project?.webhook && (await unreportedStall(this.env.DB, project, run, reason));
    return !alert || (await this.courier.postOnce(project.webhook!, alert)) === null;
  }

  async alarm(): Promise<void> {
    const { env } = this;
    const id = this.storage.kv.get<string>("id") ?? "";
    const perform = async (task: Task): Promise<number | null> => {
      const project = await findProject(env.DB, id);
      return project && !project.deleting ? task(project) : null;
    };
    const now = (isWanted: boolean): number | null => (isWanted ? Date.now() : null);
    // Comparing and posting can take seconds. Only the alarm does them, so they need not block changes.
    const tasks = [
      () => this.serially(() => this.erase(id)),
      () => this.serially(() => perform((project) => keepSchedule(env, project))),
      // Old runs are deleted only after judging, which may still need one of them.
      () => perform(async (project) => now((await judgeNext(env, this.jobs, project)) || !(await tidy(env, project)))),
      () => perform((project) => this.courier.deliverNext(project)),
    ];
    const faults = this.faults;
    let next = Number.POSITIVE_INFINITY;
    // A task that fails does not stop the others. It is retried here, because the runtime gives up after six retries.
    for (const task of tasks) next = Math.min(next, (await task().catch((error) => this.retry(id, error))) ?? next);
    if (this.faults === faults) this.faults = 0;
    // A change may have set an earlier alarm meanwhile.
    await this.serially(async () => {
      if (next < ((await this.storage.getAlarm()) ?? Number.POSITIVE_INFINITY)) await this.storage.setAlarm(next);
    });
  }

  private async erase(id: string): Promise<number | null> {
    const project = await findProject(this.env.DB, id);
    if (project && !project.deleting) return null;
    if (project && !(await eraseStep(this.env, id))) return Date.now();
    await this.storage.deleteAll();
    return null;
  }

  private retry(id: string, error: unknown): number {
    console.error(`Project ${id}:`, error instanceof Error ? error.stack : error);
    return Date.now() + Math.min(LONGEST_BACKOFF_MS, 250 * 3 ** this.faults++);
  }
}

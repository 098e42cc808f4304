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

/** When a duty wants the next alarm; null is never. */
type Duty = (project: ProjectRow) => Promise<number | null>;

/** A project's changes, and the alarm that does its duties. The alarm is always derived from stored rows. */
export class Watch {
  /** Changes take turns, since other calls run whenever one waits for D1. */
  private readonly inTurn = takingTurns();
  private readonly courier: Courier;
  private faults = 0;

  constructor(
    private readonly env: ProjectEnv,
    private readonly storage: DurableObjectStorage,
    private readonly jobs: JobRunner,
  ) {
    this.courier = new Courier(env);
  }

  /** It takes no turn: a crawl calls it while holding its own, which a change here may be waiting for. */
  wake(id: string): Promise<void> {
    // An object that an alarm wakes is not told its name.
    if (this.storage.kv.get("id") !== id) this.storage.kv.put("id", id);
    return this.storage.setAlarm(Date.now());
  }

  /** The alarm is set before the change and waits its turn, so no stored change is ever without one. */
  private change<T>(id: string, work: () => Promise<T>): Promise<T> {
    return this.inTurn(() => this.wake(id).then(work));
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

  /** Returns whether nothing is left to post. */
  async postStall(id: string, run: string, reason: NonNullable<CrawlStatus["reason"]>): Promise<boolean> {
    const project = await findProject(this.env.DB, id);
    const alert = project?.webhook && (await unreportedStall(this.env.DB, project, run, reason));
    return !alert || (await this.courier.postOnce(project.webhook!, alert)) === null;
  }

  async alarm(): Promise<void> {
    const { env } = this;
    const id = this.storage.kv.get<string>("id") ?? "";
    const perform = async (duty: Duty): Promise<number | null> => {
      const project = await findProject(env.DB, id);
      return project && !project.deleting ? duty(project) : null;
    };
    const now = (isWanted: boolean): number | null => (isWanted ? Date.now() : null);
    // Comparing and posting can take seconds, and only the alarm does them, so they take no turn.
    const duties = [
      () => this.inTurn(() => this.erase(id)),
      () => this.inTurn(() => perform((project) => keepSchedule(env, project))),
      // Retention waits for the judge, who may still need a run that it would delete.
      () => perform(async (project) => now((await judgeNext(env, this.jobs, project)) || !(await tidy(env, project)))),
      () => perform((project) => this.courier.deliverNext(project)),
    ];
    const faults = this.faults;
    let next = Number.POSITIVE_INFINITY;
    // One duty's fault holds up no other, and is never left to the runtime, which gives up after six.
    for (const duty of duties) next = Math.min(next, (await duty().catch((error) => this.retry(id, error))) ?? next);
    if (this.faults === faults) this.faults = 0;
    // A change may have set an earlier alarm meanwhile.
    await this.inTurn(async () => {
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

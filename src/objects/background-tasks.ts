import { InvocationBudget, Stopped } from "../engine/invocation-budget";
import type { MemoryNeed } from "../memory/pool";
import { longReads } from "../memory/shares";
import type { Job } from "../model/stored";

/** A job that nobody asks after for this long is dropped, and so is its result. */
const IDLE_MS = 45_000;
const MOST_JOBS = 4;
const STEPS_BETWEEN_TIMERS = 4;

export type Polled<T> = { value: T } | { progress: number };

interface Entry {
  budget: InvocationBudget;
  progress: number;
  result: Promise<unknown>;
  timer?: ReturnType<typeof setTimeout>;
  cleanUp?(): void;
}

/** Reads that take longer than one call may. Each poll lets the job do another call's worth of work. */
export class BackgroundTasks {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly mostJobs = MOST_JOBS) {}

  /**
   * Starts the job unless it is under way, and waits up to `waitMs` for its value. If this call starts the job,
   * `cleanUp` runs once the job and its value have been dropped.
   */
  async poll<T>(
    key: string,
    need: MemoryNeed,
    waitMs: number,
    start: () => Job<T>,
    cleanUp?: () => void,
  ): Promise<Polled<T>> {
    const entry = this.entries.get(key) ?? this.begin(need, start(), cleanUp);
    // The map keeps its order, so the first entry is the one that was asked for longest ago.
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (entry.timer) clearTimeout(entry.timer);
    entry.timer = setTimeout(() => this.drop(key), IDLE_MS);
    entry.budget.open();
    const timer = setTimeout(() => entry.budget.notify(), waitMs);
    try {
      return await Promise.race([
        entry.result.then((value) => ({ value: value as T })),
        entry.budget.changed().then(() => ({ progress: entry.progress })),
      ]);
    } catch (error) {
      if (error instanceof Stopped) return { progress: 0 };
      this.drop(key);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private begin(need: MemoryNeed, job: Job<unknown>, cleanUp?: () => void): Entry {
    if (this.entries.size >= this.mostJobs) this.drop(this.entries.keys().next().value!);
    const budget = new InvocationBudget(1);
    const run = async (): Promise<unknown> => {
      const reservation = await longReads.take(need, IDLE_MS, (ms) => budget.sleepUntil(Date.now() + ms));
      try {
        for (let steps = 1; ; steps++) {
          // Steps that work only in memory would otherwise keep a poll's timer from firing, and so its progress back.
          if (steps % STEPS_BETWEEN_TIMERS === 0) await scheduler.wait(0);
          await budget.step();
          reservation.renew(IDLE_MS);
          const step = await job.next();
          if (step.done) return step.value;
          entry.progress = step.value;
        }
      } finally {
        reservation.release();
      }
    };
    const entry: Entry = { budget, progress: 0, result: run(), cleanUp };
    entry.result.catch(() => {});
    return entry;
  }

  dropAll(): void {
    for (const key of this.entries.keys()) this.drop(key);
  }

  drop(key: string): void {
    const entry = this.entries.get(key);
    entry?.budget.stop();
    if (entry?.timer) clearTimeout(entry.timer);
    this.entries.delete(key);
    // A step that is under way may still write, so the clean-up waits for the job to stop.
    if (entry?.cleanUp) void entry.result.then(entry.cleanUp, entry.cleanUp);
  }
}

import type { Need } from "../crawl/budget";
import { longReads } from "../crawl/memory";
import { Slice, Stopped } from "../crawl/slice";
import type { Job } from "../model/stored";

/** A job that nobody asks after for this long is dropped, and so is its result. */
const IDLE_MS = 45_000;
const MOST_JOBS = 4;

export type Polled<T> = { value: T } | { progress: number };

interface Entry {
  slice: Slice;
  progress: number;
  result: Promise<unknown>;
  timer?: ReturnType<typeof setTimeout>;
}

/** Reads that take longer than one call may. Each poll buys the job another call's allowance. */
export class Jobs {
  private readonly entries = new Map<string, Entry>();

  /** Starts the job unless it is under way, and waits up to `waitMs` for its value. */
  async poll<T>(key: string, need: Need, waitMs: number, start: () => Job<T>): Promise<Polled<T>> {
    const entry = this.entries.get(key) ?? this.begin(key, need, start());
    if (entry.timer) clearTimeout(entry.timer);
    entry.timer = setTimeout(() => this.drop(key), IDLE_MS);
    entry.slice.open();
    const timer = setTimeout(() => entry.slice.notify(), waitMs);
    try {
      return await Promise.race([
        entry.result.then((value) => ({ value: value as T })),
        entry.slice.change().then(() => ({ progress: entry.progress })),
      ]);
    } catch (error) {
      if (error instanceof Stopped) return { progress: 0 };
      this.drop(key);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private begin(key: string, need: Need, job: Job<unknown>): Entry {
    if (this.entries.size >= MOST_JOBS) this.drop(this.entries.keys().next().value!);
    const slice = new Slice(1);
    const run = async (): Promise<unknown> => {
      const lease = await longReads.take(need, IDLE_MS, (ms) => slice.sleepUntil(Date.now() + ms));
      try {
        for (;;) {
          await slice.step();
          lease.renew(IDLE_MS);
          const step = await job.next();
          if (step.done) return step.value;
          entry.progress = step.value;
        }
      } finally {
        lease.release();
      }
    };
    const entry: Entry = { slice, progress: 0, result: run() };
    entry.result.catch(() => {});
    this.entries.set(key, entry);
    return entry;
  }

  private drop(key: string): void {
    const entry = this.entries.get(key);
    entry?.slice.stop();
    if (entry?.timer) clearTimeout(entry.timer);
    this.entries.delete(key);
  }
}

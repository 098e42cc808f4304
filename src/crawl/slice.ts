/** Thrown into all of a run's work when the run is given up. */
export class Stopped extends Error {}

/** A longer wait is an alarm, so that the object need not stay awake. */
const LONGEST_TIMER_MS = 8000;
/** With a few D1 calls a step, this stays inside the 1,000 of an invocation, and inside 10 s of CPU. */
const STEPS = 80;
const BYTES = 48 * 1024 * 1024;

/**
 * One alarm's allowance. A crawl is written as plain sequential code that asks here before each fetch and step,
 * and so stands still between alarms.
 */
export class Slice {
  private isOpen = false;
  private isStopped = false;
  private left = { fetches: 0, steps: 0, bytes: 0 };
  private waiting: (() => void)[] = [];
  private readonly sleepers = new Set<{ until: number; timer?: ReturnType<typeof setTimeout> }>();
  inFlight = 0;

  constructor(private readonly fetches: number) {}

  open(): void {
    this.isOpen = true;
    this.left = { fetches: this.fetches, steps: STEPS, bytes: BYTES };
    this.notify();
  }

  close(): void {
    this.isOpen = false;
  }

  stop(): void {
    this.isStopped = true;
    this.notify();
  }

  get isSpent(): boolean {
    return this.left.fetches <= 0 || this.left.steps <= 0 || this.left.bytes <= 0;
  }

  /** When there will be work again, if there is none before the next alarm could come. */
  get idleUntil(): number | null {
    if (this.inFlight > 0 || this.sleepers.size === 0) return null;
    const until = Math.min(...[...this.sleepers].map((sleeper) => sleeper.until));
    return until - Date.now() > LONGEST_TIMER_MS ? until : null;
  }

  /** Resolves when anything here changes. */
  change(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  notify(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  check(): void {
    if (this.isStopped) throw new Stopped();
  }

  private async spend(what: "fetches" | "steps"): Promise<void> {
    for (this.check(); !this.isOpen || this.isSpent; this.check()) await this.change();
    this.left[what]--;
    if (what === "fetches") this.inFlight++;
    if (this.isSpent) this.notify();
  }

  /** Waits for leave to make one request. `landed` must follow. */
  admit(): Promise<void> {
    return this.spend("fetches");
  }

  /** Makes further requests wait for the next alarm. */
  spendFetches(): void {
    this.left.fetches = 0;
    this.notify();
  }

  landed(): void {
    this.inFlight--;
    if (!this.isOpen) this.notify();
  }

  step(): Promise<void> {
    return this.spend("steps");
  }

  read(bytes: number): void {
    this.left.bytes -= bytes;
    if (this.isSpent) this.notify();
  }

  async sleepUntil(until: number): Promise<void> {
    const sleeper: { until: number; timer?: ReturnType<typeof setTimeout> } = { until };
    this.sleepers.add(sleeper);
    try {
      for (let wait = until - Date.now(); wait > 0; wait = until - Date.now()) {
        this.check();
        const changed = this.change();
        if (wait > LONGEST_TIMER_MS) await changed;
        else {
          const due = new Promise<true>((resolve) => {
            sleeper.timer = setTimeout(resolve, wait, true);
          });
          const isDue = await Promise.race([due, changed]);
          clearTimeout(sleeper.timer!);
          if (isDue) break;
        }
      }
    } finally {
      this.sleepers.delete(sleeper);
    }
  }
}

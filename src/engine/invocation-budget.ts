/** Thrown into all of an engine's work when the engine is stopped. */
export class Stopped extends Error {}

/** A longer wait is left to an alarm, so that the object need not stay awake. */
const LONGEST_TIMER_MS = 8000;
/** A step makes a few D1 calls, so this many stay inside an invocation's 1,000 calls, and inside 10 s of CPU. */
const STEPS = 80;
const BYTES = 48 * 1024 * 1024;

/**
 * How much work one alarm may do: so many requests, steps of computation and downloaded bytes. A crawl is plain
 * sequential code that asks here before each request and step. When the budget is spent, that code waits where it is
 * until the next alarm opens the budget again.
 */
export class InvocationBudget {
  /** The time that has passed between alarms, in which no request could be made. */
  closedMs = 0;
  private closedAt = Date.now();
  private isOpen = false;
  private isStopped = false;
  private left = { requests: 0, steps: 0, bytes: 0 };
  private waiting: (() => void)[] = [];
  private readonly sleepers = new Set<{ until: number; timer?: ReturnType<typeof setTimeout> }>();
  private requestsInFlight = 0;
  private otherWork = 0;

  constructor(private readonly requestsPerAlarm: number) {}

  /** An alarm has begun. */
  open(): void {
    this.isOpen = true;
    this.closedMs += Date.now() - this.closedAt;
    this.left = { requests: this.requestsPerAlarm, steps: STEPS, bytes: BYTES };
    this.notify();
  }

  /** The alarm has ended. */
  close(): void {
    this.isOpen = false;
    this.closedAt = Date.now();
  }

  /** Makes all that waits here, now or later, throw `Stopped`. */
  stop(): void {
    this.isStopped = true;
    this.notify();
  }

  get isSpent(): boolean {
    return this.left.requests <= 0 || this.left.steps <= 0 || this.left.bytes <= 0;
  }

  /** When there will be work again, if all the work is asleep for longer than a timer should wait. */
  get idleUntil(): number | null {
    if (this.requestsInFlight + this.otherWork > 0 || this.sleepers.size === 0) return null;
    const until = Math.min(...[...this.sleepers].map((sleeper) => sleeper.until));
    return until - Date.now() > LONGEST_TIMER_MS ? until : null;
  }

  /** Resolves at the next `notify`. Code that waits for a condition checks it again then. */
  changed(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  notify(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  throwIfStopped(): void {
    if (this.isStopped) throw new Stopped();
  }

  private async spend(what: "requests" | "steps"): Promise<void> {
    for (this.throwIfStopped(); !this.isOpen || this.isSpent; this.throwIfStopped()) await this.changed();
    this.left[what]--;
    if (what === "requests") this.requestsInFlight++;
    if (this.isSpent) this.notify();
  }

  /** Resolves when this alarm may make another request. Call `endRequest` when the response has been read. */
  beginRequest(): Promise<void> {
    return this.spend("requests");
  }

  endRequest(): void {
    this.requestsInFlight--;
    if (!this.isOpen) this.notify();
  }

  /** Keeps the alarm from ending as idle while work goes on elsewhere, such as in a browser. */
  async keepAwake<Result>(work: Promise<Result>): Promise<Result> {
    this.otherWork++;
    try {
      return await work;
    } finally {
      this.otherWork--;
    }
  }

  /** Makes further requests wait for the next alarm. */
  spendAllRequests(): void {
    this.left.requests = 0;
    this.notify();
  }

  /** Resolves when this alarm may do another step of a long computation. */
  step(): Promise<void> {
    return this.spend("steps");
  }

  spendBytes(bytes: number): void {
    this.left.bytes -= bytes;
    if (this.isSpent) this.notify();
  }

  /** A short wait is a timer. A long one shows in `idleUntil`, and ends at an alarm. */
  async sleepUntil(until: number): Promise<void> {
    const sleeper: { until: number; timer?: ReturnType<typeof setTimeout> } = { until };
    this.sleepers.add(sleeper);
    try {
      for (let wait = until - Date.now(); wait > 0; wait = until - Date.now()) {
        this.throwIfStopped();
        const changed = this.changed();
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

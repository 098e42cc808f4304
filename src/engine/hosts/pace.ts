import type { InvocationBudget } from "../invocation-budget";

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
const SLOWEST_GAP_MS = 10_000;

/** Retry-After, as seconds or as a date, in milliseconds from now. */
export function retryAfterMs(headers: Record<string, string>): number | null {
  const value = headers["retry-after"]?.trim() ?? "";
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // Measured on the server's clock, which need not agree with ours.
  const wait = Date.parse(value) - (Date.parse(headers.date ?? "") || Date.now());
  return /[a-z]/i.test(value) && !Number.isNaN(wait) ? Math.max(0, wait) : null;
}

/** The time between request starts on one host. */
export class Pace {
  private queue: Promise<unknown> = Promise.resolve();
  private lastStart = 0;
  private throttledAt = -1;
  private penaltyMs = 0;
  private latencyMs = 0;
  private usualLatencyMs = Number.POSITIVE_INFINITY;
  crawlDelayMs = 0;
  pausedUntil = 0;
  /** Throttles since the last good answer. Those for requests that were under way together count once. */
  throttles = 0;

  constructor(
    private readonly delayMs: number,
    private readonly budget: Pick<InvocationBudget, "sleepUntil">,
    /** Books a start in a pace shared with other crawls, and gives the wait until it. */
    private readonly bookShared?: (gapMs: number) => Promise<number>,
  ) {}

  private get gapMs(): number {
    const delay = Math.max(this.delayMs, this.crawlDelayMs);
    // A server that answers much more slowly than usual is under load, so it gets a longer gap.
    const slowdown = this.latencyMs - this.usualLatencyMs;
    const strain = slowdown > Math.max(250, this.usualLatencyMs) ? slowdown / 2 : 0;
    // A little over, so that jitter on the way does not bring two requests closer than asked.
    return (
      delay +
      (delay > 500 ? 20 : Math.ceil(delay / 100)) +
      Math.min(SLOWEST_GAP_MS, Math.floor(this.penaltyMs + strain))
    );
  }

  get nextStart(): number {
    return Math.max(this.pausedUntil, this.lastStart + this.gapMs);
  }

  /**
   * Resolves when a request may start, in the order of asking. `begin` takes the request from the alarm's budget, and
   * `giveBack` undoes that if the host was paused meanwhile.
   */
  waitToStart(begin: () => Promise<void>, giveBack: () => void): Promise<void> {
    const mayStart = this.queue.then(async () => {
      for (let slept = 0; ; giveBack()) {
        while (this.nextStart > Math.max(slept, Date.now())) {
          slept = this.nextStart;
          await this.budget.sleepUntil(slept);
        }
        await begin();
        if (this.bookShared) await this.budget.sleepUntil(Date.now() + (await this.bookShared(this.crawlDelayMs)));
        // A throttle may have come while this waited for the budget.
        if (this.pausedUntil <= Math.max(slept, Date.now())) break;
      }
      this.lastStart = Date.now();
    });
    this.queue = mayStart;
    return mayStart;
  }

  /** For a request that keeps no gap, such as a page's script. It still waits while the site has asked for a pause. */
  async waitForPause(): Promise<void> {
    for (let slept = 0; this.pausedUntil > Math.max(slept, Date.now()); ) {
      slept = this.pausedUntil;
      await this.budget.sleepUntil(slept);
    }
  }

  /** Only good answers come here: an error is often quick, and must not speed the crawl up. */
  answered(sentAt: number, latencyMs: number): void {
    this.latencyMs += (latencyMs - this.latencyMs) * (this.latencyMs ? 0.2 : 1);
    // The usual latency creeps upwards, so that one quick file does not make every page look slow for good.
    this.usualLatencyMs = Math.min(this.latencyMs, this.usualLatencyMs * 1.02 + 1);
    if (sentAt <= this.throttledAt) return;
    this.throttles = 0;
    this.penaltyMs *= 0.9;
  }

  throttled(sentAt: number, askedMs: number | null): void {
    const now = Date.now();
    if (sentAt > this.throttledAt) {
      this.throttledAt = now;
      this.penaltyMs = Math.min(SLOWEST_GAP_MS, this.penaltyMs + Math.max(100, this.delayMs / 2));
      const backoff = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.throttles++);
      this.pausedUntil = Math.max(this.pausedUntil, now + (askedMs ?? backoff));
    }
    this.pausedUntil = Math.max(this.pausedUntil, now + (askedMs ?? 0));
  }
}

import { isQuotaSpent, storageExhausted } from "../store/health";
import { DAY_MS } from "../web/date";
import { CrashLoop, type CrashLoopGuard } from "./crash-loop-guard";
import { nextMidnight } from "./daily-budget";
import type { Reason } from "./transitions";

const MOST_FAULTS = 8;
const LONGEST_RETRY_MS = 10 * 60_000;

interface Listeners {
  /** Wakes the callers who wait for the crawl to stop. */
  announce(): void;
  /** Resolves to whether the news of a pause that D1 will not store has been passed on. */
  tellOfStall(reason: Reason): Promise<boolean>;
}

/** Counts the faults of a crawl's alarms, and decides when to try again and when to pause the crawl. */
export class Faults {
  private count = 0;

  constructor(
    private readonly storage: DurableObjectStorage,
    private readonly id: string,
    private readonly crashes: CrashLoopGuard,
    private readonly listeners: Listeners,
  ) {}

  /** Why the crawl has paused, until D1 has stored that. It is in the object's storage, which outlasts its memory. */
  get unstoredPause(): Reason | undefined {
    return this.storage.kv.get<Reason>("stall");
  }

  set unstoredPause(reason: Reason | undefined) {
    if (reason) this.storage.kv.put("stall", reason);
    else this.storage.kv.delete("stall");
  }

  /** The crawl has made progress, so the earlier faults have passed. */
  resetCount(): void {
    this.count = 0;
  }

  /** D1 has stored a change of state. */
  clear(): void {
    this.unstoredPause = undefined;
    this.resetCount();
  }

  /** Notes a fault, and returns when to try again. */
  async retryTime(error: unknown): Promise<number> {
    this.count++;
    const exhausted = storageExhausted(error);
    if (!/stale_owner/.test(String(error)))
      console.error(`Crawl ${this.id}:`, exhausted ?? (error instanceof Error ? error.stack : error));
    if (exhausted) return this.waitForStorage({ code: "storage", message: exhausted }, isQuotaSpent(error));
    if (error instanceof CrashLoop) {
      const message = "The crawl kept running out of memory or time; resume it, or cancel it to keep what it has.";
      this.unstoredPause = { code: "internal", message };
    } else if (this.count >= MOST_FAULTS)
      this.unstoredPause = {
        code: "internal",
        message: "The crawl kept failing to store its work; resume it to try again.",
      };
    this.crashes.clear();
    this.listeners.announce();
    return Date.now() + Math.min(60_000, 50 * 3 ** this.count);
  }

  /** Pauses the crawl because D1 refused a write, and returns when to try to store that pause. */
  private async waitForStorage(reason: Reason, lastsUntilMidnight: boolean): Promise<number> {
    const isFirstRefusal = !this.unstoredPause;
    this.unstoredPause = reason;
    const now = Date.now();
    // A full disk still takes so small a write.
    if (isFirstRefusal) return now;
    this.listeners.announce();
    const isTold = await this.listeners.tellOfStall(reason).catch(() => false);
    if (!lastsUntilMidnight) return now + Math.min(LONGEST_RETRY_MS, 250 * 3 ** this.count);
    const midnight = nextMidnight();
    // The quota may come back a little after the stroke of midnight, and then a whole day must not be lost.
    const isJustAfterMidnight = now % DAY_MS < LONGEST_RETRY_MS;
    return isTold && !isJustAfterMidnight ? midnight : Math.min(midnight, now + LONGEST_RETRY_MS);
  }
}

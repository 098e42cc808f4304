import type { CrawlStatus } from "../model/api";
import { Problem } from "../model/problem";
import { takingTurns } from "../model/turns";
import { type CrawlChange, type CrawlRow, findCrawl, updateCrawl } from "../store/crawls";
import { deleteStep } from "../store/deletion";
import { isQuotaSpent, storageExhausted } from "../store/health";
import { CrashWatch, Hopeless } from "./crash-watch";
import { createCrawl, type NewCrawl } from "./create";
import type { EngineEnv } from "./env";
import { Network } from "./fetch/network";
import { openedBytes, runningCrawls } from "./memory";
import { forget } from "./results/stored";
import { Run } from "./run";
import { isAtWork, isExpired, isOurs, statusOf, withoutReaudit } from "./status";

const MOST_FAULTS = 8;
const DELETE_STEPS = 40;
/** How soon a crawl asks again when it waits for memory, or for a server where a one-shot command leaves it alone. */
const LOOK_AGAIN_MS = 3000;
const DAY_MS = 86_400_000;
const LONGEST_RETRY_MS = 10 * 60_000;

type Reason = NonNullable<CrawlStatus["reason"]>;

/** How a crawl tells its project that it has stopped. */
export interface Listener {
  /** Called, at least once, whenever the crawl has stopped. */
  stopped(row: CrawlRow): Promise<void>;
  /** Called while the crawl has a pause that D1 will not store. Resolves to whether the news has been passed on. */
  stalled(row: CrawlRow, reason: Reason): Promise<boolean>;
}

/** The change that pauses a crawl. A re-audit is given up instead, which leaves the crawl as it was before. */
function paused(row: CrawlRow, reason: Reason): CrawlChange {
  if (!row.reaudit) return { state: "paused", reason };
  const cause =
    reason.code === "paused" ? "was stopped" : `could not be ${reason.code === "storage" ? "stored" : "finished"}`;
  const message = `The new audit ${cause}, so the crawl keeps its earlier one.`;
  return { ...withoutReaudit(row), reason: { code: reason.code, message } };
}

const ON_REQUEST: Reason = { code: "paused", message: "It was paused on request." };

/** A crawl's states, and the alarm that moves it between them. The alarm is always derived from the crawl's row. */
export class Lifecycle {
  run: Run | null = null;
  private readonly crashes: CrashWatch;
  /** Changes of state take turns, since other calls run whenever one waits for D1. */
  private readonly inTurn = takingTurns();
  private readonly seat = runningCrawls.seat();
  private watchers: (() => void)[] = [];
  private faults = 0;

  constructor(
    private readonly env: EngineEnv,
    private readonly storage: DurableObjectStorage,
    private readonly id: string,
    private readonly listener: Listener,
  ) {
    this.crashes = new CrashWatch(storage);
  }

  /** Why the crawl has paused, until D1 has stored that. It is in the object's storage, which outlasts its memory. */
  private get stall(): Reason | undefined {
    return this.storage.kv.get<Reason>("stall");
  }

  private set stall(reason: Reason | undefined) {
    if (reason) this.storage.kv.put("stall", reason);
    else this.storage.kv.delete("stall");
  }

  async row(): Promise<CrawlRow> {
    const row = this.run ? { ...this.run.row, progress: this.run.progress } : await findCrawl(this.env.DB, this.id);
    if (!row || row.state === "deleting") throw new Problem("not-found", `There is no crawl ${this.id}.`);
    if (this.run) return isAtWork(row) ? row : this.run.row;
    this.keepId();
    if (!isAtWork(row)) return row;
    if (row.reaudit && !isOurs(row, this.env)) return { ...row, ...withoutReaudit(row) };
    const { stall } = this;
    return stall ? { ...row, ...paused(row, stall) } : row;
  }

  /** An object that an alarm wakes is not told its name, and one whose crawl was restored from a backup is empty. */
  private keepId(): void {
    if (this.storage.kv.get("id") !== this.id) this.storage.kv.put("id", this.id);
  }

  /** Derives the alarm again, as is needed after the database was restored. */
  wake(): Promise<void> {
    this.keepId();
    return this.storage.setAlarm(Date.now());
  }

  /** The crawl's row, as soon as it is no longer at work or `waitMs` have passed. */
  async settled(waitMs: number): Promise<CrawlRow> {
    for (const until = Date.now() + waitMs; ; ) {
      let timer: ReturnType<typeof setTimeout> | null = null;
      const changed = new Promise<boolean>((resolve) => {
        if (waitMs <= 0) return;
        this.watchers.push(() => resolve(true));
        timer = setTimeout(resolve, until - Date.now(), false);
      });
      try {
        const row = await this.row();
        if (!isAtWork(row) || !isOurs(row, this.env)) return row;
        if (!this.run && (await this.storage.getAlarm()) === null) await this.storage.setAlarm(Date.now() + 500);
        if (waitMs <= 0) return row;
        if (!(await changed)) return await this.row();
      } finally {
        clearTimeout(timer);
      }
    }
  }

  private announce(): void {
    for (const watcher of this.watchers.splice(0)) watcher();
  }

  start(crawl: NewCrawl): Promise<void> {
    return this.inTurn(async () => {
      // The alarm comes first, so that no stored crawl is ever without one.
      await this.wake();
      if (!(await findCrawl(this.env.DB, this.id))) await createCrawl(this.env, crawl);
    });
  }

  /** Stops any run, keeping what it has recorded, and changes the row. */
  private change(decide: (row: CrawlRow) => CrawlChange | null): Promise<CrawlStatus> {
    return this.inTurn(async () => {
      let row = await this.row();
      const { run } = this;
      if (run && decide(row)) {
        this.run = null;
        await run.stop().catch(() => {});
        // The run may have finished meanwhile.
        row = await this.row();
      }
      const decided = decide(row);
      if (!decided) return statusOf(row, this.env);
      const change = { ...decided, owner: null, session: this.env.SITEWALK_SESSION ?? null };
      await this.storage.setAlarm(Date.now());
      await updateCrawl(this.env.DB, row.no, change).run();
      [this.stall, this.faults] = [undefined, 0];
      this.crashes.excuse();
      return statusOf({ ...row, ...change }, this.env);
    }).finally(() => this.announce());
  }

  private refuse(row: CrawlRow, action: string): never {
    throw new Problem("conflict", `Crawl ${this.id} is ${statusOf(row, this.env).state}, so it cannot be ${action}.`);
  }

  pause(): Promise<CrawlStatus> {
    return this.change((row) => {
      if (row.state === "paused") return null;
      return isAtWork(row) ? paused(row, ON_REQUEST) : this.refuse(row, "paused");
    });
  }

  resume(): Promise<CrawlStatus> {
    return this.change((row) => {
      if (isAtWork(row) && isOurs(row, this.env)) return null;
      return isAtWork(row) || row.state === "paused" ? { state: "running", reason: null } : this.refuse(row, "resumed");
    });
  }

  cancel(): Promise<CrawlStatus> {
    return this.change((row) => {
      if (row.reaudit) return paused(row, ON_REQUEST);
      if (row.state !== "paused" && !isAtWork(row)) return row.cancelled ? null : this.refuse(row, "cancelled");
      return { state: "running", cancelled: 1, reason: null };
    });
  }

  audit(settings: { mute?: string[]; thresholds?: Record<string, number> }): Promise<CrawlStatus> {
    return this.change((row) => {
      if (!row.audit || (row.state !== "complete" && row.state !== "cancelled")) this.refuse(row, "audited yet");
      const progress = { ...row.progress, phase: "aggregation" as const, percent: 97 };
      return { state: "running", reaudit: settings, reason: null, progress };
    });
  }

  async delete(): Promise<void> {
    await this.change(() => ({ state: "deleting" }));
    forget(this.id);
    // A one-shot command is about to exit, so no alarm would do this.
    if (this.env.SITEWALK_LOCAL === "once") while (await this.inTurn(() => this.decide()));
  }

  async alarm(): Promise<void> {
    let next: number | null;
    try {
      if (this.run && isExpired(this.run.row)) await this.change(() => ({ state: "deleting" }));
      const { run } = this;
      next = run
        ? await this.work(run)
        : await this.inTurn(() => this.decide()).then((it) => (it instanceof Run ? this.work(it) : it));
    } catch (error) {
      next = await this.recover(error);
    }
    // A change of state may have set an earlier alarm meanwhile.
    await this.inTurn(async () => {
      const set = await this.storage.getAlarm();
      if (next !== null && (set === null || next < set)) await this.storage.setAlarm(next);
    });
  }

  /** The run to work on, or when to look again. */
  private async decide(): Promise<Run | number | null> {
    const { env } = this;
    const row = await findCrawl(env.DB, this.id);
    if (!row || !isAtWork(row)) this.seat.leave();
    if (!row || row.state === "deleting" || isExpired(row)) return this.erase(row);
    if (!isAtWork(row)) {
      await this.listener.stopped(row);
      return row.expires_at;
    }
    if (!isOurs(row, env) && row.reaudit) return this.store(row, withoutReaudit(row));
    if (!isOurs(row, env)) return Date.now() + LOOK_AGAIN_MS;
    const network = new Network(env, { hasToken: row.user !== null });
    // A command's leave to reach a private address does not pass to the server that finds its crawl.
    if (!row.summary && !row.cancelled && network.refusal(row.url)) {
      const message = `${row.url} is a private address; resume the crawl from the command line.${network.hint}`;
      this.stall = { code: "private-address", message };
    }
    if (this.stall) return this.store(row, paused(row, this.stall));
    if (!this.seat.claim(Math.max(this.seat.bytes, openedBytes(row)))) {
      if (row.state === "running" && !row.cancelled) {
        await updateCrawl(env.DB, row.no, { state: "queued", progress: { ...row.progress, secondsLeft: null } }).run();
        this.announce();
      }
      return Date.now() + LOOK_AGAIN_MS;
    }
    this.run = await Run.open(env, row, this.seat, (place) => this.crashes.cautionAt(place));
    return this.run ?? Date.now();
  }

  /** Stores a stop that nobody asked for, and returns when to look again. */
  private async store(row: CrawlRow, change: CrawlChange): Promise<number> {
    await updateCrawl(this.env.DB, row.no, change).run();
    [this.stall, this.faults] = [undefined, 0];
    this.announce();
    return Date.now();
  }

  private async work(run: Run): Promise<number> {
    const next = await run.slice();
    if (next === null) this.crashes.pause();
    else if (next > Date.now()) this.crashes.excuse();
    if (next !== null) return next;
    if (this.run === run) this.run = null;
    this.announce();
    return Date.now();
  }

  private async erase(row: CrawlRow | null): Promise<number | null> {
    forget(this.id);
    if (row && row.state !== "deleting") await updateCrawl(this.env.DB, row.no, { state: "deleting" }).run();
    for (let step = 0; row && !(await deleteStep(this.env.DB, row.no)); step++)
      if (step === DELETE_STEPS) return Date.now();
    await this.storage.deleteAll();
    return null;
  }

  /** Memory may be ahead of D1 after any fault, so the run is dropped and loaded again. */
  private async recover(error: unknown): Promise<number> {
    if (this.run?.hasCommitted) this.faults = 0;
    this.run?.drop();
    this.run = null;
    this.faults++;
    const exhausted = storageExhausted(error);
    if (!/stale_owner/.test(String(error)))
      console.error(`Crawl ${this.id}:`, exhausted ?? (error instanceof Error ? error.stack : error));
    if (exhausted) return this.waitForStorage({ code: "storage", message: exhausted }, isQuotaSpent(error));
    if (error instanceof Hopeless) {
      const message = "The crawl kept running out of memory or time; resume it, or cancel it to keep what it has.";
      this.stall = { code: "internal", message };
    } else if (this.faults >= MOST_FAULTS)
      this.stall = { code: "internal", message: "The crawl kept failing to store its work; resume it to try again." };
    this.crashes.excuse();
    this.announce();
    return Date.now() + Math.min(60_000, 50 * 3 ** this.faults);
  }

  /** Pauses the crawl because D1 refused a write, and returns when to try to store that pause. */
  private async waitForStorage(reason: Reason, lastsUntilMidnight: boolean): Promise<number> {
    const isFirstRefusal = !this.stall;
    this.stall = reason;
    const now = Date.now();
    // A full disk still takes so small a write.
    if (isFirstRefusal) return now;
    this.announce();
    const isTold = await findCrawl(this.env.DB, this.id)
      .then((row) => !row || !isAtWork(row) || this.listener.stalled(row, reason))
      .catch(() => false);
    if (!lastsUntilMidnight) return now + Math.min(LONGEST_RETRY_MS, 250 * 3 ** this.faults);
    const midnight = (Math.floor(now / DAY_MS) + 1) * DAY_MS;
    // The quota may come back a little after the stroke of midnight, and then a whole day must not be lost.
    const isJustAfterMidnight = now % DAY_MS < LONGEST_RETRY_MS;
    return isTold && !isJustAfterMidnight ? midnight : Math.min(midnight, now + LONGEST_RETRY_MS);
  }
}

import type { CrawlSpec } from "../engine/checkpoint";
import { Engine } from "../engine/engine";
import { openedBytes, runningCrawls } from "../memory/shares";
import type { CrawlStatus } from "../model/api";
import { isActive } from "../model/api";
import { Problem } from "../model/problem";
import { takingTurns } from "../model/turns";
import { type CrawlChange, type CrawlRow, findCrawl, findCrawlByNumber, updateCrawl } from "../store/crawls";
import { deleteStep } from "../store/deletion";
import type { Scratch } from "../tables/query/runs";
import { changePageLimit, continueCrawl, hasEndedContinuing, keepBetterRow } from "./continuing";
import { CrashLoopGuard } from "./crash-loop-guard";
import { createCrawl, type NewCrawl } from "./create";
import type { EngineEnv } from "./env";
import { Faults } from "./faults";
import { Network } from "./network";
import { openEngine } from "./open-engine";
import { forget } from "./results/stored";
import { isExpired, isOurs, statusOf, withoutReaudit } from "./status";
import { auditing, cancelling, paused, pausing, type Reason, refuse, resuming, type Transition } from "./transitions";

const DELETE_STEPS = 40;
/** How soon a crawl asks again when it waits for memory, or for a server where a one-shot command leaves it alone. */
const LOOK_AGAIN_MS = 3000;

/** What a crawl needs of other Durable Objects. */
export interface OtherObjects {
  /** Called, at least once, whenever the crawl has stopped. */
  stopped(row: CrawlRow): Promise<void>;
  /** Called while the crawl has a pause that D1 will not store. Resolves to whether the news has been passed on. */
  stalled(row: CrawlRow, reason: Reason): Promise<boolean>;
  /** Deletes another crawl: the hidden one that this crawl has replaced. */
  discard(id: string): Promise<void>;
}

/** Moves a crawl between its states, on request and by its alarm. The alarm is always derived from the crawl's row. */
export class Lifecycle {
  engine: Engine | null = null;
  private readonly crashes: CrashLoopGuard;
  /** Changes of state are made one at a time, since other calls run whenever one waits for D1. */
  private readonly oneAtATime = takingTurns();
  private readonly ticket = runningCrawls.ticket();
  private readonly watchers = new Set<() => void>();
  private readonly faults: Faults;
  private choosingSurvivor: Promise<void> | null = null;

  constructor(
    private readonly env: EngineEnv,
    private readonly storage: DurableObjectStorage,
    private readonly id: string,
    private readonly others: OtherObjects,
    private readonly openScratch: () => Scratch,
  ) {
    this.crashes = new CrashLoopGuard(storage);
    this.faults = new Faults(storage, id, this.crashes, {
      announce: () => this.announce(),
      tellOfStall: (reason) => this.tellOfStall(reason),
    });
  }

  /** The stored row. If a continued crawl has ended, one of its two rows is deleted first. */
  private async findRow(): Promise<CrawlRow | null> {
    const row = await findCrawl(this.env.DB, this.id);
    if (!row || !hasEndedContinuing(row)) return row;
    this.choosingSurvivor ??= keepBetterRow(this.env.DB, row, this.others.discard).finally(() => {
      this.choosingSurvivor = null;
    });
    await this.choosingSurvivor;
    return findCrawl(this.env.DB, this.id);
  }

  async row(): Promise<CrawlRow> {
    const row = this.engine ? { ...this.engine.row, progress: this.engine.progress } : await this.findRow();
    if (!row || row.state === "deleting") throw new Problem("not-found", `There is no crawl ${this.id}.`);
    if (this.engine) return isActive(row) ? row : this.engine.row;
    this.keepId();
    if (!isActive(row)) return row;
    if (row.reaudit && !isOurs(row, this.env)) return { ...row, ...withoutReaudit(row) };
    const { unstoredPause } = this.faults;
    return unstoredPause ? { ...row, ...paused(row, unstoredPause) } : row;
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
  async waitUntilStopped(waitMs: number): Promise<CrawlRow> {
    for (const until = Date.now() + waitMs; ; ) {
      const { promise: changed, resolve } = Promise.withResolvers<boolean>();
      const watcher = (): void => resolve(true);
      const timer = waitMs > 0 ? setTimeout(resolve, until - Date.now(), false) : null;
      this.watchers.add(watcher);
      try {
        const row = await this.row();
        if (!isActive(row) || !isOurs(row, this.env)) return row;
        if (!this.engine && (await this.storage.getAlarm()) === null) await this.storage.setAlarm(Date.now() + 500);
        if (waitMs <= 0) return row;
        if (!(await changed)) return await this.row();
      } finally {
        clearTimeout(timer!);
        this.watchers.delete(watcher);
      }
    }
  }

  private announce(): void {
    for (const watcher of this.watchers) watcher();
  }

  start(crawl: NewCrawl): Promise<void> {
    return this.oneAtATime(async () => {
      // The alarm comes first, so that no stored crawl is ever without one.
      await this.wake();
      if (!(await findCrawl(this.env.DB, this.id))) await createCrawl(this.env, crawl);
    });
  }

  /** Stops any running engine, keeping what it has recorded, and changes the row. */
  private change(decide: Transition): Promise<CrawlStatus> {
    return this.oneAtATime(async () => {
      let row = await this.row();
      const { engine } = this;
      if (engine && decide(row, this.env)) {
        this.engine = null;
        await engine.stop().catch(() => {});
        // The engine may have finished meanwhile.
        row = await this.row();
      }
      const decided = decide(row, this.env);
      if (!decided) return statusOf(row, this.env);
      const change = { ...decided, owner: null, session: this.env.SITEWALK_SESSION ?? null };
      await this.storage.setAlarm(Date.now());
      await updateCrawl(this.env.DB, row.no, change).run();
      this.faults.clear();
      this.crashes.clear();
      return statusOf({ ...row, ...change }, this.env);
    }).finally(() => this.announce());
  }

  pause(): Promise<CrawlStatus> {
    return this.change(pausing);
  }

  resume(): Promise<CrawlStatus> {
    return this.change(resuming);
  }

  /** Takes a paused or finished crawl on to `spec`'s page limit. `revision` is the state for which `spec` was made. */
  async continue(spec: CrawlSpec, revision: number): Promise<CrawlStatus> {
    const { env } = this;
    await this.oneAtATime(async () => {
      const row = await this.row();
      if (row.revision !== revision || (isActive(row) && isOurs(row, env))) refuse(row, env, "continued now");
      if (!row.summary) return changePageLimit(env.DB, row, spec);
      // The search index in this object's storage is of the earlier pages.
      await this.storage.deleteAll();
      await this.wake();
      await continueCrawl(env, row, spec);
    });
    return this.resume();
  }

  cancel(): Promise<CrawlStatus> {
    return this.change(cancelling);
  }

  audit(settings: NonNullable<CrawlRow["reaudit"]>): Promise<CrawlStatus> {
    return this.change(auditing(settings));
  }

  async delete(): Promise<void> {
    await this.change(() => ({ state: "deleting" }));
    forget(this.id);
    // A one-shot command is about to exit, so no alarm would do this.
    if (this.env.SITEWALK_LOCAL === "once") while (await this.oneAtATime(() => this.decide()));
  }

  async alarm(): Promise<void> {
    let next: number | null;
    try {
      if (this.engine && isExpired(this.engine.row)) await this.change(() => ({ state: "deleting" }));
      const { engine } = this;
      next = engine
        ? await this.work(engine)
        : await this.oneAtATime(() => this.decide()).then((it) => (it instanceof Engine ? this.work(it) : it));
    } catch (error) {
      next = await this.recover(error);
    }
    // A change of state may have set an earlier alarm meanwhile.
    await this.oneAtATime(async () => {
      const set = await this.storage.getAlarm();
      if (next !== null && (set === null || next < set)) await this.storage.setAlarm(next);
    });
  }

  /** The engine to work on, or when to look again. */
  private async decide(): Promise<Engine | number | null> {
    const { env } = this;
    const row = await this.findRow();
    if (!row || !isActive(row)) this.ticket.leave();
    if (!row || row.state === "deleting" || isExpired(row)) return this.erase(row);
    if (!isActive(row)) {
      await this.others.stopped(row);
      return row.expires_at;
    }
    if (!isOurs(row, env) && row.reaudit) return this.storeStop(row, withoutReaudit(row));
    if (!isOurs(row, env)) return Date.now() + LOOK_AGAIN_MS;
    const network = new Network(env, { hasToken: row.user !== null });
    // A command's permission to reach a private address does not pass to the server that finds its crawl.
    if (!row.summary && !row.cancelled && network.refusal(row.url)) {
      const message = `${row.url} is a private address; resume the crawl from the command line.${network.hint}`;
      this.faults.unstoredPause = { code: "private-address", message };
    }
    if (this.faults.unstoredPause) return this.storeStop(row, paused(row, this.faults.unstoredPause));
    if (!this.ticket.request(Math.max(this.ticket.bytes, openedBytes(row)))) {
      if (row.state === "running" && !row.cancelled) {
        await updateCrawl(env.DB, row.no, { state: "queued", progress: { ...row.progress, secondsLeft: null } }).run();
        this.announce();
      }
      return Date.now() + LOOK_AGAIN_MS;
    }
    this.engine = await openEngine(env, row, this.ticket, this.openScratch, (position) =>
      this.crashes.recoveryAt(position),
    );
    return this.engine ?? Date.now();
  }

  /** Stores a stop that nobody asked for, and returns when to look again. */
  private async storeStop(row: CrawlRow, change: CrawlChange): Promise<number> {
    await updateCrawl(this.env.DB, row.no, change).run();
    this.faults.clear();
    this.announce();
    return Date.now();
  }

  private async work(engine: Engine): Promise<number> {
    const next = await engine.runAlarm();
    if (next === null) this.crashes.resetLoads();
    else if (next > Date.now()) this.crashes.clear();
    if (next !== null) return next;
    if (this.engine === engine) this.engine = null;
    this.announce();
    return Date.now();
  }

  private async erase(row: CrawlRow | null): Promise<number | null> {
    forget(this.id);
    const earlier = row?.continues && (await findCrawlByNumber(this.env.DB, row.continues));
    if (earlier) await this.others.discard(earlier.id);
    if (row && row.state !== "deleting") await updateCrawl(this.env.DB, row.no, { state: "deleting" }).run();
    for (let step = 0; row && !(await deleteStep(this.env.DB, row.no)); step++)
      if (step === DELETE_STEPS) return Date.now();
    await this.storage.deleteAll();
    return null;
  }

  /** Memory may be ahead of D1 after any fault, so the engine is dropped and loaded again. */
  private recover(error: unknown): Promise<number> {
    if (this.engine?.hasCommitted) this.faults.resetCount();
    this.engine?.drop();
    this.engine = null;
    return this.faults.retryTime(error);
  }

  private async tellOfStall(reason: Reason): Promise<boolean> {
    const row = await findCrawl(this.env.DB, this.id);
    return !row || !isActive(row) || this.others.stalled(row, reason);
  }
}

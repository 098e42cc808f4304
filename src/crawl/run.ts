import type { Progress } from "../model/api";
import { Problem } from "../model/problem";
import { setting } from "../model/settings";
import { Chunks } from "../store/chunks";
import { type CrawlChange, type CrawlRow, claimCrawl } from "../store/crawls";
import { requestWipe } from "../store/deletion";
import { UrlTable } from "../store/url-table";
import type { Checkpoint } from "./checkpoint";
import { BUDGET_SPENT, DailyBudget, isDailyBudgetSpent } from "./daily-budget";
import type { EngineEnv } from "./env";
import { hasCredentials } from "./fetch/credentials";
import { gather, isGathering, isWalking } from "./gather";
import { type Caution, type Gathering, openGathering, type Work } from "./gathering";
import { Ledger } from "./ledger";
import { Finaliser } from "./results/finalise";
import { trimCache } from "./results/stored";
import { progressOf } from "./results/summary";
import type { Seat } from "./seats";
import { Slice, Stopped } from "./slice";

const TICK_MS = 1000;
const TICKS_A_COMMIT = 3;
const TICKS_A_SLICE = 30;

/** A crawl at work in memory. It can be dropped at any moment and loaded again from its last batch. */
export class Run {
  private readonly work: Work;
  private readonly finaliser: Finaliser;
  private gathering: Gathering | null = null;
  private main: Promise<void> | null = null;
  private ending: { error?: unknown } | null = null;
  /** It must leave its memory to other crawls for a while. */
  private mustGiveWay = false;
  private clockedAt = Date.now();
  private shown: Progress;
  private readonly firstSlice: number;

  private constructor(
    env: EngineEnv,
    row: CrawlRow & { owner: string },
    urls: UrlTable,
    state: Checkpoint,
    caution: Caution,
    isResumed: boolean,
    private readonly seat: Seat,
  ) {
    const slice = new Slice(setting(env, "SITEWALK_SLICE_FETCHES"));
    const ledger = new Ledger(env.DB, row, urls, () => ({ progress: this.progress, checkpoint: state }));
    const reserve = (more: number): void => this.reserve(more);
    const turn = { isOver: false, pass: (): never => this.passTurn() };
    const dailyBudget = row.user === null ? new DailyBudget(env, row.options.maxPages) : null;
    this.work = {
      env,
      row,
      urls,
      state,
      slice,
      ledger,
      caution,
      isResumed,
      dailyBudget,
      clock: () => this.clock(),
      reserve,
      turn,
    };
    this.finaliser = new Finaliser(this.work);
    this.shown = row.progress;
    this.firstSlice = row.slice;
    ledger.contributors.add(({ rowsBefore }) => {
      state.cost.rowsWritten += rowsBefore;
      this.checkSeat();
      return dailyBudget?.settle(rowsBefore) ?? [];
    });
  }

  /** Takes the crawl over from any earlier owner. Null if it is no longer at work. */
  static async open(
    env: EngineEnv,
    row: CrawlRow,
    seat: Seat,
    cautionAt: (place: string) => Promise<Caution>,
  ): Promise<Run | null> {
    const owner = crypto.randomUUID();
    const claim = await claimCrawl<Checkpoint>(env.DB, row.no, owner);
    if (!claim) return null;
    const state = claim.checkpoint!;
    const caution = await cautionAt(`${state.stage}:${state.requests}`);
    const urls = await UrlTable.load(new Chunks(env.DB, row.no));
    // Each change of state that a caller asks for clears the owner.
    const isResumed = row.owner === null;
    return new Run(env, { ...row, state: "running", owner, slice: claim.slice }, urls, state, caution, isResumed, seat);
  }

  get row(): CrawlRow {
    return this.work.row;
  }

  get hasCommitted(): boolean {
    return this.row.slice > this.firstSlice;
  }

  get urls(): UrlTable {
    return this.work.urls;
  }

  private clock(): void {
    const now = Date.now();
    this.work.state.activeMs += now - this.clockedAt;
    this.clockedAt = now;
  }

  get progress(): Progress {
    const { state, urls } = this.work;
    this.clock();
    this.shown = progressOf(this.shown, state, {
      discovered: urls.size,
      queued: this.gathering?.frontier.queues.pages ?? (isGathering(state.stage) ? this.shown.queued : 0),
      current: this.gathering?.current ?? null,
      done: this.finaliser.done,
    });
    return this.shown;
  }

  private get lastProgress(): Progress {
    return { ...this.progress, phase: "done", current: null, secondsLeft: null };
  }

  private get heldBytes(): number {
    const beside = isGathering(this.work.state.stage) ? this.gathering?.previous?.urls : this.finaliser;
    return this.urls.heldBytes + (beside?.heldBytes ?? 0);
  }

  private reserve(more: number): void {
    this.mustGiveWay ||= !this.seat.claim(Math.max(this.seat.bytes, this.heldBytes + more));
    if (this.mustGiveWay) throw new Stopped();
    trimCache();
  }

  private passTurn(): never {
    this.seat.passOn();
    this.mustGiveWay = true;
    throw new Stopped();
  }

  /** Only a walk gives way midway, since other stages would have to begin again. */
  private checkSeat(): void {
    if (this.ending) return;
    const { state, slice, turn } = this.work;
    // A stage that gave way keeps the room that it asked for, and so its place in the line, when it begins again.
    const keepsReserve = ["sitemaps", "rank"].includes(state.stage) || (isGathering(state.stage) && !this.gathering);
    const isSeated = this.seat.claim(Math.max(this.heldBytes, keepsReserve ? this.seat.bytes : 0));
    trimCache();
    turn.isOver = this.seat.isTurnOver();
    if (!this.gathering || !isWalking(state.stage) || isSeated) return;
    this.mustGiveWay = true;
    slice.notify();
  }

  /** Ends the fetching, and with it the need for the credentials. */
  private closeGathering(change: CrawlChange = {}): Promise<void> {
    const { env, ledger, state } = this.work;
    const write = this.gathering!.contribute;
    ledger.stage(...write(), ledger.chunks.clear("seed"));
    if (hasCredentials(this.gathering!.options)) ledger.stage(requestWipe(env.DB));
    ledger.contributors.delete(write);
    this.gathering = null;
    Object.assign(state, { stage: "rank", credentials: undefined, waits: [], hostPages: {} });
    return ledger.commit(change);
  }

  private async crawl(): Promise<void> {
    const { row, state, ledger } = this.work;
    if (isGathering(state.stage)) {
      this.gathering = await openGathering(this.work);
      ledger.contributors.add(this.gathering.contribute);
      try {
        if (!row.cancelled) await gather(this.gathering);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        const reason = { code: error.code, message: error.message };
        if (error.code === "rate-limited") return ledger.commit({ state: "paused", reason });
        return this.closeGathering({ state: "failed", reason, progress: this.lastProgress });
      }
      await this.closeGathering();
    }
    if (this.urls.size > 0) await this.finaliser.run();
    else await ledger.commit({ state: "cancelled", progress: this.lastProgress });
  }

  private end(error?: unknown): void {
    this.ending ??= { error };
    this.work.slice.stop();
    this.gathering?.client.abort();
  }

  /** Works for one alarm. Returns when the next is due, or null if the crawl has stopped. */
  async slice(): Promise<number | null> {
    const { slice, ledger, env, row } = this.work;
    if (row.user === null && !row.cancelled && isGathering(this.work.state.stage) && (await isDailyBudgetSpent(env))) {
      await this.stop({ state: "paused", reason: { code: "rate-limited", message: BUDGET_SPENT } });
      return null;
    }
    const [openedAt, { cost }] = [Date.now(), this.work.state];
    cost.alarms++;
    slice.open();
    this.main ??= this.crawl().then(
      () => this.end(),
      (error: unknown) => this.end(error instanceof Stopped ? undefined : error),
    );
    let [ticks, isIdle] = [0, false];
    const ticker = setInterval(() => {
      isIdle = slice.idleUntil !== null;
      this.checkSeat();
      if (++ticks % TICKS_A_COMMIT === 0 && ledger.hasChanges && !ledger.pending)
        ledger.commit().catch((error) => this.end(error));
      slice.notify();
    }, TICK_MS);
    while (!this.ending && !this.mustGiveWay && !slice.isSpent && !isIdle && ticks < TICKS_A_SLICE)
      await slice.change();
    clearInterval(ticker);
    slice.close();
    cost.longestAlarmMs = Math.max(cost.longestAlarmMs, Date.now() - openedAt);
    if (this.mustGiveWay && !this.ending?.error) await this.stop();
    // Requests in flight carry on into the next alarm; the object may be dropped only after an idle slice.
    if (isIdle && !this.ending) await ledger.commit().catch((error) => this.end(error));
    else if (ledger.hasChanges && !this.ending && !ledger.pending) ledger.commit().catch((error) => this.end(error));
    if (this.ending?.error) throw this.ending.error;
    return this.ending ? null : (isIdle && slice.idleUntil) || Date.now();
  }

  /** Stores the pages that are waiting for a batch. */
  async flush(): Promise<void> {
    const { ledger } = this.work;
    await (ledger.hasPages && !this.ending ? ledger.commit() : ledger.settled()).catch((error) => this.end(error));
  }

  /** Stops at once, and stores what has been recorded. */
  async stop(change: CrawlChange = {}): Promise<void> {
    this.end();
    await this.main;
    const { ledger, row } = this.work;
    if (row.state === "running") await ledger.commit(change);
  }

  /** Stops at once, and stores nothing more. */
  drop(): void {
    this.end();
  }
}

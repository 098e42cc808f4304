import type { Ticket } from "../memory/admission";
import type { Progress } from "../model/api";
import { Problem } from "../model/problem";
import type { CrawlStore } from "../store/crawl-store";
import type { CrawlChange, CrawlRow } from "../store/crawls";
import type { UrlTable } from "../store/url-table";
import { type Checkpoint, isFetching } from "./checkpoint";
import { Crawler } from "./crawler";
import { InvocationBudget, Stopped } from "./invocation-budget";
import { progressOf } from "./progress";
import { Finaliser, type FinaliserParts } from "./results/finalise";
import type { CrashRecovery, Platform, Quota, ReserveMemory, WordCounter } from "./services";
import { Writer } from "./writer";

const TICK_MS = 1000;
const TICKS_PER_COMMIT = 3;
const TICKS_PER_ALARM = 30;

/** What a part that is passed in can use of the running engine. */
export interface EngineTools {
  budget: InvocationBudget;
  writer: Writer;
  reserveMemory: ReserveMemory;
}

export interface EngineParts extends Pick<FinaliserParts, "pageSpeed" | "onResults" | "openScratch"> {
  /** Each commit updates it in place. */
  row: CrawlRow;
  checkpoint: Checkpoint;
  urls: UrlTable;
  store: CrawlStore;
  platform: Platform;
  requestsPerAlarm: number;
  ticket: Ticket;
  /** Called when the crawl may hold more memory than before, so that caches can make room. */
  onMemoryUse(): void;
  recovery: CrashRecovery;
  isResumed: boolean;
  quota: Quota | null;
  openWordCounter(tools: EngineTools): Promise<WordCounter | null>;
  /** Whether a URL is on the project's frozen page list, or null where there is none. */
  openPageList(tools: EngineTools): Promise<((url: string) => boolean) | null>;
}

/**
 * One crawl at work in memory: first its `Crawler` fetches, then its `Finaliser` works out the results. Each alarm lets
 * that work go on for a while. An engine can be dropped at any moment, and a new one loaded from the last commit.
 */
export class Engine {
  private readonly budget: InvocationBudget;
  private readonly writer: Writer;
  private crawler: Crawler | null = null;
  private finaliser: Finaliser | null = null;
  private work: Promise<void> | null = null;
  private ending: { error?: unknown } | null = null;
  /** Other crawls have waited long enough for this one's memory, so it is to start no more visits. */
  private othersAreWaiting = false;
  /** It has lost its admission, so it commits what it has and ends. */
  private lostAdmission = false;
  private clockedAt = Date.now();
  private shown: Progress;
  private readonly firstRevision: number;

  constructor(private readonly parts: EngineParts) {
    const { row, checkpoint, urls, store, quota } = parts;
    this.budget = new InvocationBudget(parts.requestsPerAlarm);
    this.writer = new Writer(store, urls, () => ({ progress: this.progress, checkpoint }));
    this.shown = row.progress;
    this.firstRevision = row.revision;
    this.writer.beforeCommit.add(() => {
      checkpoint.cost.rowsWritten += this.writer.lastRowsWritten;
      quota?.settle(this.writer.lastRowsWritten);
      this.renewAdmission();
    });
  }

  get row(): CrawlRow {
    return this.parts.row;
  }

  get urls(): UrlTable {
    return this.parts.urls;
  }

  get hasCommitted(): boolean {
    return this.row.revision > this.firstRevision;
  }

  private readonly updateActiveTime = (): void => {
    const now = Date.now();
    this.parts.checkpoint.activeMs += now - this.clockedAt;
    this.clockedAt = now;
  };

  get progress(): Progress {
    const { checkpoint, urls } = this.parts;
    this.updateActiveTime();
    this.shown = progressOf(this.shown, checkpoint, {
      discovered: urls.size,
      queued: this.crawler?.frontier.queues.pages ?? (isFetching(checkpoint.stage) ? this.shown.queued : 0),
      current: this.crawler?.currentUrl ?? null,
      done: this.finaliser?.done ?? 0,
    });
    return this.shown;
  }

  private get lastProgress(): Progress {
    return { ...this.progress, phase: "done", current: null, secondsLeft: null };
  }

  private get heldBytes(): number {
    return this.urls.heldBytes + ((this.crawler ?? this.finaliser)?.heldBytes ?? 0);
  }

  private readonly reserveMemory: ReserveMemory = (moreBytes) => {
    const { ticket } = this.parts;
    this.lostAdmission ||= !ticket.request(Math.max(ticket.bytes, this.heldBytes + moreBytes));
    if (this.lostAdmission) throw new Stopped();
    this.parts.onMemoryUse();
  };

  /** Tells the admission queue what the crawl holds now, and learns whether it may go on. */
  private renewAdmission(): void {
    if (this.ending) return;
    const { ticket } = this.parts;
    const { stage } = this.parts.checkpoint;
    // These stages ask for extra memory, and begin again if they are refused. A smaller request now would let the
    // crawl be admitted too early, only to be refused at the same point.
    const keepsLargerRequest = stage === "sitemaps" || stage === "rank" || (isFetching(stage) && !this.crawler);
    const isAdmitted = ticket.request(Math.max(this.heldBytes, keepsLargerRequest ? ticket.bytes : 0));
    this.parts.onMemoryUse();
    this.othersAreWaiting = ticket.shouldYield();
    // Only the stages that visit URLs stop midway. The others would have to begin again.
    if (isAdmitted || !this.crawler || (stage !== "links" && stage !== "rest")) return;
    this.lostAdmission = true;
    this.budget.notify();
  }

  private async crawl(): Promise<void> {
    const { row, checkpoint, urls, store, platform, pageSpeed, onResults, openScratch } = this.parts;
    const tools = { budget: this.budget, writer: this.writer, reserveMemory: this.reserveMemory };
    const words = await this.parts.openWordCounter(tools);
    if (isFetching(checkpoint.stage) && !(await this.fetch(tools, words))) return;
    if (urls.size === 0) return this.writer.commit({ state: "cancelled", progress: this.lastProgress });
    const { isLocal } = platform;
    const { updateActiveTime } = this;
    this.finaliser = new Finaliser({
      ...tools,
      ...{ row, checkpoint, urls, store, isLocal, words, pageSpeed, onResults, openScratch, updateActiveTime },
    });
    await this.finaliser.run();
  }

  /** Runs the fetching stages. Resolves to whether the crawl goes on to its results. */
  private async fetch(tools: EngineTools, words: WordCounter | null): Promise<boolean> {
    const { row, checkpoint, urls, store, platform, recovery, quota, isResumed, ticket } = this.parts;
    const crawler = await Crawler.open({
      ...tools,
      ...{ checkpoint, urls, store, platform, recovery, quota, words, isResumed },
      isCancelled: Boolean(row.cancelled),
      isOnPageList: await this.parts.openPageList(tools),
      shouldYield: () => this.othersAreWaiting,
    });
    this.crawler = crawler;
    let change: CrawlChange = {};
    try {
      if (!row.cancelled && (await crawler.run()) === "yielded") {
        ticket.requeue();
        this.lostAdmission = true;
        return false;
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const reason = { code: error.code, message: error.message };
      if (error.code === "rate-limited") return this.writer.commit({ state: "paused", reason }).then(() => false);
      change = { state: "failed", reason, progress: this.lastProgress };
    }
    // This happens inside the commit, so that no earlier commit stores the end of fetching without a failure's reason.
    await this.writer.commit(change, () => {
      crawler.close();
      this.crawler = null;
    });
    return change.state !== "failed";
  }

  private end(error?: unknown): void {
    this.ending ??= { error };
    this.budget.stop();
    this.crawler?.abort();
  }

  private commitInBackground(): Promise<void> {
    return this.writer.commit().catch((error) => this.end(error));
  }

  /** Works for one alarm. Resolves to when the next is due, or to null if this engine has ended. */
  async runAlarm(): Promise<number | null> {
    const { budget, writer } = this;
    const [openedAt, { cost }] = [Date.now(), this.parts.checkpoint];
    cost.alarms++;
    budget.open();
    this.work ??= this.crawl().then(
      () => this.end(),
      (error: unknown) => this.end(error instanceof Stopped ? undefined : error),
    );
    let [ticks, isIdle] = [0, false];
    const ticker = setInterval(() => {
      isIdle = budget.idleUntil !== null;
      this.renewAdmission();
      if (++ticks % TICKS_PER_COMMIT === 0 && writer.hasChanges && !writer.pending) this.commitInBackground();
      budget.notify();
    }, TICK_MS);
    while (!this.ending && !this.lostAdmission && !budget.isSpent && !isIdle && ticks < TICKS_PER_ALARM)
      await budget.changed();
    clearInterval(ticker);
    budget.close();
    cost.longestAlarmMs = Math.max(cost.longestAlarmMs, Date.now() - openedAt);
    if (this.lostAdmission && !this.ending?.error) await this.stop();
    // An idle object may be dropped, so its commit is waited for. A busy one carries its requests into the next alarm.
    if (isIdle && !this.ending) await this.commitInBackground();
    else if (writer.hasChanges && !this.ending && !writer.pending) this.commitInBackground();
    if (this.ending?.error) throw this.ending.error;
    return this.ending ? null : (isIdle && budget.idleUntil) || Date.now();
  }

  get hasStagedPages(): boolean {
    return this.writer.hasPages;
  }

  /** Stores the pages that are waiting for a commit. */
  async flush(): Promise<void> {
    const { writer } = this;
    await (writer.hasPages && !this.ending ? writer.commit() : writer.settled()).catch((error) => this.end(error));
  }

  /** Stops at once, and stores what has been recorded. */
  async stop(): Promise<void> {
    this.end();
    await this.work;
    if (this.row.state === "running") await this.writer.commit();
  }

  /** Stops at once, and stores nothing more. */
  drop(): void {
    this.end();
  }
}

import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { DiskAnswer, DiskQuestion } from "../model/disk";
import { takingTurns } from "../model/turns";
import { fileSize, makeFolder } from "./folder";
import { databaseFile, logFile, removeStrayFiles } from "./layout";
import { keepReserve, longestLog, roomForCrawls } from "./reserve";
import { createDatabase } from "./sqlite";
import { runSqliteJob } from "./sqlite/job";

/** Deletions come in bursts, so a wipe waits this long and then covers them all. */
const WIPE_DELAY_MS = 1000;
/** A wipe blocks the database, so the next one waits this many times as long as the last one took. */
const REST_FACTOR = 20;
/** workerd closes an object's files once it has been idle for ten seconds. */
const SWEEP_DELAY_MS = 15_000;
/** D1 asks at least once a second while it is in use. */
const IDLE_MS = 3000;
const CHECKPOINT_RETRY_MS = 10_000;
/** How long to wait after a wipe has failed, or an object has stayed open. */
const RETRY_MS = 60_000;

interface Options {
  folder: string;
  /** A server wipes while it is idle. A one-shot command wipes when it ends. */
  isServer: boolean;
  /** Called with the id of each process that is started to work on the database. */
  onSpawn(pid: number): void;
  warn(text: string): void;
}

/**
 * Looks after a data folder's files for the process that holds its lock: tells D1 how much room there is, and wipes
 * what was deleted. It works on the database only while D1 waits for an answer, or after workerd has stopped.
 */
export class Upkeep {
  private readonly database: string;
  /** This file exists from before a deletion until after its wipe, so that the wipe still happens after a crash. */
  private readonly marker: string;
  private readonly inTurn = takingTurns();
  private wipeAt: number | null;
  private restsUntil = 0;
  private hasWipeFailed = false;
  private nextCheckpointAt = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  /** When to remove the files of deleted objects that workerd still had open. */
  private sweepAt: number | null = null;

  constructor(private readonly options: Options) {
    this.database = databaseFile(options.folder);
    this.marker = join(options.folder, "wipe-due");
    this.wipeAt = existsSync(this.marker) ? Date.now() + WIPE_DELAY_MS : null;
  }

  /** Call this before D1's first use. */
  prepare(): void {
    if (existsSync(this.database)) return;
    const draft = `${this.database}.new`;
    makeFolder(dirname(draft));
    createDatabase(draft);
    renameSync(draft, this.database);
  }

  answer({ needed, removes }: DiskQuestion): Promise<DiskAnswer> {
    return this.inTurn(async () => {
      await this.doWhatIsDue(this.room() < needed);
      if (removes) this.noteRemoval();
      this.refillWhenIdle();
      // D1 must ask again before its log outgrows the reserve: after a large write, that is at once.
      const logLimit = longestLog(this.options.folder);
      const room = Math.min(this.room(), needed + logLimit);
      return { room, askAgainMs: needed > logLimit && needed <= room ? 0 : this.untilDue() };
    });
  }

  /** Call this once workerd has stopped. */
  finish(): Promise<void> {
    return this.inTurn(async () => {
      clearTimeout(this.idleTimer);
      if (!existsSync(this.database)) return;
      if (this.wipeAt !== null) await this.wipe(false);
      else if (this.sweepAt !== null) await this.sweep(false);
      keepReserve(this.options.folder, this.logBytes());
    });
  }

  /**
   * Restores the reserve once D1 is idle. Otherwise a program that keeps filling the disk would take the released
   * space.
   */
  private refillWhenIdle(): void {
    clearTimeout(this.idleTimer);
    const timer = setTimeout(() => {
      const refill = async (): Promise<void> => {
        if (this.idleTimer === timer) keepReserve(this.options.folder, this.logBytes());
      };
      // It fails only if the folder has gone, which D1's next question will report.
      this.inTurn(refill).catch(() => {});
    }, IDLE_MS);
    this.idleTimer = timer;
  }

  private logBytes(): number {
    return fileSize(`${this.database}-wal`);
  }

  private room(): number {
    return roomForCrawls(this.options.folder, this.logBytes());
  }

  private untilDue(): number | null {
    const times = [this.wipeAt, this.sweepAt].filter((time) => time !== null);
    return this.options.isServer && times.length > 0 ? Math.max(0, Math.min(...times) - Date.now()) : null;
  }

  private async doWhatIsDue(isShortOfRoom: boolean): Promise<void> {
    const isDue = (time: number | null): boolean => this.options.isServer && time !== null && time <= Date.now();
    if (isDue(this.wipeAt) || (isShortOfRoom && this.wipeAt !== null && !this.hasWipeFailed)) return this.wipe(true);
    if (isDue(this.sweepAt)) await this.sweep(true);
    if (this.logBytes() <= longestLog(this.options.folder) || Date.now() < this.nextCheckpointAt) return;
    // A running backup or a full disk may prevent a checkpoint for a while. No data is lost by that.
    await this.run("checkpoint").catch(() => {
      this.nextCheckpointAt = Date.now() + CHECKPOINT_RETRY_MS;
    });
  }

  private noteRemoval(): void {
    // If the last wipe failed, try again soon: this deletion may free the space that it needed.
    if (this.hasWipeFailed) [this.hasWipeFailed, this.wipeAt] = [false, null];
    this.wipeAt ??= Math.max(Date.now() + WIPE_DELAY_MS, this.restsUntil);
    try {
      writeFileSync(this.marker, "", { mode: 0o600 });
    } catch {
      // The deletion must go ahead even if the disk is too full for the marker. The wipe is then lost only by a crash.
    }
  }

  private run<Job extends "checkpoint" | "wipe" | "ids">(job: Job): ReturnType<typeof runSqliteJob<Job>> {
    return runSqliteJob(job, [this.database] as never, this.options.onSpawn);
  }

  private async attempt(work: () => Promise<unknown>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      const cause = (error as Error).message;
      this.options.warn(`Could not yet free the unused space in ${this.options.folder}: ${cause}.`);
      return false;
    }
  }

  private async wipe(isRunning: boolean): Promise<void> {
    const startedAt = Date.now();
    // The sweep comes first, since it frees space that the wipe may need.
    await this.sweep(isRunning);
    // An error in the log may quote what was deleted.
    rmSync(logFile(this.options.folder), { force: true });
    this.hasWipeFailed = !(await this.attempt(() => this.run("wipe")));
    this.restsUntil = Date.now() + REST_FACTOR * (Date.now() - startedAt);
    this.wipeAt = this.hasWipeFailed ? Math.max(this.restsUntil, Date.now() + RETRY_MS) : null;
    if (!this.hasWipeFailed) rmSync(this.marker, { force: true });
  }

  private async sweep(isRunning: boolean): Promise<void> {
    const isSecondTry = this.sweepAt !== null && this.sweepAt <= Date.now();
    this.sweepAt = null;
    await this.attempt(async () => {
      const isAnyLeft = removeStrayFiles(this.options.folder, await this.run("ids"), isRunning);
      if (isAnyLeft) this.sweepAt = Date.now() + (isSecondTry ? RETRY_MS : SWEEP_DELAY_MS);
    });
  }
}

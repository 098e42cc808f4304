import { mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { identify, isRunning, type ProcessId } from "./process";

/** The command that holds a data folder's lock. */
export interface Holder {
  mode: "serve" | "once";
  /** Which folder the record was written in. A copy of a folder has the original's record, and another identity. */
  identity?: string;
  parent: ProcessId;
  workerd?: ProcessId;
  /** The latest process that was started to work on the database's file. */
  sqlite?: ProcessId;
  /** These are set once workerd listens. */
  url?: string;
  token?: string;
  services?: { port: number; key: string };
}

export interface Lock {
  record(news: Partial<Holder>): void;
  release(): void;
}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

function remove(lock: string, name: string | undefined): void {
  if (name) rmSync(join(lock, name), { force: true });
  try {
    rmdirSync(lock);
  } catch {
    // Another command has already removed the lock, or has taken it.
  }
}

/** A folder's device and inode. They are the same by any path to the folder, and different for a copy of it. */
function identityOf(folder: string): string {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev}:${ino}`;
}

async function stopOrphan(orphan: ProcessId | undefined): Promise<void> {
  // Windows ends children with their parent, and gives no start time to verify one by.
  while (orphan && process.platform !== "win32" && isRunning(orphan)) {
    try {
      process.kill(orphan.pid, "SIGKILL");
    } catch (error) {
      if (codeOf(error) !== "ESRCH") throw error;
    }
    await sleep(10);
  }
}

/**
 * Returns the lock's holder if it is still running. If it has died, this stops its child processes and removes the
 * lock. A lock that was copied from another folder is removed too.
 */
async function liveHolder(lock: string, identity: string): Promise<Holder | null> {
  let name: string | undefined;
  let holder: Holder | undefined;
  try {
    [name] = readdirSync(lock);
    if (name) holder = JSON.parse(readFileSync(join(lock, name), "utf8"));
  } catch (error) {
    // A record is replaced in one step, so only a power cut leaves one unreadable.
    if (codeOf(error) !== "ENOENT" && !(error instanceof SyntaxError)) throw error;
  }
  if (holder && (holder.identity ?? identity) === identity) {
    // Sitewalk 0.1 recorded no identity. Its server may belong to another folder, so it is waited for and never called.
    if (isRunning(holder.parent)) return holder.identity ? holder : { mode: holder.mode, parent: holder.parent };
    await stopOrphan(holder.workerd);
    await stopOrphan(holder.sqlite);
  }
  remove(lock, name);
  return null;
}

/**
 * Locks a data folder, or returns the command that holds it. The lock is a directory with one uniquely named record.
 * Only one command can take it, since a rename onto a directory fails unless that is empty. And since names are unique,
 * removing a dead holder's record can never remove the next holder's.
 */
export async function lockFolder(folder: string, mode: Holder["mode"]): Promise<Lock | Holder> {
  const lock = join(folder, "lock");
  const name = `${process.pid}-${process.hrtime.bigint()}`;
  const draft = join(folder, `lock-${name}`);
  const identity = identityOf(folder);
  const self: Holder = { mode, identity, parent: identify(process.pid) };
  const write = (path: string): void => writeFileSync(path, JSON.stringify(self), { mode: 0o600 });
  for (;;) {
    const holder = await liveHolder(lock, identity);
    if (holder) return holder;
    mkdirSync(draft);
    try {
      write(join(draft, name));
      renameSync(draft, lock);
      break;
    } catch (error) {
      rmSync(draft, { recursive: true });
      if (!["ENOTEMPTY", "EEXIST", "EPERM"].includes(codeOf(error))) throw error;
    }
  }
  return {
    record(news) {
      Object.assign(self, news);
      write(draft);
      renameSync(draft, join(lock, name));
    },
    release: () => remove(lock, name),
  };
}

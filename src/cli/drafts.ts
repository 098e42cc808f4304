// A file is written under a draft's name, and gets its own name only when it is whole.
import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const DRAFT = /^\..*\.sitewalk-(\d+)-[0-9a-f]{8}\.part$/;

/** A new hidden name beside the file. It holds this process's id, so that a later command can tell if it is in use. */
export const draftPath = (path: string): string =>
  join(dirname(path), `.${basename(path).slice(0, 40)}.sitewalk-${process.pid}-${randomUUID().slice(0, 8)}.part`);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Deletes the drafts that killed commands left in a folder. */
export function removeAbandonedDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const pid = DRAFT.exec(name)?.[1];
      if (pid && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
    }
  } catch {
    // A folder may allow writing but not listing, and another user's draft may not be ours to delete.
  }
}

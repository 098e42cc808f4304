import { closeSync, cpSync, existsSync, fsyncSync, mkdtempSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { makeFolder } from "./folder";
import { databaseFile, grantsFolder, tokenFile } from "./layout";
import { runSqliteJob } from "./sqlite/job";

/**
 * Copies a data folder, which may be in use, to a new one. The Durable Objects' files are left out. They hold only
 * alarms, which a server sets again when it starts, and search indexes, which are built again when needed.
 */
export async function backUp(folder: string, target: string): Promise<void> {
  makeFolder(dirname(target));
  // mkdtemp makes a folder that only this user can open.
  const draft = mkdtempSync(`${target}.part-`);
  const discard = (): void => rmSync(draft, { recursive: true, force: true });
  process.once("exit", discard);
  const copy = databaseFile(draft);
  makeFolder(dirname(copy));
  await runSqliteJob("copy", [databaseFile(folder), copy]);
  const descriptor = openSync(copy, "r+");
  fsyncSync(descriptor);
  closeSync(descriptor);
  for (const pathIn of [tokenFile, grantsFolder])
    if (existsSync(pathIn(folder))) cpSync(pathIn(folder), pathIn(draft), { recursive: true });
  renameSync(draft, target);
}

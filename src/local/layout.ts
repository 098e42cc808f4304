// Where things are in a data folder.
import { createHash, createHmac } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readManifest } from "./manifest";

export const stateFolder = (folder: string): string => join(folder, "state");
export const tokenFile = (folder: string): string => join(folder, "token");
export const logFile = (folder: string): string => join(folder, "workerd.log");
export const grantsFolder = (folder: string): string => join(folder, "private-hosts");
export const grantName = (id: string): string => `${encodeURIComponent(id)}.txt`;

/** The id that workerd's `idFromName` gives an object, which is also the name of its files. */
function objectId(className: string, name: string): string {
  const key = createHash("sha256").update(className).digest();
  const sign = (data: string | Buffer): Buffer => createHmac("sha256", key).update(data).digest().subarray(0, 16);
  const base = sign(name);
  return Buffer.concat([base, sign(base)]).toString("hex");
}

export const databaseFile = (folder: string): string =>
  join(stateFolder(folder), "D1Database", `${objectId("D1Database", readManifest().databases[0]!.name)}.sqlite`);

const namesIn = (path: string): string[] => (existsSync(path) ? readdirSync(path) : []);

/**
 * Removes the files of every crawl and project that is not in `ids`, and those of the Host objects, which store
 * nothing. Files that a running workerd has open are left alone. Returns true if any were left for that reason.
 */
export function removeStrayFiles(folder: string, ids: string[], isRunning: boolean): boolean {
  const grants = new Set(ids.map(grantName));
  for (const name of namesIn(grantsFolder(folder)))
    if (!grants.has(name)) rmSync(join(grantsFolder(folder), name), { force: true });

  let isAnyLeft = false;
  for (const className of ["Crawl", "Follower", "Project", "Host"]) {
    const path = join(stateFolder(folder), className);
    const kept = new Set(ids.map((id) => objectId(className, id)));
    const names = new Set(namesIn(path));
    for (const name of names) {
      const object = /^[0-9a-f]{64}(?=\.)/.exec(name)?.[0];
      if (!object || kept.has(object)) continue;
      // SQLite removes the write-ahead log when it closes a database.
      if (isRunning && names.has(`${object}.sqlite-wal`)) isAnyLeft = true;
      else rmSync(join(path, name), { force: true });
    }
  }
  return isAnyLeft;
}

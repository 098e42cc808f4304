import { existsSync, mkdirSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Like `mkdir -p`. Node's recursive mkdir loops for ever if a parent exists but still answers ENOENT, as /proc does.
 */
export function makeFolder(path: string, mode?: number): void {
  const parent = dirname(path);
  if (parent !== path && !existsSync(parent)) makeFolder(parent, mode);
  try {
    mkdirSync(path, { mode });
  } catch (error) {
    if (!existsSync(path) || !statSync(path).isDirectory()) throw error;
  }
}

/** The size of the disk that holds a folder, and how much of it an ordinary user may still fill, in bytes. */
export function diskSpace(path: string): { total: number; free: number } {
  const { blocks, bavail, bsize } = statfsSync(path);
  // Some virtual file systems have no size.
  return blocks > 0 ? { total: blocks * bsize, free: bavail * bsize } : { total: 2 ** 50, free: 2 ** 50 };
}

export const fileSize = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

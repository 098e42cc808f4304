import { existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** `mkdir -p`. Node's own tries for ever where a parent exists and still answers ENOENT, as /proc does. */
export function makeFolder(path: string, mode?: number): void {
  const parent = dirname(path);
  if (parent !== path && !existsSync(parent)) makeFolder(parent, mode);
  try {
    mkdirSync(path, { mode });
  } catch (error) {
    if (!existsSync(path) || !statSync(path).isDirectory()) throw error;
  }
}

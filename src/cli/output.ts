import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { makeFolder } from "../local/folder";
import { Problem } from "../model/problem";
import { draftPath, removeAbandonedDrafts } from "./drafts";
import { causeOf } from "./exit";
import { printable, writeOut } from "./terminal";

export type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

export const isFolder = (path: string): boolean => /[/\\]$/.test(path) || Boolean(statOf(path)?.isDirectory());

/** A device or a pipe, which can only be written in place. */
export const isSpecial = (path: string): boolean =>
  /^\/dev\/(std|fd\/)/.test(path) || (existsSync(path) && !statOf(path)?.isFile());

/** Fails before the work, rather than after it, where a file cannot be written or is the command's own input. */
export function checkWritable(path: string, input?: string): void {
  try {
    let nearest = path;
    while (!statOf(nearest)) nearest = dirname(nearest);
    // The trailing dot makes this fail if the path is a file rather than a folder.
    accessSync(nearest === path ? path : `${nearest}/.`, constants.W_OK);
  } catch (error) {
    throw new Problem("invalid", `Cannot write ${path}: ${causeOf(error)}.`);
  }
  const [source, target] = [input ? statOf(input) : undefined, statOf(path)];
  if (source?.isFile() && source.ino === target?.ino && source.dev === target.dev) {
    throw new Problem("invalid", `${path} is the input; write to another file.`);
  }
}

/** Makes a folder that did not exist: the name, or the name with a number. */
export function newFolder(name: string): string {
  for (let count = 1; ; count++) {
    const folder = count === 1 ? name : `${name}-${count}`;
    try {
      mkdirSync(folder);
      return folder;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

/** Writes the files under temporary names, and renames them only once all are complete. */
export async function writeFiles(
  files: AsyncIterable<[string, Chunks]> | Iterable<[string, Chunks]>,
): Promise<string[]> {
  const paths: string[] = [];
  const drafts = new Map<string, string>();
  const discard = (): void => {
    for (const draft of drafts.keys()) rmSync(draft, { force: true });
  };
  process.once("exit", discard);
  try {
    for await (const [path, chunks] of files) {
      paths.push(path);
      if (isSpecial(path)) {
        await (path === "/dev/stdout" ? writeStdout(chunks) : writeFile(path, chunks, { flag: "a" }));
        continue;
      }
      const old = statOf(path);
      const target = old ? realpathSync(path) : path;
      const draft = draftPath(target);
      drafts.set(draft, target);
      makeFolder(dirname(target));
      removeAbandonedDrafts(dirname(target));
      // Without the flush, a power cut just after the rename could leave an empty file in place of the old one.
      await writeFile(draft, chunks, { flag: "wx", mode: old?.mode, flush: Boolean(old) });
      if (old) chmodSync(draft, old.mode);
    }
    for (const [draft, target] of [...drafts].reverse()) renameSync(draft, target);
    return paths;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall
      ? new Problem("unavailable", `Cannot write ${paths.at(-1)}: ${causeOf(error)}.`)
      : error;
  } finally {
    process.off("exit", discard);
    discard();
  }
}

/** A pipe gets the bytes as they are, and a terminal gets them without control characters. */
export async function writeStdout(chunks: Chunks): Promise<void> {
  const decoder = new TextDecoder();
  const shown = (chunk: string | Uint8Array): string =>
    printable(typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true }));
  for await (const chunk of chunks) if (!(await writeOut(process.stdout.isTTY ? shown(chunk) : chunk))) return;
}

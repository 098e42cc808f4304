// Two things keep a data folder usable on a full disk. First, crawls leave a margin of space free. Second, in case
// another program uses up that margin, a file called `reserve` occupies some space, and is deleted when it is needed.
import { randomBytes } from "node:crypto";
import { appendFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { diskSpace, fileSize } from "./folder";

const MB = 2 ** 20;
const MARGIN_BYTES = 64 * MB;
const LARGEST_RESERVE_BYTES = 16 * MB;
/** Enough to start a runtime, pause a crawl, send an alert and delete. */
const WORKING_BYTES = MB;

const reserveFile = (folder: string): string => join(folder, "reserve");

/** On a small disk, the margin and the reserve each take a tenth at most. */
const atMostATenth = (folder: string, bytes: number): number =>
  Math.min(bytes, Math.floor(diskSpace(folder).total / 10));

/**
 * The size that the reserve file should have. It also covers the write-ahead log, which is later copied into the
 * database.
 */
const reserveFor = (folder: string, logBytes: number): number =>
  atMostATenth(folder, Math.min(LARGEST_RESERVE_BYTES, WORKING_BYTES + logBytes));

/** The longest write-ahead log that the reserve can safely cover. */
export const longestLog = (folder: string): number => atMostATenth(folder, LARGEST_RESERVE_BYTES) / 2;

/** Deletes the reserve file if the disk is almost full. */
export function releaseReserve(folder: string): void {
  if (diskSpace(folder).free < reserveFor(folder, 0) / 2) rmSync(reserveFile(folder), { force: true });
}

/** Grows or shrinks the reserve file to its proper size, as far as there is space. */
export function keepReserve(folder: string, logBytes: number): void {
  const [file, wanted] = [reserveFile(folder), reserveFor(folder, logBytes)];
  const missing = wanted - fileSize(file);
  if (missing < 0) truncateSync(file, wanted);
  if (missing <= 0) return;
  try {
    // Zeros would take no space on a disk that compresses.
    appendFileSync(file, randomBytes(Math.min(missing, diskSpace(folder).free)), { mode: 0o600 });
  } catch {
    // The disk filled up. The part that was written still serves as a reserve.
  }
}

/** The bytes that crawls may still fill. The reserve is released or filled first, as the free space requires. */
export function roomForCrawls(folder: string, logBytes: number): number {
  releaseReserve(folder);
  const missing = reserveFor(folder, logBytes) - fileSize(reserveFile(folder));
  const room = diskSpace(folder).free - atMostATenth(folder, MARGIN_BYTES) - missing - logBytes;
  if (room > 0) keepReserve(folder, logBytes);
  return Math.max(0, room);
}

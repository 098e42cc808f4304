// Two things keep a data folder usable on a full disk. Crawls leave a margin free. And in case another program takes
// that, a file holds some space in reserve, and is removed when the space is needed.
import { randomBytes } from "node:crypto";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { diskSpace, fileSize } from "./folder";

const MARGIN_BYTES = 64 * 2 ** 20;
const RESERVE_BYTES = 4 * 2 ** 20;

const reserveFile = (folder: string): string => join(folder, "reserve");

function measure(folder: string): { free: number; margin: number; reserve: number } {
  const { total, free } = diskSpace(folder);
  // On a small disk, each is a tenth of it.
  const tenth = Math.floor(total / 10);
  return { free, margin: Math.min(MARGIN_BYTES, tenth), reserve: Math.min(RESERVE_BYTES, tenth) };
}

/** Gives up the reserve if the disk is all but full. */
export function releaseReserve(folder: string): void {
  const { free, reserve } = measure(folder);
  if (free < reserve / 2) rmSync(reserveFile(folder), { force: true });
}

/** Fills the reserve, as far as there is space. */
export function fillReserve(folder: string): void {
  const { free, reserve } = measure(folder);
  const bytes = Math.min(free, reserve - fileSize(reserveFile(folder)));
  try {
    // Zeros would take no space on a disk that compresses.
    if (bytes > 0) appendFileSync(reserveFile(folder), randomBytes(bytes), { mode: 0o600 });
  } catch {
    // Whatever was written is in reserve.
  }
}

/** The bytes that crawls may still fill. The reserve is released or filled first, as the free space requires. */
export function roomForCrawls(folder: string): number {
  releaseReserve(folder);
  const { free, margin, reserve } = measure(folder);
  const room = free - margin - Math.max(0, reserve - fileSize(reserveFile(folder)));
  if (room > 0) fillReserve(folder);
  return room;
}

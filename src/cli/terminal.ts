import { Problem } from "../model/problem";
import { causeOf } from "./exit";

// Control characters, and the overrides that reorder a line.
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const SPACE = /[\t\n\r]/;

/** Makes any text safe on one line of a terminal. */
export const oneLine = (text: string): string => text.replace(UNSAFE, (found) => (SPACE.test(found) ? " " : "\ufffd"));

/** The same for a document, which keeps its lines, its tabs and its writing directions. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (found) => (found === "\r" ? "" : SPACE.test(found) ? found : "\ufffd"));

const joined = (lines: string[]): string => lines.map((line) => `${oneLine(line)}\n`).join("");

export const isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
let isQuiet = false;
let hasTicker = false;

export function setQuiet(quiet: boolean): void {
  isQuiet = quiet;
}

/** Writes lines to stderr, even with --quiet. */
export function say(...lines: string[]): void {
  process.stderr.write((hasTicker ? "\r\x1b[K" : "") + joined(lines));
  hasTicker = false;
}

/** Lines on stderr that --quiet leaves out. */
export function note(...lines: string[]): void {
  if (!isQuiet) say(...lines);
}

/** A line that the next one replaces, where the terminal can do that. */
export function tick(line: string): void {
  if (isQuiet || !isLive) {
    note(line);
    return;
  }
  // Wrapping is off while it is written, so that the terminal cuts it whatever the width of its characters.
  process.stderr.write(`\r\x1b[K\x1b[?7l${oneLine(line)}\x1b[?7h`);
  hasTicker = true;
}

/** Resolves to false if stdout has been closed, as by `head`. */
export function writeOut(chunk: string | Uint8Array): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(chunk, (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED") resolve(!error);
      else reject(new Problem("unavailable", `Cannot write to stdout: ${causeOf(error)}.`));
    });
  });
}

/** A command's result, on stdout. */
export async function print(...lines: string[]): Promise<void> {
  await writeOut(joined(lines));
}

/** JSON that is safe to print. `JSON.stringify` escapes only some of the control characters that a terminal obeys. */
export function safeJson(value: unknown): string {
  const escaped = (found: string): string =>
    found === "\n" ? found : `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(UNSAFE, escaped)}\n`;
}

export async function printJson(value: unknown): Promise<void> {
  await writeOut(safeJson(value));
}

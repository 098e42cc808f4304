// The timings: a row a feature, and a column an interface.
import { setTimeout as sleep } from "node:timers/promises";

/** What a read returns when it hung up after its first bytes. */
export const CANCELLED = Symbol("cancelled");
/** Lets the server notice that, before the next read is timed. */
const SETTLE_MS = 200;
/** An end that comes sooner after the first answer gets no figure of its own. */
const NOTABLE_MS = 50;

const columns = [];
const rows = new Map();
const failures = [];

export function fail(what, error) {
  const line = `FAILED: ${what}: ${error.message.replace(/\s+/g, " ").slice(0, 300)}`;
  console.error(line);
  failures.push(line);
  process.exitCode = 1;
}

const figure = (ms) => Math.round(ms).toLocaleString("en");

async function cellOf(read) {
  const started = performance.now();
  let first;
  const outcome = await read(() => {
    first ??= performance.now() - started;
  });
  const whole = performance.now() - started;
  if (outcome === CANCELLED) return sleep(SETTLE_MS, `${figure(first)}…`);
  return whole - (first ?? whole) < NOTABLE_MS ? figure(whole) : `${figure(first)}; ${figure(whole)}`;
}

/** Gives `time(feature, read)` for an interface. A read calls its argument at its first answer, and throws if it fails. */
export function timerFor(column) {
  columns.push(column);
  return async (feature, read) => {
    const cell = await cellOf(read).catch((error) => {
      fail(`${column}, ${feature}`, error);
      return "**FAILED**";
    });
    rows.set(feature, { ...rows.get(feature), [column]: cell });
  };
}

export function printTable() {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const lines = [
    "",
    "Milliseconds. Two figures are the first answer and the whole job; … is an export that was cancelled once it had begun.",
    "",
    line(["Feature", ...columns]),
    `|---|${"--:|".repeat(columns.length)}`,
    ...[...rows].map(([feature, cells]) => line([feature, ...columns.map((column) => cells[column] ?? "")])),
  ];
  console.log([...lines, ...(failures.length ? ["", ...failures] : [])].join("\n"));
}

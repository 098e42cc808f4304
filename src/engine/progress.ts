import type { Phase, Progress } from "../model/api";
import type { Checkpoint, Stage } from "./checkpoint";

/** Each stage's phase, and the percentages that it runs between. */
const SPANS: Record<Stage, [Phase, number, number]> = {
  start: ["site-checks", 0, 1],
  links: ["crawl", 1, 88],
  sitemaps: ["crawl", 1, 88],
  rest: ["crawl", 1, 88],
  checks: ["site-checks", 88, 90],
  rank: ["aggregation", 90, 93],
  "first-audit": ["aggregation", 93, 94],
  pagespeed: ["pagespeed", 94, 97],
  audit: ["aggregation", 97, 99],
};

export const firstProgress = (maxPages: number): Progress => ({
  phase: "site-checks",
  percent: 0,
  crawled: 0,
  queued: 0,
  discovered: 0,
  errors: 0,
  maxPages,
  current: null,
  pagesPerSecond: 0,
  secondsLeft: null,
});

export function progressOf(
  before: Progress,
  checkpoint: Checkpoint,
  now: { discovered: number; queued: number; current: string | null; done: number },
): Progress {
  const [phase, from, to] = SPANS[checkpoint.stage];
  const left = Math.max(0, Math.min(before.maxPages - checkpoint.counted, now.queued));
  const done = phase === "crawl" ? checkpoint.counted / (checkpoint.counted + left + 1) : now.done;
  const pace = checkpoint.activeMs > 0 ? (checkpoint.counted / checkpoint.activeMs) * 1000 : 0;
  return {
    phase,
    percent: Math.max(before.percent, Math.floor(from + (to - from) * done)),
    crawled: checkpoint.counted,
    queued: now.queued,
    discovered: now.discovered,
    errors: checkpoint.errors,
    maxPages: before.maxPages,
    current: now.current,
    pagesPerSecond: Math.round(pace * 10) / 10,
    secondsLeft: phase === "crawl" && pace > 0 ? Math.ceil(left / pace) : null,
  };
}

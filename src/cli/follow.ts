import { setTimeout as sleep } from "node:timers/promises";
import type { CrawlStatus, Phase, Progress } from "../model/api";
import { FIRST_WAIT_MS } from "../model/limits";
import { counted, duration, grouped } from "../model/wording";
import { crawlPath, Disconnected } from "./client";
import type { Session } from "./session";
import { isLive, note, tick } from "./terminal";

const PHASES: Record<Phase, string> = {
  "site-checks": "Checking the site",
  crawl: "Crawling",
  pagespeed: "Measuring with PageSpeed",
  aggregation: "Ranking and auditing",
  done: "Done",
};
/** Long enough for a server to restart. */
const RECONNECTS = 30;

export const isActive = ({ state }: CrawlStatus): boolean => state === "queued" || state === "running";

export function progressLine({ phase, percent, crawled, queued, maxPages, errors, ...pace }: Progress): string {
  const isCrawling = phase === "crawl";
  // The queue may hold more than the limit will let through.
  const toGo = Math.max(0, Math.min(queued, maxPages - crawled));
  const parts = [
    `${PHASES[phase]} ${Math.floor(percent)}%: ${grouped(crawled)} fetched`,
    isCrawling && `${grouped(toGo)} to go${toGo < queued ? " before the limit" : ""}`,
    errors && counted(errors, "error"),
    isCrawling && pace.pagesPerSecond && `${pace.pagesPerSecond.toFixed(1)}/s`,
    isCrawling && pace.secondsLeft && `about ${duration(pace.secondsLeft * 1000)} left`,
    isCrawling && isLive && pace.current,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Shows a crawl's progress until it stops, or until `signal` says that nobody is waiting. */
export async function follow({ client, own }: Session, id: string, signal?: AbortSignal): Promise<CrawlStatus> {
  const longWait = isLive ? (own ? 250 : 1000) : 5000;
  for (let [wait, failures] = [FIRST_WAIT_MS, 0]; ; wait = longWait) {
    try {
      const asked = performance.now();
      const status = await client.get<CrawlStatus>(crawlPath(id), { wait });
      // A cancelled crawl still ranks what it has, and meanwhile the answer is held back.
      const isWindingUp = status.state === "cancelled" && !status.summary && performance.now() - asked > wait / 2;
      if (!(isActive(status) || isWindingUp) || signal?.aborted) return status;
      tick(progressLine(status.progress));
      failures = 0;
      // A server that cannot reach the crawl answers at once, and would otherwise be asked without a pause.
      await sleep(Math.max(0, wait / 2 - (performance.now() - asked)));
    } catch (error) {
      if (own || signal?.aborted || !(error instanceof Disconnected) || ++failures > RECONNECTS) throw error;
      if (failures === 1) note(`${error.message} Trying again.`);
      await sleep(1000);
    }
  }
}

import { poll } from "../client/poll";
import { Disconnected } from "../client/transport";
import type { CrawlStatus, Phase, Progress } from "../model/api";
import { isActive } from "../model/api";
import { FIRST_WAIT_MS } from "../model/limits";
import { counted, duration, grouped } from "../model/wording";
import type { Session } from "./session";
import { isLive, note, tick } from "./terminal";

const PHASES: Record<Phase, string> = {
  "site-checks": "Checking the site",
  crawl: "Crawling",
  pagespeed: "Measuring with PageSpeed",
  aggregation: "Ranking and auditing",
  done: "Done",
};

/** How often to ask again, a second apart. A server may restart in that time, but a command's own workerd does not. */
export const reconnectsOf = ({ own }: Session): number => (own ? 0 : 30);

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

/** Shows a crawl's progress until it stops. It throws when `signal` aborts. */
export function follow(session: Session, id: string, signal?: AbortSignal): Promise<CrawlStatus> {
  const { client, own } = session;
  const longWait = isLive ? (own ? 250 : 1000) : 5000;
  /** The time until half of the last request's wait has passed. */
  let untilHalfway = (): number => 0;
  function ask(isFirst: boolean): Promise<CrawlStatus> {
    const wait = isFirst ? FIRST_WAIT_MS : longWait;
    const halfway = performance.now() + wait / 2;
    untilHalfway = () => Math.max(0, halfway - performance.now());
    return client.call("GET /api/crawls/:id", { id, query: { wait } });
  }
  return poll(ask, {
    signal,
    again(status) {
      // A cancelled crawl still ranks what it has. The server holds back its answer meanwhile, which is how we know.
      const isWindingUp = status.state === "cancelled" && !status.summary && untilHalfway() === 0;
      if (!isActive(status) && !isWindingUp) return false;
      tick(progressLine(status.progress));
      // A server that cannot reach the crawl answers at once, and would otherwise be asked without a pause.
      return untilHalfway();
    },
    retry(error, failures) {
      if (!(error instanceof Disconnected) || failures > reconnectsOf(session)) return false;
      if (failures === 1) note(`${error.message} Trying again.`);
      return 1000;
    },
  });
}

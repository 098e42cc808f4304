import type { JSX } from "preact";
import type { Phase } from "../../../model/api";
import { duration } from "../../../model/wording";
import { withLabels } from "../../core/labels";
import { useApi } from "../../core/load";
import { isPageRow, statusTone } from "../../core/url-states";
import { shortUrl } from "../../core/wording";
import { Stats } from "../../parts/charts";
import { Card } from "../../parts/layout";
import { crawlHref, UrlLink } from "../../parts/links";
import { Badge } from "../../parts/marks";
import { Note, Notices } from "../../parts/note";
import { Sentence } from "../../parts/sentence";
import { Empty } from "../../parts/states";
import { startNotices } from "../start/begin";
import { isAtWork } from "../start/crawl-list";
import type { CrawlProps } from "./props";

const PHASES: Record<Exclude<Phase, "done">, string> = {
  "site-checks": "Checking the site",
  crawl: "Crawling",
  pagespeed: "Measuring speed",
  aggregation: "Ranking and auditing",
};

function Arrivals({ crawl }: CrawlProps): JSX.Element {
  const input = { id: crawl.id, query: { order: "desc", limit: 10 } } as const;
  const { data } = useApi("GET /api/crawls/:id/pages", crawl.progress.crawled ? input : null, {
    again: () => (isAtWork(crawl) ? 1000 : 5000),
  });
  return (
    <Card isFlush title="Latest pages" aside={<a href={crawlHref(crawl.id, "tables")}>All so far</a>}>
      <ul class="rows arrivals">
        {data?.pages.filter(isPageRow).map(({ url, status, title, responseMs }) => (
          <li key={url} class="row">
            <Badge tone={statusTone(status)}>{status}</Badge>
            <span class="clip">
              <UrlLink crawl={crawl} url={url} />
            </span>
            <span class="clip soft wide-only">{title}</span>
            <small>{Math.round(responseMs)} ms</small>
          </li>
        ))}
        {!data?.pages.length && <li class="row soft">No page has arrived yet.</li>}
      </ul>
    </Card>
  );
}

/** A crawl that has no results yet. `waiting` names the view that will take its place. */
export function Live({ crawl, waiting }: CrawlProps & { waiting: string }): JSX.Element {
  const { state, reason, progress } = crawl;
  if (state === "failed" || (state === "cancelled" && !isAtWork(crawl))) {
    return (
      <Empty icon="alert" title={state === "failed" ? "The crawl failed" : "The crawl was cancelled"}>
        <p>
          <Sentence text={reason?.message ?? "It had no results yet."} />
        </p>
        <a class="button primary" href={`/?from=${crawl.id}`}>
          Change the options and try again
        </a>
      </Empty>
    );
  }
  const isPaused = state === "paused";
  const phases = Object.entries(PHASES).filter(([phase]) => phase !== "pagespeed" || progress.phase === phase);
  const at = progress.phase === "done" ? phases.length : phases.findIndex(([phase]) => phase === progress.phase);
  const percent = Math.floor(progress.percent);
  return (
    <div class="stack">
      {waiting && <Note>The {waiting} view opens here when the crawl is done.</Note>}
      {isPaused && reason && reason.code !== "paused" && <Note tone="medium">{withLabels(reason.message)}</Note>}
      <Notices sentences={startNotices.get(crawl.id) ?? []} />
      <section class={`card live ${isPaused ? "tone-medium" : "tone-accent"}`}>
        <header>
          <h2 aria-live="polite">{isPaused ? "Paused" : (phases[at]?.[1] ?? "Finishing")}</h2>
          <b>{percent}%</b>
        </header>
        <progress max={100} value={percent} aria-label="Progress" />
        <ol class="phases">
          {phases.map(([phase, name], place) => (
            <li key={phase} class={place < at ? "done" : ""} aria-current={place === at ? "step" : undefined}>
              {name}
            </li>
          ))}
        </ol>
        <Stats
          of={[
            ["Crawled", progress.crawled],
            ["Left, at least", Math.max(0, Math.min(progress.queued, progress.maxPages - progress.crawled))],
            ["Errors", progress.errors],
            ["Page limit", progress.maxPages],
            ["Pages a second", isPaused ? null : progress.pagesPerSecond.toFixed(1)],
            ["Time left", isPaused || progress.secondsLeft === null ? null : duration(progress.secondsLeft * 1000)],
          ]}
        />
        <small class="clip">
          {!isPaused && progress.current ? `Now at ${shortUrl(progress.current, crawl.url)}` : "\u00a0"}
        </small>
      </section>
      <Arrivals crawl={crawl} />
    </div>
  );
}

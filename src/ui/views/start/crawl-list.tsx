import type { JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import type { CrawlStatus } from "../../../model/api";
import { isActive } from "../../../model/api";
import { COMPLETENESS_LABELS } from "../../../model/completeness";
import { counted } from "../../../model/wording";
import { api, isProblem } from "../../core/api";
import { withLabels } from "../../core/labels";
import { type Loaded, useLoad } from "../../core/load";
import { anonymousCrawls, forgetCrawl, token } from "../../core/storage";
import { siteName } from "../../core/wording";
import { Icon } from "../../parts/icon";
import { crawlHref, siteOf } from "../../parts/links";
import { Badge, Ring, StateBadge, When } from "../../parts/marks";
import type { OwnCrawl } from "../run/props";

/** Whether the crawl is active, or is cancelled but still ranking and auditing what it has. */
export const isAtWork = ({ state, progress }: CrawlStatus): boolean =>
  isActive({ state }) || (state === "cancelled" && progress.phase !== "done");

async function remembered(ids: string[], signal: AbortSignal): Promise<{ crawls: OwnCrawl[] }> {
  const asked = ids.map((id) =>
    api.call("GET /api/crawls/:id", { id, signal }).catch((error: unknown) => {
      if (!isProblem(error, "not-found")) throw error;
      forgetCrawl(id);
      return null;
    }),
  );
  return { crawls: (await Promise.all(asked)).filter((crawl) => crawl !== null) };
}

/** The API gives at most this many crawls a request. */
const MOST_A_REQUEST = 1000;

async function stored(limit: number, offset: number, signal: AbortSignal): Promise<{ crawls: OwnCrawl[] }> {
  const query = { limit: Math.min(limit, MOST_A_REQUEST), offset };
  const { crawls } = await api.call("GET /api/crawls", { query, signal });
  if (crawls.length < MOST_A_REQUEST) return { crawls };
  return { crawls: [...crawls, ...(await stored(limit - crawls.length, offset + crawls.length, signal)).crawls] };
}

/** The user's crawls, or without a token those that this browser started. */
export function useCrawls(limit: number, offset = 0): Loaded<{ crawls: OwnCrawl[] }> {
  const load = (signal: AbortSignal): Promise<{ crawls: OwnCrawl[] }> =>
    token.value
      ? stored(limit, offset, signal)
      : remembered(anonymousCrawls.value.slice(offset, offset + limit), signal);
  return useLoad(`crawls ${limit} ${offset}`, load, {
    again: ({ crawls }) => crawls.some(isAtWork) && 3000,
  });
}

/** A crawl's state, or for one that has ended, whether it lacks pages. A whole result has no badge. */
export function CrawlBadge({ crawl: { state, summary } }: { crawl: CrawlStatus }): JSX.Element | null {
  if (state !== "complete") return <StateBadge of={state} />;
  const result = summary?.completeness.state ?? "whole";
  if (result === "whole") return null;
  return <Badge tone={result === "broken" ? "high" : "medium"}>{capitalised(COMPLETENESS_LABELS[result])}</Badge>;
}

const outcomeOf = ({ state, reason, summary, progress }: CrawlStatus): string =>
  state === "failed" && reason
    ? withLabels(reason.message)
    : counted(summary?.fetchedPages ?? progress.crawled, "page");

export function CrawlRows({ crawls }: { crawls: CrawlStatus[] }): JSX.Element {
  return (
    <ul class="rows">
      {crawls.map((crawl) => (
        <li key={crawl.id}>
          <a class="row" href={crawlHref(crawl.id)}>
            <Ring score={crawl.audit?.scores.overall ?? null} />
            <span class="grow">
              <b class="clip">{siteName(siteOf(crawl))}</b>
              <small class="clip">
                <When time={crawl.createdAt} /> · {outcomeOf(crawl)}
              </small>
            </span>
            <CrawlBadge crawl={crawl} />
            <Icon name="next" />
          </a>
        </li>
      ))}
    </ul>
  );
}

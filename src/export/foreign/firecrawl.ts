import type { CrawlStatus } from "../../model/api";
import { completenessNotice } from "../../model/completeness";
import type { PageDetail } from "../../model/export";
import type { OtherUrl } from "../../tables/other-urls";
import { firecrawlDocument, type Wanted } from "./firecrawl-document";
import { allOthers, allPages, CRAWL_ORDER, faultOf, jsonArray, type Lister, pageBatch } from "./lists";

export interface JobRequest {
  status: CrawlStatus;
  wanted: Wanted;
  skip: number;
  limit: number;
  /** The URL of the job's status. `next` is this URL with a query. */
  address: string;
}

function stateOf({ state, reason, summary }: CrawlStatus): "scraping" | "completed" | "failed" | "cancelled" {
  if (state === "complete") return summary?.completeness.state === "broken" ? "failed" : "completed";
  if (state === "failed" || state === "cancelled") return state;
  // Firecrawl's SDK would never stop polling a crawl that has stalled.
  return state === "paused" && reason?.code !== "paused" ? "failed" : "scraping";
}

/** One page of a job's documents: its pages, and then its HTTP errors. */
export async function* writeJob(
  { status, wanted, skip, limit, address }: JobRequest,
  list: Lister,
): AsyncGenerator<string> {
  const { progress, summary } = status;
  const state = stateOf(status);
  const isRunning = state === "scraping";
  const details: PageDetail[] = ["data"];
  if (wanted.markdown) details.push("content");
  if (wanted.links) details.push("links");
  // Offsets shift while a crawl runs, so until it stops there is only a first page. That keeps polling cheap too.
  const { pages, total } = await pageBatch(list, details, skip, isRunning && skip > 0 ? 0 : limit);
  const room = isRunning || skip + pages.length < total ? 0 : limit - pages.length;
  const errors = await list({ ...CRAWL_ORDER, filter: "errors", offset: Math.max(0, skip - total), limit: room });
  const answered = (errors.pages as OtherUrl[]).filter((other) => other.reason === "error");
  const end = skip + pages.length + errors.pages.length;
  const httpErrors = Object.entries(summary?.failures ?? {}).filter(([cause]) => cause.startsWith("http-"));
  const data = [...pages, ...answered].map((answer) => firecrawlDocument(answer, wanted));
  const completed = Math.max(
    data.length,
    httpErrors.reduce((sum, [, count]) => sum + count, total),
  );
  const partial = summary && completenessNotice(summary.completeness);
  yield JSON.stringify({
    success: true,
    status: state,
    completed,
    total: isRunning ? Math.max(completed, Math.min(progress.maxPages, progress.crawled + progress.queued)) : completed,
    creditsUsed: 0,
    expiresAt: status.expiresAt ?? undefined,
    error: status.reason?.message ?? (state === "failed" ? partial : undefined),
    warning: [partial ?? [], summary?.notices ?? []].flat().join(" ") || undefined,
    next: !isRunning && end < total + errors.total ? `${address}?skip=${end}&limit=${limit}` : undefined,
    data,
  });
}

export async function* writeErrors(list: Lister): AsyncGenerator<string> {
  yield '{"success":true,"errors":';
  yield* jsonArray(allOthers(list, "errors"), (batch) =>
    batch.map((other) => ({ id: other.url, url: other.url, code: other.cause ?? other.reason, error: faultOf(other) })),
  );
  yield ',"robotsBlocked":';
  yield* jsonArray(allOthers(list, "unvisited"), (batch) =>
    batch.filter((other) => other.reason === "robots").map((other) => other.url),
  );
  yield "}";
}

export interface MapRequest {
  limit: number;
  search?: string;
  ignoreQueryParameters: boolean;
  warning?: string;
}

interface MapLink {
  url: string;
  title?: string | null;
  description?: string | null;
}

async function* knownPages(list: Lister): AsyncGenerator<MapLink> {
  for await (const batch of allPages(list, [])) yield* batch;
  for await (const batch of allOthers(list, "unvisited"))
    yield* batch.filter(({ kind, reason }) => kind === "page" && (reason === "max-pages" || reason === "queued"));
}

/** Lists the URLs that a short crawl fetched or found. With a search, those that match the most words come first. */
export async function* writeMap(
  { limit, search, ignoreQueryParameters, warning }: MapRequest,
  list: Lister,
): AsyncGenerator<string> {
  const words = search?.toLowerCase().toWellFormed().match(/\S+/g) ?? [];
  const found = new Map<string, { link: MapLink; score: number }>();
  for await (const page of knownPages(list)) {
    const url = ignoreQueryParameters ? page.url.split("?", 1)[0]! : page.url;
    const text = `${url.slice(url.indexOf("/", 8))} ${page.title ?? ""} ${page.description ?? ""}`.toLowerCase();
    const score = words.filter((word) => text.includes(word) || text.includes(encodeURI(word).toLowerCase())).length;
    if (found.has(url) || (words.length > 0 && score === 0)) continue;
    found.set(url, {
      link: { url, title: page.title ?? undefined, description: page.description ?? undefined },
      score,
    });
    if (words.length === 0 && found.size >= limit) break;
  }
  const best = [...found.values()].sort((a, b) => b.score - a.score).slice(0, limit);
  yield JSON.stringify({ success: true, warning, links: best.map(({ link }) => link) });
}

// A Firecrawl job's status, documents and errors. Every URL of a job is among its documents or its errors.
import type { CrawlStatus } from "../../model/api";
import { completenessNotice } from "../../model/completeness";
import type { PageDetail } from "../../model/export";
import type { FirecrawlDocument, FirecrawlJob } from "../../model/schemas/firecrawl";
import { STATE_WORDING } from "../../model/url-wording";
import { isFailure, isPage, NO_URL, type UrlState } from "../../model/urls";
import { type FinishedCrawl, knownIds } from "../../tables/crawl";
import { select } from "../../tables/ids";
import { rowsOf } from "../../tables/list";
import { type OtherUrl, otherUrl } from "../../tables/other-urls";
import type { BatchList } from "./firecrawl-batch";
import { firecrawlDocument, type Wanted } from "./firecrawl-document";
import { TLS_NOTE, withTlsNote } from "./firecrawl-tls";
import { BATCH_PAGES, faultOf, fittingOneBatch, jsonArray } from "./lists";

export interface JobRequest {
  formats: string[];
  skip: number;
  limit: number;
  /** The URL of the job's status. `next` is this URL with a query. */
  address: string;
}

export interface Job {
  crawl: FinishedCrawl;
  status: CrawlStatus;
  /** The ids of the pages, in the order that they were stored. A page keeps its place while the job runs. */
  pages: number[];
  /** The URLs of a batch. A crawl has none. */
  listed: BatchList;
}

/** What a job's documents are besides its pages, and which of a batch's URLs each one answers. */
export interface Layout {
  /** By id, the position of the first listed URL that leads there. */
  sources: Int32Array;
  /** Once the job has stopped, the ids of the URLs that answered with an HTTP error. */
  httpErrors: number[];
  /** Once the job has stopped, the positions of the listed URLs that led to the same page as an earlier one. */
  repeats: number[];
}

/** One document: the page or HTTP error with this id, which was asked for as `sourceURL`. */
interface Entry {
  id: number;
  sourceURL?: string;
  /** An earlier document is of the same page. */
  isRepeat?: boolean;
}

/** The URLs that Sitewalk left out on its own, and not because of an option of the caller's. */
const LEFT_OUT = new Set<UrlState>(["file", "trap", "sampled-out", "action", "private", "host-down", "max-redirects"]);
const UNLISTED = -1;
const BATCH_ERRORS = 5000;

function stateOf({ state, reason, summary }: CrawlStatus): FirecrawlJob["status"] {
  if (state === "complete") return summary?.completeness.state === "broken" ? "failed" : "completed";
  if (state === "failed" || state === "cancelled") return state;
  // Firecrawl's SDK would never stop polling a crawl that has stalled.
  return state === "paused" && reason?.code !== "paused" ? "failed" : "scraping";
}

/** It takes a pass over the job's URLs, so it is worked out once for all the polls of one revision. */
export function layoutOf({ crawl, status, listed }: Omit<Job, "pages">): Layout {
  const { urls } = crawl;
  const sources = new Int32Array(listed.length > 0 ? urls.size : 0).fill(UNLISTED);
  const repeats: number[] = [];
  for (let position = 0; position < listed.length; position++) {
    const id = listed.end(position, urls);
    if (id === NO_URL) continue;
    if (sources[id] === UNLISTED) sources[id] = position;
    else if (isPage(urls.state(id))) repeats.push(position);
  }
  if (stateOf(status) === "scraping") return { sources, httpErrors: [], repeats: [] };
  return { sources, httpErrors: knownIds(crawl, (id) => urls.state(id) === "error"), repeats };
}

/** The pages come first, then the HTTP errors, and then the repeats. */
function entryAt({ crawl: { urls }, pages, listed }: Job, { sources, httpErrors, repeats }: Layout, at: number): Entry {
  const id = pages[at] ?? httpErrors[at - pages.length];
  if (id === undefined) {
    const position = repeats[at - pages.length - httpErrors.length]!;
    return { id: listed.end(position, urls), sourceURL: listed.url(position, urls), isRepeat: true };
  }
  const position = sources[id] ?? UNLISTED;
  return { id, sourceURL: position === UNLISTED ? undefined : listed.url(position, urls) };
}

async function documentsOf(crawl: FinishedCrawl, entries: Entry[], wanted: Wanted): Promise<FirecrawlDocument[]> {
  const details: PageDetail[] = ["data"];
  if (wanted.markdown) details.push("content");
  if (wanted.links) details.push("links");
  const ids = entries.map(({ id }) => id);
  const rows = await rowsOf(crawl, ids.slice(0, fittingOneBatch(await rowsOf(crawl, ids))), details);
  return rows.map((row, at) => firecrawlDocument(row, wanted, entries[at]));
}

export async function jobBatch(
  job: Job,
  layout: Layout,
  wanted: Wanted,
  { skip, limit, address }: JobRequest,
): Promise<FirecrawlJob> {
  const { progress, summary, reason, expiresAt } = job.status;
  const status = stateOf(job.status);
  const completed = job.pages.length + layout.httpErrors.length + layout.repeats.length;
  const length = Math.min(completed - skip, limit, BATCH_PAGES);
  const entries = Array.from({ length }, (_, at) => entryAt(job, layout, skip + at));
  const data = await documentsOf(job.crawl, entries, wanted);
  const end = skip + data.length;
  const expected = Math.min(progress.maxPages, progress.crawled + progress.queued);
  const partial = (summary && completenessNotice(summary.completeness)) || undefined;
  return {
    status,
    completed,
    total: status === "scraping" ? Math.max(completed, expected) : completed,
    creditsUsed: 0,
    expiresAt: expiresAt ?? undefined,
    error: reason ? withTlsNote(reason.message) : status === "failed" ? partial : undefined,
    warning: [partial ?? [], summary?.notices ?? []].flat().join(" ") || undefined,
    next: end < completed ? `${address}?skip=${end}&limit=${limit}` : undefined,
    data,
  };
}

function explained(other: OtherUrl): string {
  const { reason, cause, contentType, note } = other;
  if (cause === "tls") return `${faultOf(other)}. ${TLS_NOTE}`;
  if (reason === "file") return `It is a file that is not read${contentType ? `: ${contentType}` : ""}.`;
  if (reason === "redirect" || reason === "alias") return "Its redirects lead to no page.";
  const { because } = STATE_WORDING[reason];
  return because ? [`It was not fetched, because ${because}.`, note].filter(Boolean).join(" ") : faultOf(other);
}

/** The URLs that gave no page. One that is still queued may yet give one, unless the job has stopped. */
function faultsOf({ crawl, status, listed }: Job): { id: number; url: string }[] {
  const { urls } = crawl;
  if (listed.length === 0) {
    const isFault = (id: number): boolean =>
      isFailure(urls.state(id)) || (urls.internal(id) && LEFT_OUT.has(urls.state(id)));
    return knownIds(crawl, isFault).map((id) => ({ id, url: urls.url(id) }));
  }
  const isOpen = (id: number): boolean =>
    stateOf(status) === "scraping" && (id === NO_URL || urls.state(id) === "queued");
  const isFault = (id: number): boolean => !isOpen(id) && (id === NO_URL || !isPage(urls.state(id)));
  return select(listed.length, (position) => isFault(listed.end(position, urls))).map((position) => ({
    id: listed.end(position, urls),
    url: listed.url(position, urls),
  }));
}

export async function* writeErrors(job: Job): AsyncGenerator<string> {
  const { crawl, status } = job;
  function errorOf({ id, url }: { id: number; url: string }): object {
    if (id === NO_URL)
      return { id: url, url, code: "not-fetched", error: status.reason?.message ?? "The job ended before this URL." };
    const other = otherUrl(crawl, id);
    return { id: url, url, code: other.cause ?? other.reason, error: explained(other) };
  }
  async function* inBatches<T>(items: T[]): AsyncGenerator<T[]> {
    for (let at = 0; at < items.length; at += BATCH_ERRORS) yield items.slice(at, at + BATCH_ERRORS);
  }
  yield '{"success":true,"errors":';
  yield* jsonArray(inBatches(faultsOf(job)), (faults) => faults.map(errorOf));
  yield ',"robotsBlocked":';
  const blocked = knownIds(crawl, (id) => crawl.urls.state(id) === "robots");
  yield* jsonArray(inBatches(blocked), (ids) => ids.map((id) => crawl.urls.url(id)));
  yield "}";
}

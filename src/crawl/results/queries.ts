import { compareCrawls } from "../../audit/compare";
import type { OpenCrawl } from "../../engine/results/assemble";
import { reportPage } from "../../export/stored/list";
import { type Selection, storedSource } from "../../export/stored/source";
import { explainUrl } from "../../export/stored/why";
import { briefRead, briefReads } from "../../memory/shares";
import { isActive, type Why } from "../../model/api";
import type { AuditReport } from "../../model/audit";
import type { Comparison } from "../../model/compare";
import { type JsonText, toJson } from "../../model/json";
import { Problem } from "../../model/problem";
import { type ChunkStore, type Job, runJob } from "../../model/stored";
import { NO_URL } from "../../model/urls";
import { type Arrival, arrivalsFrom, unrecordedArrival } from "../../store/arrivals";
import { Chunks } from "../../store/chunks";
import type { CrawlRow } from "../../store/crawls";
import { unpack } from "../../store/packing";
import type { ListQuery } from "../../tables/list";
import { listPages, sorterOf } from "../../tables/list";
import type { PageList, PageReport } from "../../tables/schemas";
import type { ExportSource } from "../../tables/source";
import type { TextSort } from "../../tables/table";
import { textOrder } from "../../tables/text-order";
import { robotsFor } from "../../web/robots";
import { originOf, resolvePageUrl, typedUrl } from "../../web/url";
import { hasOutsideData, rankedReport, withAttachments } from "../attachments/joined";
import type { EngineEnv } from "../env";
import type { Lifecycle } from "../lifecycle";
import { statusOf } from "../status";
import { comparable } from "./comparing";
import { openCrawl } from "./stored";

const CANCEL_WAIT_MS = 120_000;
const BRIEF_MS = 10_000;

const orders = new WeakMap<OpenCrawl, Partial<Record<TextSort, Uint32Array>>>();

async function placesOf(crawl: OpenCrawl, sort: TextSort): Promise<Uint32Array> {
  const known = orders.get(crawl) ?? {};
  orders.set(crawl, known);
  const stored = known[sort] ? null : await crawl.reader.load<string>(`by-${sort}`);
  if (stored) known[sort] = new Uint32Array(unpack(stored));
  known[sort] ??= await runJob(textOrder(crawl, sort));
  return known[sort];
}

export const readOnlyPieces = (reader: OpenCrawl["reader"]): ChunkStore => ({
  get: (name, index) => reader.loadPiece(name, index),
  put: () => Promise.reject(new Error("A finished crawl is not written to.")),
});

/** A URL or a path, as a person gives it. */
export const urlIn = (crawl: OpenCrawl, typed: string): string => {
  const start = crawl.summary.startUrl;
  if (typed.startsWith("/")) return resolvePageUrl(typed, start) ?? typedUrl(typed).href;
  const url = typedUrl(typed);
  if (!/^\s*https?:/i.test(typed) && url.host === new URL(start).host) url.protocol = new URL(start).protocol;
  return resolvePageUrl(url.href)!;
};

/** What can be asked of a stored crawl. */
export class Queries {
  private opening: { revision: number; crawl: Promise<OpenCrawl> } | null = null;

  constructor(
    private readonly env: EngineEnv,
    private readonly life: Lifecycle,
  ) {}

  open(row: CrawlRow): Promise<OpenCrawl> {
    if (!row.summary && this.life.engine) return openCrawl(this.env.DB, row, this.life.engine.urls);
    // Calls that arrive together share one load.
    if (this.opening?.revision !== row.revision) {
      const crawl = openCrawl(this.env.DB, row).finally(() => {
        this.opening = null;
      });
      this.opening = { revision: row.revision, crawl };
    }
    return this.opening.crawl.then((crawl) => withAttachments(this.env.DB, row, crawl));
  }

  /** Waits until the isolate has room for the crawl, and holds that while it reads. */
  async briefly<T>(row: CrawlRow, read: (crawl: OpenCrawl) => Promise<T> | T): Promise<T> {
    const reservation = await briefReads.take(briefRead(row), BRIEF_MS, (ms) => scheduler.wait(ms));
    try {
      return await read(await this.open(row));
    } finally {
      reservation.release();
    }
  }

  /** The row of a crawl that has results. A cancelled one is waited for while it finalises. */
  async finishedRow(): Promise<CrawlRow> {
    let row = await this.life.row();
    if (!row.summary && row.cancelled) row = await this.life.waitUntilStopped(CANCEL_WAIT_MS);
    if (row.summary) return row;
    const { state, reason } = statusOf(row, this.env);
    if (state === "failed")
      throw new Problem("conflict", `Crawl ${row.id} failed, so it has no results: ${reason?.message}`);
    if (state === "cancelled")
      throw new Problem("conflict", `Crawl ${row.id} was cancelled before it had any results.`);
    const advice = state === "paused" ? "resume it" : "wait for it";
    throw new Problem("conflict", `Crawl ${row.id} is still ${state}; ${advice}, or cancel it to keep what it has.`);
  }

  async finished(): Promise<OpenCrawl> {
    return this.open(await this.finishedRow());
  }

  async source(selection: Selection): Promise<ExportSource> {
    const crawl = await this.finished();
    const { sort, order = "asc" } = selection;
    const sorted = sort ? await sorterOf(crawl, { sort, order }, (by) => placesOf(crawl, by)) : undefined;
    return storedSource({ ...crawl, report: await rankedReport(crawl) }, selection, sorted);
  }

  /** The crawl's row. A running crawl first stores the pages that it has, because lists show only stored pages. */
  async storedRow(): Promise<CrawlRow> {
    const row = await this.life.row();
    if (!row.summary) await this.life.engine?.flush();
    return row;
  }

  /**
   * The order in which the pages were stored, from the arrival with this index on. To read those pages, open the crawl
   * from a row that is read afterwards, since the URL table must be at least as new as the arrivals.
   */
  async *arrivals(row: CrawlRow, from: number): AsyncGenerator<Arrival> {
    const chunks = new Chunks(this.env.DB, row.no);
    let isRecorded = from > 0;
    for await (const arrival of arrivalsFrom(chunks, from)) {
      isRecorded = true;
      yield arrival;
    }
    // A crawl that is still fetching records the order of its earlier pages with its next commit.
    if (isRecorded || (!row.summary && isActive(statusOf(row, this.env)))) return;
    const unrecorded = await this.briefly(row, ({ urls }) => unrecordedArrival(chunks, urls));
    if (unrecorded) yield unrecorded;
  }

  async pages(query: ListQuery): Promise<PageList> {
    const row = await this.storedRow();
    const sorted: ListQuery = row.summary ? query : { ...query, sort: "crawl" };
    return this.briefly(row, (crawl) => listPages(crawl, sorted, (sort) => placesOf(crawl, sort)));
  }

  /** Without a URL, the start page. */
  async page(typed: string | null): Promise<PageReport> {
    return this.briefly(await this.life.row(), (crawl) => {
      const id = typed === null ? crawl.startId : crawl.urls.find(urlIn(crawl, typed));
      if (id === NO_URL || id >= crawl.ranks.depth.length)
        throw new Problem("not-found", `This crawl does not know ${typed}; ask why.`);
      return reportPage(crawl, id, readOnlyPieces(crawl.reader));
    });
  }

  async why(typed: string): Promise<Why> {
    return this.briefly(await this.life.row(), (crawl) => {
      const [url, { robots }] = [urlIn(crawl, typed), crawl.site];
      const isCovered = robots && !crawl.options.ignoreRobots && originOf(robots.url) === originOf(url);
      const verdict = isCovered ? robotsFor(robots, crawl.options.userAgent).verdict(url) : null;
      return explainUrl(
        crawl,
        url,
        verdict && !verdict.allowed ? `robots.txt line ${verdict.line}: ${verdict.text}` : null,
      );
    });
  }

  async *compare(before: CrawlRow, after: CrawlRow): Job<JsonText<Comparison>> {
    const earlier = comparable(await openCrawl(this.env.DB, before));
    return toJson(yield* compareCrawls(earlier, comparable(await this.open(after))));
  }

  async findings(): Promise<AuditReport> {
    const row = await this.finishedRow();
    const report = (await hasOutsideData(this.env.DB, row))
      ? await this.briefly(row, rankedReport)
      : await new Chunks(this.env.DB, row.no).json<AuditReport>("audit");
    if (!report) throw new Problem("conflict", `Crawl ${row.id} was not audited.`);
    return report;
  }
}

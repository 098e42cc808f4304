import { BatchList } from "../../export/foreign/firecrawl-batch";
import { wantedOf } from "../../export/foreign/firecrawl-document";
import {
  type Job,
  type JobRequest,
  jobBatch,
  type Layout,
  layoutOf,
  writeErrors,
} from "../../export/foreign/firecrawl-job";
import { type MapRequest, mapOf } from "../../export/foreign/firecrawl-map";
import { takingTurns } from "../../model/turns";
import type { UrlIndex } from "../../model/urls";
import { Chunks } from "../../store/chunks";
import type { CrawlRow } from "../../store/crawls";
import type { EngineEnv } from "../env";
import type { Lifecycle } from "../lifecycle";
import { listedUrls } from "../repeat";
import type { Queries } from "../results/queries";
import { statusOf } from "../status";
import { trackJob } from "./tracking";

const CANCEL_WAIT_MS = 30_000;

/** What earlier polls have worked out, so that a poll costs no more than what is new since the last. */
interface Known {
  crawl: number;
  nextArrival: number;
  /** The pages so far, in the order that they were stored. */
  ids: number[];
  listed?: BatchList;
  layout?: Layout & { key: string };
}

/** Reads a crawl as a Firecrawl job. */
export class JobReader {
  private known: Known = { crawl: -1, nextArrival: 0, ids: [] };
  private readonly oneAtATime = takingTurns();

  constructor(
    private readonly env: EngineEnv,
    private readonly life: Lifecycle,
    private readonly queries: Queries,
  ) {}

  async *status(request: JobRequest): AsyncGenerator<string> {
    const isTracked = request.formats.includes("changeTracking");
    const batch = await this.read(async (job, layout, chunks) => {
      const wanted = wantedOf(request.formats, job.status.options.fields);
      // Which blocks repeat is known only at the end, and a tracked page must read the same whenever it is read.
      const crawl = isTracked ? { ...job.crawl, repeated: null } : job.crawl;
      const batch = await jobBatch({ ...job, crawl }, layout, wanted, request);
      return isTracked ? { ...batch, data: await trackJob(this.env.DB, chunks, batch.data, request.skip) } : batch;
    });
    yield JSON.stringify({ success: true, ...batch });
  }

  async *errors(): AsyncGenerator<string> {
    yield* writeErrors(await this.read(async (job) => job));
  }

  async *map(request: MapRequest): AsyncGenerator<string> {
    yield await this.queries.briefly(await this.queries.storedRow(), (crawl) => mapOf(crawl, request));
  }

  private async read<T>(use: (job: Job, layout: Layout, chunks: Chunks) => Promise<T>): Promise<T> {
    // A job that was just cancelled is still working out its results.
    if ((await this.life.row()).cancelled) await this.life.waitUntilStopped(CANCEL_WAIT_MS);
    return this.oneAtATime(async () => {
      // The status is taken before the pages, so a job that had stopped by then has stored all of them.
      const row = await this.queries.storedRow();
      const { ids } = await this.catchUp(row);
      const later = await this.life.row();
      return this.queries.briefly(later, async (crawl) => {
        const job = { crawl, status: statusOf(row, this.env), pages: ids, listed: await this.listOf(row, crawl.urls) };
        const key = `${later.revision} ${job.status.state} ${job.status.reason?.code} ${ids.length}`;
        if (this.known.layout?.key !== key) this.known.layout = { key, ...layoutOf(job) };
        return use(job, this.known.layout, new Chunks(this.env.DB, row.no));
      });
    });
  }

  private async catchUp(row: CrawlRow): Promise<Known> {
    // Continuing a crawl runs it again under a new number.
    if (this.known.crawl !== row.no) this.known = { crawl: row.no, nextArrival: 0, ids: [] };
    const { known } = this;
    for await (const { index, ids } of this.queries.arrivals(row, known.nextArrival)) {
      for (const id of ids) known.ids.push(id);
      known.nextArrival = index + 1;
    }
    return known;
  }

  private async listOf(row: CrawlRow, urls: UrlIndex): Promise<BatchList> {
    if (this.known.listed) return this.known.listed;
    const listed = new BatchList(row.options.mode === "list" ? await listedUrls(this.env.DB, row.no) : [], urls);
    // The list's URLs get their ids before any is fetched, so the ids are stored once there is a page or a result.
    if (this.known.ids.length > 0 || row.summary) this.known.listed = listed;
    return listed;
  }
}

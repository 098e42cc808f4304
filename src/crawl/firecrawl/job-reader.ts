import { wantedOf } from "../../export/foreign/firecrawl-document";
import { type Job, type JobRequest, jobBatch, writeErrors } from "../../export/foreign/firecrawl-job";
import { takingTurns } from "../../model/turns";
import { arrivalsFrom, unrecordedArrival } from "../../store/arrivals";
import { Chunks } from "../../store/chunks";
import type { EngineEnv } from "../env";
import type { Lifecycle } from "../lifecycle";
import { listedUrls } from "../repeat";
import type { Queries } from "../results/queries";
import { statusOf } from "../status";
import { trackJob } from "./tracking";

const CANCEL_WAIT_MS = 30_000;

/** Reads a crawl as a Firecrawl job. */
export class JobReader {
  /** The order of the pages so far, so that each poll reads only the arrivals since the last. */
  private order = { crawl: -1, nextArrival: 0, ids: [] as number[] };
  private readonly oneAtATime = takingTurns();

  constructor(
    private readonly env: EngineEnv,
    private readonly life: Lifecycle,
    private readonly queries: Queries,
  ) {}

  async *status(request: JobRequest): AsyncGenerator<string> {
    const isTracked = request.formats.includes("changeTracking");
    const batch = await this.read(async (job, chunks) => {
      const wanted = wantedOf(request.formats, job.status.options.fields);
      // Which blocks repeat is known only at the end, and a tracked page must read the same whenever it is read.
      const crawl = isTracked ? { ...job.crawl, repeated: null } : job.crawl;
      const batch = await jobBatch({ ...job, crawl }, wanted, request);
      return isTracked ? { ...batch, data: await trackJob(this.env.DB, chunks, batch.data, request.skip) } : batch;
    });
    yield JSON.stringify({ success: true, ...batch });
  }

  async *errors(): AsyncGenerator<string> {
    yield* writeErrors(await this.read(async (job) => job));
  }

  private async read<T>(use: (job: Job, chunks: Chunks) => Promise<T>): Promise<T> {
    // A job that was just cancelled is still working out its results.
    if ((await this.life.row()).cancelled) await this.life.waitUntilStopped(CANCEL_WAIT_MS);
    return this.oneAtATime(async () => {
      // The status is taken before the pages, so a job that had stopped by then has stored all of them.
      const row = await this.queries.storedRow();
      const chunks = new Chunks(this.env.DB, row.no);
      const arrived = await this.arrived(chunks, row.no);
      const listed = row.options.mode === "list" ? await listedUrls(this.env.DB, row.no) : [];
      // The row is read again, since the URL table must be at least as new as the arrivals.
      return this.queries.briefly(await this.life.row(), async (crawl) => {
        const unrecorded = arrived.length === 0 && row.summary && (await unrecordedArrival(chunks, crawl.urls));
        const pages = unrecorded ? unrecorded.ids : arrived;
        return use({ crawl, status: statusOf(row, this.env), pages, listed }, chunks);
      });
    });
  }

  private async arrived(chunks: Chunks, crawl: number): Promise<number[]> {
    // Continuing a crawl runs it again under a new number.
    if (this.order.crawl !== crawl) this.order = { crawl, nextArrival: 0, ids: [] };
    const { order } = this;
    for await (const { index, ids } of arrivalsFrom(chunks, order.nextArrival)) {
      for (const id of ids) order.ids.push(id);
      order.nextArrival = index + 1;
    }
    return order.ids;
  }
}

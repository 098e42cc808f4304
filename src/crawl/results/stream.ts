// A crawl's pages in the order that they were stored, a batch at a time, while it runs and afterwards.
import type { OpenCrawl } from "../../engine/results/assemble";
import { isActive } from "../../model/api";
import { hasFormat } from "../../model/formats";
import { Problem } from "../../model/problem";
import type { StoredPage } from "../../model/stored";
import type { StreamQuery, StreamRequest } from "../../model/stream";
import { NO_URL } from "../../model/urls";
import type { Arrival } from "../../store/arrivals";
import type { CrawlRow } from "../../store/crawls";
import { standalonePage } from "../../tables/standalone-page";
import type { StreamBatch } from "../../tables/stream-schemas";
import type { EngineEnv } from "../env";
import type { Lifecycle } from "../lifecycle";
import { statusOf } from "../status";
import { lacking } from "../words/report";
import type { Queries } from "./queries";

const BATCH_PAGES = 200;
/** A commit writes several rows besides its pages, so a waiting reader gets one no more often than this. */
const COMMIT_GAP_MS = 1000;
const LOOK_AGAIN_MS = 50;

const PARTS = ["response", "facts", "links", "data", "content"] as const;
type Page = StoredPage<(typeof PARTS)[number]>;

async function itemsOf(pages: Page[], { urls }: OpenCrawl, request: StreamRequest): Promise<StreamBatch["items"]> {
  const rows = pages.map((page) =>
    standalonePage({ ...page, state: urls.state(page.id) }, ({ id }) => id !== NO_URL && urls.internal(id)),
  );
  if (request.format === "jsonl") return rows;
  const { chunksOf } = await import("../../export/chunks");
  return rows.flatMap((row) => chunksOf(row, request));
}

/** A place in the stream: an arrival, and how many of its pages have been read. */
interface Position {
  index: number;
  offset: number;
}

const cursorOf = (row: CrawlRow, { index, offset }: Position): string => `${row.no}-${index}-${offset}`;

function positionOf(row: CrawlRow, cursor = cursorOf(row, { index: 0, offset: 0 })): Position {
  const [, no, index, offset] = (/^(\d{1,9})-(\d{1,5}|[0-4]\d{5})-(\d{1,9})$/.exec(cursor) ?? []).map(Number);
  if (no === undefined) throw new Problem("invalid", "This is not a cursor; send one from an earlier answer.");
  // Continuing a crawl runs it again under a new number, and its pages then arrive in another order.
  if (no !== row.no)
    throw new Problem(
      "conflict",
      "This cursor is another crawl's, or the crawl was continued since; start without it.",
    );
  return { index: index!, offset: offset! };
}

/** The next pages' ids, each with the position after it. */
async function idsAfter(from: Position, arrivals: AsyncIterable<Arrival>): Promise<Map<number, Position>> {
  const found = new Map<number, Position>();
  for await (const { index, ids } of arrivals) {
    for (let at = index === from.index ? from.offset : 0; at < ids.length; at++) {
      if (found.set(ids[at]!, { index, offset: at + 1 }).size === BATCH_PAGES) return found;
    }
  }
  return found;
}

export class PageStream {
  private committedAt = 0;

  constructor(
    private readonly env: EngineEnv,
    private readonly life: Lifecycle,
    private readonly queries: Queries,
  ) {}

  /** The next batch. If there is none yet, it waits for one. */
  async next({ cursor, wait, ...request }: StreamQuery): Promise<StreamBatch> {
    for (const until = Date.now() + wait; ; ) {
      // This also wakes a crawl whose alarm was lost.
      const row = await this.life.waitUntilStopped(0);
      if (!hasFormat(request.format, row.options.words)) throw lacking(row);
      const batch = await this.read(row, request, positionOf(row, cursor));
      if (batch.items.length > 0 || batch.isDone || Date.now() >= until) return batch;
      cursor = batch.cursor;
      await this.awaitPages(until);
    }
  }

  /** Resolves when there may be more to read. It looks only at memory, so waiting costs no rows. */
  private async awaitPages(until: number): Promise<void> {
    const { engine } = this.life;
    const latest = Math.min(until, Date.now() + COMMIT_GAP_MS);
    const isReady = (): boolean =>
      this.life.engine !== engine ||
      (engine?.hasStagedPages === true && Date.now() >= this.committedAt + COMMIT_GAP_MS);
    do await scheduler.wait(LOOK_AGAIN_MS);
    while (Date.now() < latest && !isReady());
    if (!this.life.engine?.hasStagedPages) return;
    this.committedAt = Date.now();
    await this.life.engine.flush();
  }

  private async read(row: CrawlRow, request: StreamRequest, from: Position): Promise<StreamBatch> {
    // The row is from before the read, so a crawl that had stopped by then has stored all that it will.
    const hasStopped = !isActive(statusOf(row, this.env));
    const nothing = { items: [], cursor: cursorOf(row, from), isDone: hasStopped };
    const positions = await idsAfter(from, this.queries.arrivals(row, from.index));
    if (positions.size === 0) return nothing;
    return this.queries.briefly(await this.life.row(), async (crawl) => {
      // The store ends a batch early where the pages are large, so only its first batch is taken.
      for await (const pages of crawl.pages([...PARTS], [...positions.keys()])) {
        const items = await itemsOf(pages, crawl, request);
        return { items, cursor: cursorOf(row, positions.get(pages.at(-1)!.id)!), isDone: false };
      }
      return nothing;
    });
  }
}

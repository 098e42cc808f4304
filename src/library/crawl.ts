import type { NodeClient } from "../cli/client";
import { checkCredentialsAllowed } from "../cli/credentials";
import { streamBatches } from "../client/stream";
import type { CrawlStatus } from "../model/api";
import type { TextOptions } from "../model/chunks";
import { completenessNotice } from "../model/completeness";
import type { Summary } from "../model/export";
import type { OptionsInput } from "../model/options";
import { Problem, type ProblemCode } from "../model/problem";
import type { StreamRequest } from "../model/stream";
import type { StreamBatch } from "../tables/stream-schemas";
import { connect, type Place } from "./connection";

export interface LibraryOptions extends Omit<OptionsInput, "url">, Place {
  /** Accept a crawl that broke off, where the iteration would otherwise throw at its end. */
  partial?: boolean;
  signal?: AbortSignal;
}

/** Long enough for a server to restart. The local runtime does not come back. */
const SERVER_RECONNECTS = 30;

/** Throws unless the crawl ran to its end, so that no pipeline takes a short result for the site. */
function summaryOf({ id, state, reason, summary }: CrawlStatus, acceptsPartial?: boolean): Summary {
  if (state === "failed") throw new Problem(reason!.code as ProblemCode, reason!.message);
  if (!summary) throw new Problem("conflict", reason?.message ?? `Crawl ${id} is ${state}.`);
  if (summary.completeness.state === "broken" && !acceptsPartial)
    throw new Problem("unreachable", completenessNotice(summary.completeness)!);
  return summary;
}

/** One crawl, which starts when it is iterated. */
class Crawl implements AsyncIterable<StreamBatch["items"][number]> {
  id: string | undefined;
  /** What the server changed in the options, or wants known. */
  notices: string[] = [];
  summary: Summary | undefined;
  readonly #items: AsyncGenerator<StreamBatch["items"][number]>;

  constructor(url: string | URL, options: LibraryOptions, request: StreamRequest) {
    this.#items = this.run(String(url), options, request);
  }

  [Symbol.asyncIterator](): AsyncGenerator<StreamBatch["items"][number]> {
    return this.#items;
  }

  private async *run(url: string, given: LibraryOptions, request: StreamRequest) {
    const { data, server, token, partial, signal, ...options } = given;
    const { client, remember, close } = await connect({ data, server, token }, [url, ...(options.urls ?? [])], signal);
    let status: CrawlStatus | undefined;
    try {
      checkCredentialsAllowed(client, { url, ...options });
      const { id, clamped, notices } = await client.call("POST /api/crawls", { body: { url, ...options } });
      [this.id, this.notices] = [id, [...new Set([...clamped, ...notices])]];
      remember(id);
      const reconnects = server === undefined ? 0 : SERVER_RECONNECTS;
      for await (const { items } of streamBatches(client, id, { ...request, signal, reconnects })) {
        for (const item of items) {
          signal?.throwIfAborted();
          yield item;
        }
      }
      status = await client.call("GET /api/crawls/:id", { id, query: { wait: 30_000 } });
      this.summary = summaryOf(status, partial);
    } finally {
      // The caller has left early. A crawl that is kept gets results for the pages so far; it may also just have ended.
      const isKept = data !== undefined || server !== undefined;
      if (this.id && isKept && !status) await cancel(client, this.id).catch(() => {});
      await close();
    }
  }
}

async function cancel(client: NodeClient, id: string): Promise<void> {
  await client.call("POST /api/crawls/:id/cancel", { id });
  await client.call("GET /api/crawls/:id", { id, query: { wait: 30_000 } });
}

export const crawl = (url: string | URL, options: LibraryOptions = {}): Crawl =>
  new Crawl(url, options, { format: "jsonl" });

export const chunks = (
  url: string | URL,
  { tokens, linkTargets, ...options }: LibraryOptions & TextOptions = {},
): Crawl => new Crawl(url, options, { format: "chunks", tokens, linkTargets });

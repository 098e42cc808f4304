import type { StreamRequest } from "../model/stream";
import type { Client } from "./client";
import { poll } from "./poll";
import { Disconnected } from "./transport";
import type { Answer } from "./types";

export interface StreamOptions extends StreamRequest {
  cursor?: string;
  signal?: AbortSignal;
  /** How many times in a row to ask again, a second apart, when the server does not answer. */
  reconnects: number;
}

/** A crawl's pages as they arrive, a batch at a time, until the crawl stops. */
export async function* streamBatches(
  client: Client,
  id: string,
  { cursor, signal, reconnects, ...request }: StreamOptions,
): AsyncGenerator<Answer<"GET /api/crawls/:id/stream">> {
  for (;;) {
    const batch = await poll(
      () => client.call("GET /api/crawls/:id/stream", { id, query: { ...request, cursor }, signal }),
      {
        signal,
        again: () => false,
        retry: (error, failures) => error instanceof Disconnected && failures <= reconnects && 1000,
      },
    );
    if (batch.isDone) return;
    cursor = batch.cursor;
    yield batch;
  }
}

import { FIRST_WAIT_MS } from "../model/limits";
import { NEXT_PIECE_HEADER, NOTICE_HEADER, PARTS_HEADER } from "../model/pieces";
import { answerOf, chunksOf, requestFor, type UntypedInput } from "./http";
import { poll } from "./poll";
import type { HttpResponse, Transport } from "./transport";
import type { Answer, BodyOf, ExportQuery, Input, InputArgument, JobRoute, JsonRoute, Result } from "./types";

type FileRoute = "GET /api/crawls/:id/export" | "GET /api/crawls/:id/export/:piece" | "POST /api/crawls/:id/report";

export interface Download {
  fileName: string;
  /** The number of files under a sitemap's index, or 0 where the export is one file. */
  parts: number;
  /** What the export leaves out. */
  notice: string | null;
  /** Throws if the export breaks off, so a body that ends is a whole file. */
  body: AsyncIterable<Uint8Array>;
}

export interface JobOptions {
  /** How long the server may hold each request, and so how often `onProgress` is called. */
  waitMs: number;
  /** Takes a number from 0 to 1. */
  onProgress(progress: number): void;
}

/** A client of the HTTP API. Its types come from `src/contract`, and it loads none of that code. */
export class Client {
  /** The downloads that the server still holds memory for. */
  private readonly unfinished = new Set<{ id: string; piece: string }>();

  constructor(private readonly transport: Transport) {}

  private send(key: string, input?: object): Promise<HttpResponse> {
    return this.transport.send(requestFor(key, input as UntypedInput));
  }

  /** Calls a route, as in `call("GET /api/crawls/:id", { id, query: { wait: 1000 } })`. */
  async call<Key extends JsonRoute>(key: Key, ...[input]: InputArgument<Key>): Promise<Answer<Key>> {
    return (await answerOf(await this.send(key, input), this.transport.server)) as Answer<Key>;
  }

  /** Calls a job's route until it has its result. The first request is short, so that progress shows soon. */
  async awaitJob<Key extends JobRoute>(key: Key, input: Input<Key>, options: JobOptions): Promise<Result<Key>> {
    const ask = async (isFirst: boolean): Promise<object> => {
      const query = { ...input.query, wait: isFirst ? FIRST_WAIT_MS : options.waitMs };
      return answerOf(await this.send(key, { ...input, query }), this.transport.server);
    };
    const again = (answer: object): number | false => {
      if (!("progress" in answer)) return false;
      options.onProgress(answer.progress as number);
      return 0;
    };
    return (await poll(ask, { again, signal: input.signal })) as Result<Key>;
  }

  /** Fetches a crawl's export a piece at a time, so that no one request runs into the server's limit on CPU. */
  async download(id: string, query: ExportQuery): Promise<Download> {
    const first = await this.openPiece("GET /api/crawls/:id/export", { id, query: { ...query, pieces: true } });
    return this.downloadFrom(id, first);
  }

  /** Fetches a crawl's report with a letterhead. */
  async report(id: string, body: BodyOf<"POST /api/crawls/:id/report">): Promise<Download> {
    return this.downloadFrom(id, await this.openPiece("POST /api/crawls/:id/report", { id, body }));
  }

  private downloadFrom(id: string, first: HttpResponse): Download {
    return {
      fileName: /filename="([^"]+)"/.exec(first.header("content-disposition") ?? "")?.[1] ?? "export",
      parts: Number(first.header(PARTS_HEADER)),
      notice: first.header(NOTICE_HEADER),
      body: this.joinPieces(id, first),
    };
  }

  private async openPiece<Key extends FileRoute>(key: Key, input: Input<Key>): Promise<HttpResponse> {
    const response = await this.send(key, input);
    if (response.status !== 200) await answerOf(response, this.transport.server);
    return response;
  }

  /** Tells the server that no more pieces will be fetched. It would otherwise find that out only after a while. */
  async giveUpDownloads(downloads = [...this.unfinished]): Promise<void> {
    const open = downloads.filter((download) => this.unfinished.delete(download));
    await Promise.allSettled(open.map((download) => this.call("DELETE /api/crawls/:id/export/:piece", download)));
  }

  private async *joinPieces(id: string, first: HttpResponse): AsyncIterable<Uint8Array> {
    const download = { id, piece: first.header(NEXT_PIECE_HEADER) ?? "" };
    if (download.piece) this.unfinished.add(download);
    try {
      for (let response: HttpResponse | null = first; response; ) {
        const piece = response.header(NEXT_PIECE_HEADER);
        if (!piece) this.unfinished.delete(download);
        // The server makes the next piece while this one is read. If that fails, the error waits until this one is done.
        const next: Promise<HttpResponse> | null = piece
          ? this.openPiece("GET /api/crawls/:id/export/:piece", { id, piece })
          : null;
        next?.catch(() => {});
        yield* chunksOf(response, this.transport.server);
        response = await next;
      }
    } catch (error) {
      // The server has ended the download itself, or cannot be reached.
      this.unfinished.delete(download);
      throw error;
    } finally {
      await this.giveUpDownloads([download]);
    }
  }
}

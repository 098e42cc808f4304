import type { Reservation } from "../memory/pool";
import { largeBodies } from "../memory/shares";
import { LIMITS } from "../model/limits";
import type { PageResponse, ReadOptions } from "../model/page";
import type { DocumentOptions } from "../web/document-types";
import { describeCause } from "../web/fetch-failure";
import { cleanUrl, withoutFragment } from "../web/url";
import { type FetchedPage, type FetchResult, fileResult, noPage, pageResult, wallResult } from "./fetch-result";
import type { PageFetch } from "./fetchers/fetcher";
import { type InvocationBudget, Stopped } from "./invocation-budget";
import type { ReadAhead } from "./read-ahead";
import { readerFor } from "./readers";
import { htmlReader } from "./readers/html";
import { type Download, type Reader, UnreadableFile } from "./readers/reader";
import type { Renderer } from "./rendering/renderer";
import type { CrashRecovery, WordCounter } from "./services";
import { awaitTurn } from "./turns";

/** A smaller body needs no share of the isolate's pool for large ones. */
const SMALL_BODY = 256 * 1024;
/** A bot challenge has a few sentences and hardly a link, so the text of a page with more is not searched for one. */
const WALL = { words: 250, links: 10 };
const HEADER_CHARACTERS = 16 * 1024;

/** What is stored of a response. */
export function storedResponse({ status, headers, headersMs, elapsedMs }: PageFetch, bytes: number): PageResponse {
  for (const name in headers) headers[name] = headers[name]!.slice(0, HEADER_CHARACTERS);
  return { status, headers, bytes, headersMs, totalMs: elapsedMs };
}

/** A reader threw. Reading the page again would throw again, so only that URL fails. */
function unreadable(url: string, error: unknown): FetchResult {
  if (error instanceof Stopped) throw error;
  if (error instanceof UnreadableFile) return noPage("failed", 0, { cause: "unreadable", note: error.message });
  console.error(`Reading ${cleanUrl(url)} failed:`, error);
  const note = `${describeCause("unreadable")} (${String(error).slice(0, 200).toWellFormed()}).`;
  return noPage("failed", 0, { cause: "unreadable", note });
}

const tooLarge = (mostBytes: number): FetchResult =>
  noPage("failed", 0, { cause: "unreadable", note: `The file is larger than ${mostBytes / 2 ** 20} MB.` });

/** Downloads the body of a 2xx response within the memory limits, and hands it to the reader for its media type. */
export class Downloader {
  private bytes = 0;

  constructor(
    private readonly options: ReadOptions & DocumentOptions & { timeoutMs: number },
    private readonly budget: InvocationBudget,
    private readonly recovery: CrashRecovery,
    private readonly words: Pick<WordCounter, "read"> | null,
    private readonly renderer: Renderer,
  ) {}

  /** The decoded bytes that it has downloaded since the last call. */
  takeBytes(): number {
    const { bytes } = this;
    this.bytes = 0;
    return bytes;
  }

  /** `previous` is the same page in an earlier crawl, whose text need not be stored again if it is unchanged. */
  async download(
    id: number,
    response: PageFetch,
    readAhead: ReadAhead,
    previous: FetchedPage["previous"],
    isNamed: boolean,
  ): Promise<FetchResult> {
    const reader = readerFor(response, this.options, isNamed);
    if (!reader) return fileResult(response);
    const { mostBytes = LIMITS.pageBytes, workBytes = 0 } = reader.whole ?? {};
    if (reader.whole && (response.length ?? 0) > mostBytes) return tooLarge(mostBytes);

    let reservation: Reservation | undefined;
    const wait = (ms: number): Promise<void> => this.budget.sleepUntil(Date.now() + ms);
    const reserve = async (bytes: number): Promise<void> => {
      reservation = await largeBodies.take({ bytes: bytes + workBytes }, this.options.timeoutMs + 5000, wait);
    };
    const reserveLargeBody = async (): Promise<void> => {
      const bytes = Math.min(response.length ?? mostBytes / 2, mostBytes);
      // The read-ahead comes first. Otherwise this visit could hold the pool while it waits for one that needs the pool.
      await readAhead.hold(id, bytes);
      await reserve(bytes);
    };
    const step = async (): Promise<void> => {
      await this.budget.step();
      // Only a timer lets other requests in.
      await wait(1);
      reservation?.renew(this.options.timeoutMs + 5000);
    };
    const makeRoom = (size: number): Promise<void> | undefined => {
      if (size > SMALL_BODY) return reservation ? undefined : response.withoutTimeout(reserveLargeBody());
      return readAhead.tryHold(id, size) ? undefined : response.withoutTimeout(readAhead.hold(id, size));
    };
    try {
      const { body, cut } = await response.bytes(mostBytes, makeRoom);
      const stored = storedResponse(response, body.length);
      response.close();
      this.budget.spendBytes(body.length);
      this.bytes += body.length;
      if (cut && reader.whole) return tooLarge(mostBytes);
      if (workBytes > 0 && !reservation) await reserve(body.length);
      if (this.recovery.carefulVisits > 0) await this.recovery.suspect(id);
      await awaitTurn(body.length);
      const result = await this.read(reader, response, stored, { body, step }, previous).catch((error) =>
        unreadable(response.url, error),
      );
      if (cut && result.kind === "page")
        result.read!.document.cut.push(`Only the first ${LIMITS.pageBytes / 2 ** 20} MB of the page were read.`);
      if (result.kind !== "page" || reader !== htmlReader) return result;
      // Rendering may take seconds, and other crawls wait for the pool. The read-ahead still counts the body.
      reservation?.release();
      reservation = undefined;
      return await this.renderer.resultOf({ response, body, result: { ...result, read: result.read! } });
    } finally {
      reservation?.release();
    }
  }

  private async read(
    reader: Reader,
    response: PageFetch,
    stored: PageResponse,
    { body, step }: Pick<Download, "body" | "step">,
    previous: FetchedPage["previous"],
  ): Promise<FetchResult> {
    const { url, headers } = response;
    const read = await reader.read(
      { url: withoutFragment(url), contentType: headers["content-type"] ?? null, body, step },
      this.options,
    );
    if (!read) return wallResult(response, body) ?? fileResult(response);
    const { page, html } = read;
    if (reader === htmlReader) {
      const isShort = page.document.wordCount < WALL.words && page.links.length < WALL.links;
      const wall = wallResult(response, body, isShort ? html : "");
      if (wall) return wall;
    }
    if (html !== undefined) await this.words?.read(html, headers, page);
    return pageResult(url, stored, page, { read: page, blocks: page.content.blocks, previous });
  }
}

import type { MemoryPool, Reservation } from "../memory/pool";
import { longReads, uploads } from "../memory/shares";
import { concat } from "../model/bytes";
import { countJsonValues } from "../model/json";
import { LIMITS } from "../model/limits";
import { Problem } from "../model/problem";
import { grouped } from "../model/wording";
import type { Caller } from "./caller";

/** A body up to this size needs no room in the memory pool, so ordinary requests never wait. */
const SMALL_BYTES = 16 * 1024;
const LONGEST_WAIT_MS = 60_000;
/** A sender that stalls for this long loses its room. */
const LONGEST_SILENCE_MS = 20_000;
const LEASE_MS = 60_000;
/** The longest URL list, with room for the other options. */
const MOST_VALUES = LIMITS.listUrls * 1.5;

/**
 * The memory that parsing a body takes: four copies of it (the text, the parsed strings, the validated ones and the
 * message to the crawl), and 60 bytes for each value.
 */
const parsingBytes = (bytes: number): number => 4 * bytes + 60 * Math.min(bytes / 2, MOST_VALUES);

const tooLarge = (): Problem =>
  new Problem("too-large", `The request's body is over ${LIMITS.requestBytes / 2 ** 20} MB.`);

/** A request's body. Nothing is read until it is asked for, and a large one waits for room in the memory pool. */
export class RequestBody {
  private readonly leases: Reservation[] = [];

  constructor(
    private readonly request: Request,
    private readonly caller: Caller,
  ) {}

  private async takeRoom(pool: MemoryPool, bytes: number): Promise<void> {
    const until = Date.now() + LONGEST_WAIT_MS;
    const wait = (ms: number): Promise<void> => {
      if (Date.now() < until) return scheduler.wait(ms);
      throw new Problem("unavailable", "The server is busy with other large requests; try again.", { retryAfter: 30 });
    };
    this.leases.push(await pool.take({ bytes }, LEASE_MS, wait));
  }

  private async nextChunk(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<Uint8Array | undefined> {
    const { promise: silence, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(
      () => reject(new Problem("invalid", "The request's body stopped arriving before its end.")),
      LONGEST_SILENCE_MS,
    );
    try {
      return (await Promise.race([reader.read(), silence])).value;
    } finally {
      clearTimeout(timer);
    }
  }

  async bytes(): Promise<Uint8Array> {
    const { body, headers } = this.request;
    const expected = Number(headers.get("content-length")) || LIMITS.requestBytes;
    if (expected > LIMITS.requestBytes) throw tooLarge();
    if (!body) return new Uint8Array();
    const reader = body.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (let chunk = await this.nextChunk(reader); chunk; chunk = await this.nextChunk(reader)) {
      size += chunk.length;
      if (size > LIMITS.requestBytes) throw tooLarge();
      if (size > SMALL_BYTES && this.leases.length === 0)
        await this.takeRoom(this.caller.user === null ? uploads.anonymous : uploads.withToken, expected);
      this.leases[0]?.renew(LEASE_MS);
      chunks.push(chunk);
    }
    return concat(chunks.splice(0));
  }

  /** The text of a JSON body, once there is room to parse it. */
  async jsonText(): Promise<string> {
    const bytes = await this.bytes();
    if (bytes.length > SMALL_BYTES) await this.takeRoom(longReads, parsingBytes(bytes.length));
    const text = new TextDecoder().decode(bytes);
    if (countJsonValues(text) > MOST_VALUES) {
      const most = `A URL list may have ${grouped(LIMITS.listUrls)}.`;
      throw new Problem("too-large", `The request's body has over ${grouped(MOST_VALUES)} values. ${most}`);
    }
    return text;
  }

  /** An empty body counts as `{}`. */
  async json(): Promise<unknown> {
    const text = await this.jsonText();
    try {
      return text.trim() ? JSON.parse(text) : {};
    } catch {
      throw new Problem("invalid", "The request's body is not JSON.");
    }
  }

  /** Gives the room back. Call it when nothing that was made from the body is held any longer. */
  release(): void {
    for (const reservation of this.leases.splice(0)) reservation.release();
  }
}

import { concat } from "../model/bytes";
import { codingsOf, decodeBody, UndecodableBody } from "./content-coding";
import { Deadlines } from "./deadlines";
import { causeOf, FetchFailure, SubrequestLimit } from "./fetch-failure";
import type { Bytes } from "./unzip";
import { withoutFragment } from "./url";

export type FetchFunction = (url: string, init: RequestInit) => Promise<Response>;

function streamOf(bytes: Bytes): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await bytes.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await bytes.return()),
  });
}

/** A read costs much the same at any size, so each piece is as large as all before it, within these bounds. */
const PIECE_BYTES = { least: 16 * 1024, most: 256 * 1024 };

/** A fetched body in few pieces. It ends early once it has given more than `limit` bytes. */
async function* largePieces(body: ReadableStream<Uint8Array>, limit: number): Bytes {
  const reader = body.getReader({ mode: "byob" });
  for (let size = 0; size <= limit; ) {
    const bytes = Math.min(Math.max(size, PIECE_BYTES.least), PIECE_BYTES.most, limit + 1 - size);
    const { done, value } = await reader.readAtLeast(bytes, new Uint8Array(bytes));
    if (value?.length) yield value;
    if (done) return;
    size += value.length;
  }
}

export interface HttpRequest {
  method?: "GET" | "HEAD" | "POST" | "OPTIONS";
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** The time allowed for the request and its whole body, unless `restartTimeout` extends it. */
  timeoutMs: number;
}

/** The response to one request, which follows no redirect. It is empty until `request` resolves. Always `close` it. */
export class HttpResponse {
  private readonly abort = new AbortController();
  private isOpen = false;
  private response: Response | undefined;
  private isRead = false;
  private timeoutMs = 0;
  private heldUpMs = 0;
  status = 0;
  /** Lower-case names; `set-cookie` has its values removed. */
  headers: Record<string, string> = {};
  cookies: string[] = [];
  headersMs = 0;
  sentAt = 0;

  constructor(
    readonly url: string,
    private readonly deadlines = new Deadlines(),
    private readonly onClose?: () => void,
  ) {}

  async request(fetchFunction: FetchFunction, { timeoutMs, headers, ...init }: HttpRequest): Promise<this> {
    this.isOpen = true;
    this.timeoutMs = timeoutMs;
    this.restartTimeout(timeoutMs);
    this.sentAt = Date.now();
    try {
      this.response = await fetchFunction(withoutFragment(this.url), {
        ...init,
        headers: { accept: "*/*", "accept-encoding": "gzip, br", ...headers },
        redirect: "manual",
        cache: "no-store",
        signal: this.abort.signal,
      } as RequestInit);
      this.headersMs = Date.now() - this.sentAt;
      this.status = this.response.status;
    } catch (error) {
      const failure = this.failure(error);
      this.close();
      throw failure;
    }
    this.isRead = !this.response.body;
    for (const [name, value] of this.response.headers) {
      if (name === "set-cookie") this.cookies.push(value);
      else this.headers[name] = value;
    }
    if (this.cookies.length > 0)
      this.headers["set-cookie"] = this.cookies.map((line) => line.replace(/=[^;]*/, "=")).join("\n");
    return this;
  }

  restartTimeout(ms: number): void {
    if (this.isOpen) this.deadlines.set(this.abort, ms);
  }

  get elapsedMs(): number {
    return Date.now() - this.sentAt - this.heldUpMs;
  }

  /**
   * Waits for something on our side, such as memory. The wait counts neither against the timeout nor as response time.
   */
  async withoutTimeout(wait: Promise<void>): Promise<void> {
    const since = Date.now();
    this.restartTimeout(15 * 60_000);
    await wait;
    this.heldUpMs += Date.now() - since;
    this.restartTimeout(Math.max(1000, this.timeoutMs - this.elapsedMs));
  }

  private failure(error: unknown): FetchFailure | SubrequestLimit {
    if (error instanceof FetchFailure) return error;
    if (error instanceof UndecodableBody) return new FetchFailure("encoding");
    if (/Too many subrequests/i.test(String(error))) return new SubrequestLimit();
    return new FetchFailure(this.abort.signal.aborted ? "timeout" : causeOf(error));
  }

  /** The decoded size, where the headers give it. */
  get length(): number | null {
    const length = Number(this.headers["content-length"]);
    return this.headers["content-encoding"] || Number.isNaN(length) ? null : length;
  }

  /**
   * Whether Location had bytes that are not UTF-8. The runtime replaces those, giving an address that the site never
   * sent.
   */
  get hasGarbledLocation(): boolean {
    return /^[^#]*\ufffd/.test(this.headers.location ?? "");
  }

  get location(): string | null {
    const isRedirect = [301, 302, 303, 307, 308].includes(this.status);
    return isRedirect && !this.hasGarbledLocation ? (this.headers.location ?? null) : null;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  private get body(): ReadableStream<Uint8Array> {
    return (this.response!.body ?? new Blob([]).stream()) as ReadableStream<Uint8Array>;
  }

  /** The decoded body, or null where the runtime has left nothing to decode. */
  private decoded(): Bytes | null {
    const codings = codingsOf(this.headers["content-encoding"]);
    return codings.length > 0 ? decodeBody(this.body.values() as Bytes, codings) : null;
  }

  stream(): ReadableStream<Uint8Array> {
    const decoded = this.decoded();
    return decoded ? streamOf(decoded) : this.body;
  }

  /**
   * Reads up to `limit` decoded bytes. `onGrowth` is called with the expected size, and can return a promise to delay
   * reading.
   */
  async bytes(
    limit: number,
    onGrowth?: (size: number) => Promise<void> | undefined,
  ): Promise<{ body: Uint8Array; cut: boolean }> {
    try {
      if (this.length !== null && this.length <= limit) {
        await onGrowth?.(this.length);
        const body = new Uint8Array(await this.response!.arrayBuffer());
        this.isRead = true;
        return { body: body.subarray(0, limit), cut: body.length > limit };
      }
      const pieces: Uint8Array[] = [];
      let size = 0;
      for await (const piece of this.decoded() ?? largePieces(this.body, limit)) {
        pieces.push(piece);
        size += piece.length;
        await onGrowth?.(size);
        if (size > limit) break;
      }
      this.isRead = size <= limit;
      return { body: concat(pieces).subarray(0, limit), cut: size > limit };
    } catch (error) {
      throw this.failure(error);
    }
  }

  async text(limit: number): Promise<string> {
    return new TextDecoder().decode((await this.bytes(limit)).body);
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.deadlines.clear(this.abort);
    if (!this.isRead) this.abort.abort();
    this.onClose?.();
  }
}

import type { Protocol } from "devtools-protocol";
import { portion } from "../../../memory/shares";
import { concat } from "../../../model/bytes";
import { LIMITS } from "../../../model/limits";
import { privateReason } from "../../../web/address";
import { FetchFailure } from "../../../web/fetch-failure";
import type { HttpResponse } from "../../../web/http";
import { resolveUrl } from "../../../web/url";
import { type Client, isThrottle } from "../../hosts/client";
import type { RobotsFiles } from "../../hosts/robots-files";
import type { BodyRoom } from "./body-room";

/** A response as the browser is given it. */
export interface Answer {
  status: number;
  headers: Protocol.Fetch.HeaderEntry[];
  /** In base64. */
  body: string;
}

/** Why a request has no answer, as words that follow its URL. */
export interface NoAnswer {
  why: string;
  isTimeout?: boolean;
}

/** A page's request, with the memory for its response. */
export interface Load {
  request: Protocol.Network.Request;
  pageUrl: string;
  room: BodyRoom;
}

const CACHED_CHARACTERS = 16_000_000;
const TRIES = 3;
/** The body is handed over decoded, and the rest would have the browser make requests of its own. */
const DROPPED_HEADERS =
  /^(content-(encoding|length)|transfer-encoding|connection|set-cookie|link|alt-svc|nel|report-to|reporting-endpoints)$/;
const CACHING_HEADERS = /^(cache-control|expires|pragma|vary|age|date|etag|last-modified|set-cookie)$/;
/** The client sets these itself. */
const OWN_HEADERS = /^(user-agent|host|accept-encoding|content-length|connection|sec-ch-.*|if-.*)$/;

const isPrivate = (url: string): boolean => privateReason(new URL(url).hostname) !== null;

export const cookieHeaders = (cookies: string[]): Answer["headers"] =>
  cookies.map((value) => ({ name: "set-cookie", value }));

function headersOf(response: HttpResponse): Answer["headers"] {
  const kept = Object.entries(response.headers).filter(([name]) => !DROPPED_HEADERS.test(name));
  return [...kept.map(([name, value]) => ({ name, value })), ...cookieHeaders(response.cookies)];
}

/** Marks a script or style as unchanging, so that a tab keeps it, compiled, for its next page. */
function asUnchanging(answer: Answer): Answer {
  const headers = answer.headers.filter(({ name }) => !CACHING_HEADERS.test(name));
  return { ...answer, headers: [...headers, { name: "cache-control", value: "max-age=86400, immutable" }] };
}

function bodyOf({ postDataEntries }: Protocol.Network.Request): Uint8Array | undefined {
  const parts = postDataEntries?.map(({ bytes = "" }) => Uint8Array.fromBase64(bytes));
  return parts && concat(parts);
}

/** Fetches the scripts, styles and data that pages ask for, under the same rules as every request of the crawl. */
export class Subresources {
  /** Scripts and styles, with the least recently used first. */
  private readonly cache = new Map<string, { answer: Promise<Answer | NoAnswer>; size: number }>();
  private cachedCharacters = 0;

  constructor(
    private readonly client: Client,
    private readonly robots: RobotsFiles,
  ) {}

  /** Gives a script or a style, which is fetched once for all the pages that use it. */
  async getShared(load: Load): Promise<Answer | NoAnswer> {
    const { request, pageUrl } = load;
    // What a page may be given, and what a server allows across origins, both depend on the page's origin.
    const key = `${new URL(pageUrl).origin} ${request.headers.Origin ?? ""} ${request.url}`;
    const known = this.cache.get(key);
    this.cache.delete(key);
    const entry = known ?? {
      answer: this.get(load).then((it) => ("why" in it || it.status !== 200 ? it : asUnchanging(it))),
      size: 0,
    };
    this.cache.set(key, entry);
    const answer = await entry.answer;
    if (known || this.cache.get(key) !== entry) return answer;
    // A fault may pass, so the next page asks again.
    if ("why" in answer || answer.status >= 500 || answer.status === 429) this.cache.delete(key);
    else {
      entry.size = answer.body.length + key.length + 1000;
      this.cachedCharacters += entry.size;
      this.trimCache();
    }
    return answer;
  }

  private trimCache(): void {
    for (const [key, { size }] of this.cache) {
      if (this.cachedCharacters <= portion(CACHED_CHARACTERS)) return;
      this.cache.delete(key);
      this.cachedCharacters -= size;
    }
  }

  /** Makes a request, and makes it again after a passing fault. The browser follows redirects, by asking again. */
  async get(load: Load): Promise<Answer | NoAnswer> {
    const { request, pageUrl } = load;
    const url = resolveUrl(request.url);
    if (!url) return { why: "is not an http or https URL" };
    if (this.client.platform.refusal(url) || (isPrivate(url) && !isPrivate(pageUrl)))
      return { why: "is at a private address" };
    const refusal = await this.robots.refusal(url);
    if (refusal)
      return { why: refusal.state === "robots" ? "is blocked by robots.txt" : "is on a host that does not answer" };
    for (let tries = 1; ; tries++) {
      const { closure } = this.client.hosts.of(url);
      if (closure) return { why: "is on a host that gets no more requests" };
      const mayRepeat = request.method === "GET" && tries < TRIES;
      try {
        const answer = await this.request(url, load);
        const isPassing =
          "status" in answer && (isThrottle(answer.status) ? tries < TRIES : answer.status > 501 && mayRepeat);
        if (!isPassing) return answer;
      } catch (error) {
        if (!(error instanceof FetchFailure)) throw error;
        if (error.cause !== "connection" || !mayRepeat)
          return { why: `failed, since ${error.message}`, isTimeout: error.cause === "timeout" };
      }
    }
  }

  private async request(url: string, { request, pageUrl, room }: Load): Promise<Answer | NoAnswer> {
    const given = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value] as const);
    const response = await this.client.request(url, {
      method: request.method as "GET",
      headers: Object.fromEntries(given.filter(([name]) => !OWN_HEADERS.test(name))),
      body: bodyOf(request),
      forPage: pageUrl,
    });
    try {
      if (response.status === 429 || (response.status === 503 && response.headers["retry-after"]))
        this.client.throttle(response);
      if (response.headers["content-type"]?.startsWith("text/event-stream")) return { why: "is an endless stream" };
      const most = Math.min(response.length ?? Infinity, LIMITS.subresourceBytes);
      const { body, cut } = await response.bytes(LIMITS.subresourceBytes, (size) =>
        room.lacks(size) ? response.withoutTimeout(room.reserve(most)) : undefined,
      );
      this.client.budget.spendBytes(body.length);
      if (cut) return { why: `is larger than ${LIMITS.subresourceBytes / 2 ** 20} MB` };
      return { status: response.status, headers: headersOf(response), body: body.toBase64() };
    } finally {
      response.close();
    }
  }
}

import { request as httpRequest, type IncomingMessage } from "node:http";
import { NEXT_PIECE_HEADER } from "../model/pieces";
import { Problem } from "../model/problem";
import { causeOf } from "./exit";

export type Query = Record<string, string | number | boolean | undefined>;

export interface Client {
  /** Without a trailing slash. */
  url: string;
  hasToken: boolean;
  get<T>(path: string, query?: Query): Promise<T>;
  /** A body of bytes is sent as it is, and any other as JSON. The answer has no `success`. */
  send<T>(method: "POST" | "PUT" | "PATCH" | "DELETE", path: string, body?: object, query?: Query): Promise<T>;
  /** An export, fetched a piece at a time. Its body throws when it breaks off. */
  download(path: string, query?: Query): Promise<{ headers: IncomingMessage["headers"]; body: AsyncIterable<Buffer> }>;
}

/** The server itself could not be reached, or hung up. */
export class Disconnected extends Problem {}

const ANSWER_MS = 180_000;

export function crawlPath(id: string, rest = ""): string {
  if (/^\.*$/.test(id.trim())) throw new Problem("invalid", `"${id}" is not a crawl's id.`);
  return `/api/crawls/${encodeURIComponent(id.trim())}${rest}`;
}

/** A client of the HTTP API. It uses node:http because loading `fetch` takes as long as a small command does. */
export function createClient(url: string, token: string | undefined): Client {
  async function open(method: string, path: string, query: Query = {}, body?: object): Promise<IncomingMessage> {
    const target = new URL(url + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) target.searchParams.set(name, `${value}`);
    const isBytes = body instanceof Uint8Array;
    const headers = {
      "User-Agent": "sitewalk-cli",
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": isBytes ? "application/octet-stream" : "application/json" }),
    };
    const start = target.protocol === "https:" ? (await import("node:https")).request : httpRequest;
    return new Promise((resolve, reject) => {
      const request = start(target, { method, headers }, (response) => {
        request.setTimeout(0);
        resolve(response);
      });
      request.setTimeout(ANSWER_MS, () => request.destroy(new Error("it took over three minutes")));
      request.on("error", (error) =>
        reject(new Disconnected("unavailable", `${url} did not answer: ${causeOf(error)}.`)),
      );
      request.end(isBytes ? body : body && JSON.stringify(body));
    });
  }

  async function* chunks(response: IncomingMessage): AsyncIterable<Buffer> {
    try {
      yield* response;
    } catch {
      throw new Disconnected("unavailable", `The answer from ${url} broke off before its end.`);
    }
  }

  async function read<T>(response: IncomingMessage): Promise<T> {
    const parts: Buffer[] = [];
    for await (const chunk of chunks(response)) parts.push(chunk);
    const { success, ...answer } = parsed(Buffer.concat(parts).toString());
    if (success) return answer as T;
    if (success === false) throw new Problem(answer.code as Problem["code"], String(answer.error));
    const { statusCode = 0, headers } = response;
    const sentence = `${url} did not answer as Sitewalk does (HTTP ${statusCode}${headers.location ? `, to ${headers.location}` : ""}).`;
    throw new (statusCode >= 500 ? Disconnected : Problem)("unavailable", sentence);
  }

  async function openPiece(path: string, query?: Query): Promise<IncomingMessage> {
    const response = await open("GET", path, query);
    if (response.statusCode !== 200) await read(response);
    return response;
  }

  async function* pieces(path: string, first: IncomingMessage): AsyncIterable<Buffer> {
    for (let response: IncomingMessage | null = first; response; ) {
      const cursor: unknown = response.headers[NEXT_PIECE_HEADER];
      // The server makes the next piece while this one is being written. Its failure is thrown when its turn comes.
      const next: Promise<IncomingMessage> | null = cursor
        ? openPiece(`${path}/${encodeURIComponent(`${cursor}`)}`)
        : null;
      next?.catch(() => {});
      yield* chunks(response);
      response = await next;
    }
  }

  return {
    url,
    hasToken: Boolean(token),
    get: async (path, query) => read(await open("GET", path, query)),
    send: async (method, path, body, query) => read(await open(method, path, query, body)),
    async download(path, query) {
      const first = await openPiece(path, { ...query, pieces: true });
      return { headers: first.headers, body: pieces(path, first) };
    },
  };
}

function parsed(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

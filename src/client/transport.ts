import type { Method } from "../contract/spec";
import { Problem } from "../model/problem";

export interface HttpRequest {
  method: Method;
  /** With its query, as in `/api/crawls?limit=5`. */
  path: string;
  headers: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  /** Takes a name in lower case. */
  header(name: string): string | null;
  body: AsyncIterable<Uint8Array>;
}

/** How a client's requests reach the server: by `node:http` in the CLI, and by `fetch` in the browser. */
export interface Transport {
  /** What messages call the server. */
  server: string;
  /** Throws `Disconnected` when there is no response. */
  send(request: HttpRequest): Promise<HttpResponse>;
}

/** The server itself could not be reached, or hung up. Asking again may work. */
export class Disconnected extends Problem {
  constructor(message: string) {
    super("unavailable", message);
  }
}

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";

export interface Listener {
  port: number;
  /** Without a trailing slash. */
  origin: string;
  server: Server;
  close(): void;
}

/** Serves on a free loopback port. */
export async function listen(listener: RequestListener, host = "127.0.0.1"): Promise<Listener> {
  const server = createServer(listener).listen(0, host);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return { port, server, origin: `http://${host}:${port}`, close: () => server.close().closeAllConnections() };
}

/** Lets Node serve a handler written for `Request` and `Response`. */
export function asListener(handler: (request: Request) => Response | Promise<Response>): RequestListener {
  return async (incoming, outgoing) => {
    try {
      const { method, url, headers } = incoming;
      const body = method === "GET" || method === "HEAD" ? null : incoming;
      const init = { method, headers: headers as Record<string, string>, body, duplex: "half" as const };
      const response = await handler(new Request(`http://${headers.host}${url}`, init));
      outgoing.writeHead(response.status, [...response.headers].flat());
      await pipeline(response.body ?? [], outgoing);
    } catch {
      outgoing.destroy();
    }
  };
}

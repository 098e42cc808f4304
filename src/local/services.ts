import type { IncomingMessage, RequestListener, Server, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { DiskQuestion } from "../model/disk";
import type { Problem } from "../model/problem";
import type { BrowserRelay } from "./browser-relay";
import type { Guests } from "./guests";
import type { Reach } from "./proxy-relay";
import type { Upkeep } from "./upkeep";

/** Serves the PRINTER binding. It takes HTML, and answers with a PDF or an error message. */
async function print(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const pdf = await (await import("./printer")).printPdf(request);
  response.writeHead(200, { "Content-Type": "application/pdf" }).end(pdf);
}

/** The HTTP services that this process offers to workerd and to other commands. Every caller must send `key`. */
export function services(key: string, guests: Guests, upkeep: Upkeep | null, reach: Reach): RequestListener {
  return async (request, response) => {
    if (request.headers["runtime-key"] !== key) return response.writeHead(403).end();
    try {
      if (request.url === "/guests") guests.admit(response);
      else if (request.url === "/proxy") await (await import("./proxy-relay")).relay(request, response, reach);
      else if (request.url !== "/disk") await print(request, response);
      else response.end(JSON.stringify(await upkeep?.answer((await json(request)) as DiskQuestion)));
    } catch (error) {
      request.resume();
      response.writeHead((error as Problem).status ?? 500).end((error as Error).message);
    }
  };
}

/** Serves the CHROMIUM binding, which is a WebSocket. Returns a function that ends the browser, if one was started. */
export function serveBrowser(server: Server, key: string): () => Promise<void> {
  let relay: Promise<BrowserRelay> | undefined;
  server.on("upgrade", async (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    if (request.headers["runtime-key"] !== key) return void socket.destroy();
    relay ??= import("./browser-relay").then(({ BrowserRelay }) => new BrowserRelay());
    await (await relay).accept(request, socket, head);
  });
  return async () => (await relay)?.stop();
}

import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { DiskQuestion } from "../model/disk";
import type { Problem } from "../model/problem";
import type { Guests } from "./guests";
import type { Upkeep } from "./upkeep";

/** The PRINTER binding: HTML in, and a PDF or a sentence out. */
async function print(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const pdf = await (await import("./printer")).printPdf(request);
  response.writeHead(200, { "Content-Type": "application/pdf" }).end(pdf);
}

/** What the process that started workerd does for it and for other commands. Callers prove themselves with `key`. */
export function services(key: string, guests: Guests, upkeep: Upkeep | null): RequestListener {
  return async (request, response) => {
    if (request.headers["runtime-key"] !== key) return response.writeHead(403).end();
    try {
      if (request.url === "/guests") guests.admit(response);
      else if (request.url !== "/disk") await print(request, response);
      else response.end(JSON.stringify(await upkeep?.answer((await json(request)) as DiskQuestion)));
    } catch (error) {
      request.resume();
      response.writeHead((error as Problem).status ?? 500).end((error as Error).message);
    }
  };
}

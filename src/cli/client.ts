import { request as httpRequest, type IncomingMessage } from "node:http";
import { Client } from "../client/client";
import { Disconnected, type HttpRequest, type HttpResponse } from "../client/transport";
import { causeOf } from "./exit";

const ANSWER_MS = 180_000;

/** Sends by node:http, because loading `fetch` takes as long as a small command does. */
async function send(url: string, token: string | undefined, request: HttpRequest): Promise<HttpResponse> {
  const { method, path, body, signal } = request;
  const target = new URL(url + path);
  const headers = {
    ...request.headers,
    "user-agent": "sitewalk-cli",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const start = target.protocol === "https:" ? (await import("node:https")).request : httpRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const sent = start(target, { method, headers, signal }, (response) => {
      sent.setTimeout(0);
      resolve(response);
    });
    sent.setTimeout(ANSWER_MS, () => sent.destroy(new Error("it took over three minutes")));
    sent.on("error", (error) => reject(new Disconnected(`${url} did not answer: ${causeOf(error)}.`)));
    sent.end(body);
  });
  return { status: response.statusCode!, header: (name) => response.headers[name]?.toString() ?? null, body: response };
}

/** The API's client, for a server at a URL. */
export class NodeClient extends Client {
  readonly hasToken: boolean;

  constructor(
    /** Without a trailing slash. */
    readonly url: string,
    readonly token: string | undefined,
  ) {
    super({ server: url, send: (request) => send(url, token, request) });
    this.hasToken = Boolean(token);
  }
}

import { Client } from "../../client/client";
import { Disconnected, type HttpRequest, type HttpResponse } from "../../client/transport";
import { Problem, type ProblemCode } from "../../model/problem";
import { Cell } from "./cell";
import { token } from "./storage";

const SERVER = "The Sitewalk server";

/** A request got no response at all. */
export class NoResponse extends Disconnected {}

/** Whether the latest request got no response. */
export const isServerAway = new Cell(false);

/** Safari cannot iterate over a stream, and neither an answer nor a piece of an export is large. */
async function* bodyOf(response: Response): AsyncIterable<Uint8Array> {
  yield new Uint8Array(await response.arrayBuffer());
}

async function send({ path, headers, ...request }: HttpRequest, bearer: string | null): Promise<HttpResponse> {
  const init = { ...request, headers: { ...headers, ...(bearer && { authorization: `Bearer ${bearer}` }) } };
  // A DELETE may be sent as the page closes, and must outlive it.
  const response = await fetch(path, { ...init, keepalive: request.method === "DELETE" }).catch((error: unknown) => {
    if (request.signal?.aborted) throw error;
    if (!isServerAway.value) isServerAway.set(true);
    throw new NoResponse(`${SERVER} does not answer. Is it still running?`);
  });
  if (isServerAway.value) isServerAway.set(false);
  return { status: response.status, header: (name) => response.headers.get(name), body: bodyOf(response) };
}

/** A client that sends whichever token `bearer` gives at the time of each request. */
export const clientWith = (bearer: () => string | null): Client =>
  new Client({ server: SERVER, send: (request) => send(request, bearer()) });

/** The client of the user who is signed in, if any. */
export const api = clientWith(() => token.value);

export const isProblem = (error: unknown, ...codes: ProblemCode[]): boolean =>
  error instanceof Problem && codes.includes(error.code);

export type Query = Record<string, string | number | boolean | null | undefined>;

/** One of the UI's own addresses with its query, without the values that are empty or off. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

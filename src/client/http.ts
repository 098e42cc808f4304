import type { Method } from "../contract/spec";
import { Problem } from "../model/problem";
import { Disconnected, type HttpRequest, type HttpResponse } from "./transport";

export interface UntypedInput {
  [parameter: string]: unknown;
  query?: object;
  body?: object;
  signal?: AbortSignal;
}

function pathSegment(typed: string, pattern: string): string {
  // A URL drops `.` and `..`, so the request would go to another route.
  if (/^\.*$/.test(typed.trim())) {
    const fault = pattern.startsWith("/api/crawls/") ? "is not a crawl's id" : "is neither a name nor an id";
    throw new Problem("invalid", `"${typed}" ${fault}.`);
  }
  return encodeURIComponent(typed.trim());
}

/** The HTTP request for a route, such as `GET /api/crawls/:id`, and its input. */
export function requestFor(key: string, { query = {}, body, signal, ...parameters }: UntypedInput = {}): HttpRequest {
  const [method, pattern] = key.split(" ") as [Method, string];
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => pathSegment(String(parameters[name]), pattern));
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(pairs.map(([name, value]): [string, string] => [name, String(value)])).toString();
  const isBytes = body instanceof Uint8Array;
  return {
    method,
    path: search ? `${path}?${search}` : path,
    headers: body ? { "content-type": isBytes ? "application/octet-stream" : "application/json" } : {},
    body: isBytes ? (body as Uint8Array<ArrayBuffer>) : body && JSON.stringify(body),
    signal,
  };
}

/** A response's body, which throws `Disconnected` if it ends early. */
export async function* chunksOf({ body }: HttpResponse, server: string): AsyncIterable<Uint8Array> {
  try {
    yield* body;
  } catch {
    throw new Disconnected(`${server} broke off its answer before the end.`);
  }
}

function parsed(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** A response's JSON without `success`. A failure is thrown as the `Problem` that the server had. */
export async function answerOf(response: HttpResponse, server: string): Promise<object> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of chunksOf(response, server)) text += decoder.decode(chunk, { stream: true });
  const { success, ...answer } = parsed(text);
  if (success) return answer;
  if (success === false) throw new Problem(answer.code as Problem["code"], String(answer.error));
  // Something in front of the server has answered, such as a proxy or a login page.
  const { status } = response;
  const location = response.header("location");
  const sentence = `${server} did not answer as Sitewalk does (HTTP ${status}${location ? `, to ${location}` : ""}).`;
  throw status >= 500 ? new Disconnected(sentence) : new Problem("unavailable", sentence);
}

// Why a request got no usable answer.
import type { FailureCause } from "../model/urls";

const SENTENCES: Record<FailureCause, string> = {
  dns: "its name does not resolve",
  connection: "the connection was refused or lost",
  tls: "its TLS certificate or handshake is not valid",
  timeout: "it did not answer in time",
  protocol: "its answer was not valid HTTP",
  encoding: "its body is damaged, or is in an unknown Content-Encoding",
  private: "it is a private or reserved address",
  "too-heavy": "reading it used up the memory or processor time",
  scripts: "its scripts hung or crashed the browser",
  unreadable: "Sitewalk failed while reading it",
  proxy: "the proxy cannot be reached, or refused the request",
  "proxy-login": "the proxy needs another user name or password",
};

export const describeCause = (cause: FailureCause): string => SENTENCES[cause];

/** A request that got no usable answer. It never carries the runtime's own message, which may quote a header. */
export class FetchFailure extends Error {
  constructor(override readonly cause: FailureCause) {
    super(describeCause(cause));
  }
}

/** Cloudflare refused a request because this invocation has made too many. The site was never asked. */
export class SubrequestLimit extends Error {
  constructor() {
    super("Cloudflare allows this invocation no more requests.");
  }
}

/** On Cloudflare a failed fetch gives one of these statuses, where workerd throws. */
const STATUS_CAUSES: Record<number, FailureCause> = {
  520: "protocol",
  521: "connection",
  522: "timeout",
  523: "connection",
  524: "timeout",
  525: "tls",
  526: "tls",
  530: "dns",
};

/**
 * Turns the statuses that Cloudflare makes up for a failed fetch into errors. Do not use it locally, where they are
 * real.
 */
export function rejectMadeUpStatus(response: Response): Response {
  const cause = STATUS_CAUSES[response.status];
  if (cause) throw new FetchFailure(cause);
  return response;
}

const MESSAGE_CAUSES: [RegExp, FailureCause][] = [
  [/is not allowed/, "private"],
  [/\bDNS\b|lookup address/i, "dns"],
  [/\bTLS\b|\bSSL\b|certificate/i, "tls"],
  [/timed? ?out/i, "timeout"],
  [/invalid HTTP/i, "protocol"],
  [/decompress|(gzip|brotli) compressed/i, "encoding"],
];

export const causeOf = (error: unknown): FailureCause =>
  MESSAGE_CAUSES.find(([pattern]) => pattern.test(String(error)))?.[1] ?? "connection";

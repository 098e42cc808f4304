// Sends the Worker's requests through an HTTP proxy. model/proxy.ts says how they arrive.
import { lookup } from "node:dns/promises";
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline } from "node:stream/promises";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { RELAY_HEADERS } from "../model/proxy";
import type { FailureCause } from "../model/urls";
import { inRanges, privateReason } from "../web/address";
import { FetchFailure } from "../web/fetch-failure";

/** The networks that may be reached, in workerd's notation: address ranges, or "public". */
export interface Reach {
  /** For a site, by its host and port. */
  site(host: string): string[];
  proxy: string[];
}

/** Headers that belong to one connection, or to the way from the Worker to this process. */
const NOT_PASSED_ON = /^(host|connection|keep-alive|transfer-encoding|upgrade|proxy-.*|relay-.*|runtime-key)$/;

const passedOn = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name)));

const isIn = (address: string, networks: string[]): boolean =>
  inRanges(address, networks) || (networks.includes("public") && !privateReason(address));

/** The proxy resolves the site's name itself, so workerd never sees the address. It is checked here instead. */
async function checkAddresses({ hostname }: URL, networks: string[]): Promise<void> {
  const found = await lookup(hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  if (found.length === 0) throw new FetchFailure("dns");
  if (!found.every(({ address }) => isIn(address, networks))) throw new FetchFailure("private");
}

/** Why a proxy answered by itself with this status. Tinyproxy refuses a wrong password with 401. */
function refusalCause(status = 0): FailureCause {
  if (status === 407 || status === 401) return "proxy-login";
  return status >= 500 ? "connection" : "proxy";
}

/** Over plain http, a proxy's own error page looks like the site's, except for these marks. */
const isFromProxy = ({ statusCode, headers }: IncomingMessage): boolean =>
  statusCode === 407 || "x-squid-error" in headers || /^tinyproxy/.test(String(headers.server));

/** `hasConnected` says whether the proxy had taken the connection. */
function errorCause({ code = "" }: NodeJS.ErrnoException, hasConnected: boolean): FailureCause {
  if (!hasConnected) return "proxy";
  if (code.startsWith("HPE_")) return "protocol";
  return /CERT|TLS|SSL|SIGNATURE|EPROTO/.test(code) ? "tls" : "connection";
}

type ProxyAgent = HttpProxyAgent<string> | HttpsProxyAgent<string>;

/** By proxy and scheme. An agent keeps its connections open for the next request. */
const agents = new Map<string, ProxyAgent>();

function agentFor(proxy: URL, target: URL): ProxyAgent {
  const key = target.protocol + proxy.href;
  const Agent = target.protocol === "https:" ? HttpsProxyAgent : HttpProxyAgent;
  if (!agents.has(key)) agents.set(key, new Agent(proxy, { keepAlive: true }));
  return agents.get(key)!;
}

function send(incoming: IncomingMessage, proxy: URL, target: URL, signal: AbortSignal): Promise<IncomingMessage> {
  const isTunnel = target.protocol === "https:";
  const request = isTunnel ? httpsRequest : httpRequest;
  const options = { method: incoming.method, headers: passedOn(incoming.headers), agent: agentFor(proxy, target) };
  return new Promise((resolve, reject) => {
    let hasConnected = false;
    const outgoing = request(target, { ...options, signal, maxHeaderSize: 128 * 1024 })
      .on("socket", () => (hasConnected = true))
      .on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
        if (isTunnel && statusCode !== 200) reject(new FetchFailure(refusalCause(statusCode)));
      })
      .on("response", (response) => {
        if (isTunnel || !isFromProxy(response)) resolve(response);
        else reject(new FetchFailure(refusalCause(response.statusCode)));
      })
      .on("error", (error) => reject(new FetchFailure(errorCause(error, hasConnected))));
    incoming.pipe(outgoing);
  });
}

/** Serves the PROXY binding. The body stays in its Content-Encoding, which the Worker undoes as for any response. */
export async function relay(incoming: IncomingMessage, outgoing: ServerResponse, reach: Reach): Promise<void> {
  const proxy = new URL(String(incoming.headers[RELAY_HEADERS.proxy]));
  const target = new URL(String(incoming.headers[RELAY_HEADERS.target]));
  // The Worker hangs up at its timeout, or when it needs no more of the body.
  const hangUp = new AbortController();
  outgoing.once("close", () => hangUp.abort());
  try {
    await checkAddresses(target, reach.site(target.host));
    await checkAddresses(proxy, reach.proxy).catch(() => Promise.reject(new FetchFailure("proxy")));
    const response = await send(incoming, proxy, target, hangUp.signal);
    await pipeline(response, outgoing.writeHead(response.statusCode!, passedOn(response.headers)));
  } catch (error) {
    const cause = error instanceof FetchFailure ? error.cause : "protocol";
    if (outgoing.headersSent) outgoing.destroy();
    else outgoing.writeHead(502, { [RELAY_HEADERS.failure]: cause }).end();
    incoming.resume();
  }
}

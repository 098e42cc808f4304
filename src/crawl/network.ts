import type { Platform } from "../engine/services";
import { Problem } from "../model/problem";
import { OWNER } from "../model/projects";
import { proxyUrl, RELAY_HEADERS } from "../model/proxy";
import { setting } from "../model/settings";
import type { FailureCause } from "../model/urls";
import { inRanges, privateReason } from "../web/address";
import { FetchFailure, rejectMadeUpStatus } from "../web/fetch-failure";
import type { FetchFunction } from "../web/http";
import { hostOf } from "../web/url";
import { browserService } from "./browser-service";
import type { EngineEnv } from "./env";

/** The name of a host's Durable Object. Another port or a trailing dot is the same server. */
export const hostObjectName = (host: string): string => host.replace(/\.?(:\d+)?$/, "");

/** Throws if a crawl has a proxy that this user, or this platform, cannot use. */
export function checkProxy(env: EngineEnv, user: string | null, proxy: string | undefined): void {
  if (proxy === undefined) return;
  // The proxy itself may be at a private address, so naming one is a way into the server's network.
  if (user !== OWNER) throw new Problem("forbidden", "Only the server's owner may use `proxy`.");
  if (env.PROXY) return;
  const why = "its fetch takes none, and its sockets cannot name the site in a TLS handshake through one";
  throw new Problem("unsupported", `A Worker on Cloudflare cannot use a proxy: ${why}. Run this crawl locally.`);
}

/**
 * The one way out to the web. The runtime checks addresses again after DNS: plain `fetch` reaches only public ones, and
 * the bindings that reach private ones are used only for callers with a token.
 */
export class Network implements Platform {
  readonly bookSharedRequest?: Platform["bookSharedRequest"];
  readonly browser: Platform["browser"];
  private readonly granted: string[];
  private readonly ranges: string[];
  private last: [host: string, refusal: string | null] = ["", null];

  constructor(
    private readonly env: EngineEnv,
    private readonly caller: { hasToken: boolean },
  ) {
    this.browser = browserService(env, caller.hasToken);
    this.granted = caller.hasToken ? setting(env, "SITEWALK_PRIVATE_HOSTS") : [];
    this.ranges = caller.hasToken ? setting(env, "SITEWALK_ALLOW_PRIVATE") : [];
    // All callers without a token share one pace for each host, so that the service cannot be used to flood a site.
    if (!caller.hasToken)
      this.bookSharedRequest = (host, gapMs) => env.HOST.getByName(hostObjectName(host)).reserve(gapMs);
  }

  get isLocal(): boolean {
    return Boolean(this.env.SITEWALK_LOCAL);
  }

  /** Why a URL may not be fetched. */
  refusal(url: string): string | null {
    const host = hostOf(url);
    if (host !== this.last[0]) {
      const name = host.replace(/:\d+$/, "");
      // A local name may resolve into an allowed range, which only the runtime can tell.
      const isName = this.ranges.length > 0 && /[a-z]\.?$/i.test(name) && !/(^|\.)localhost\.?$/.test(name);
      const isAllowed = isName || this.granted.includes(host) || inRanges(name, this.ranges);
      this.last = [host, isAllowed ? null : privateReason(name)];
    }
    return this.last[1];
  }

  get hint(): string {
    if (this.env.SITEWALK_LOCAL !== "serve") return "";
    return this.caller.hasToken
      ? " Start the server with --allow-private to reach it."
      : " Reaching it needs a token, and a server that was started with --allow-private.";
  }

  check(url: string): void {
    if (!this.refusal(url)) return;
    throw new Problem("private-address", `${hostOf(url)} is a private or reserved address.${this.hint}`);
  }

  readonly fetch: FetchFunction = (url, init) => {
    if (this.refusal(url)) return Promise.reject(new FetchFailure("private"));
    // Where Cloudflare gets no answer, it makes up a status such as 522. Locally every status is the site's own.
    return this.isLocal ? this.send(url, init) : this.send(url, init).then(rejectMadeUpStatus);
  };

  fetchThrough(proxy: string): FetchFunction {
    return async (url, init) => {
      if (this.refusal(url)) throw new FetchFailure("private");
      const headers = new Headers(init.headers);
      headers.set(RELAY_HEADERS.proxy, proxyUrl(proxy)!.href);
      headers.set(RELAY_HEADERS.target, url);
      const response = await this.env.PROXY!.fetch("http://parent/proxy", { ...init, headers });
      const cause = response.headers.get(RELAY_HEADERS.failure);
      if (cause) throw new FetchFailure(cause as FailureCause);
      return response;
    };
  }

  private readonly send: FetchFunction = (url, init) => {
    const { PRIVATE, ALLOWED_RANGES } = this.env;
    if (PRIVATE && this.granted.includes(hostOf(url))) return PRIVATE.fetch(url, init);
    return ALLOWED_RANGES && this.ranges.length > 0 ? ALLOWED_RANGES.fetch(url, init) : fetch(url, init);
  };
}

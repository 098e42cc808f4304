import type { Platform } from "../engine/services";
import { Problem } from "../model/problem";
import { setting } from "../model/settings";
import { inRanges, privateReason } from "../web/address";
import { FetchFailure, type FetchFunction, rejectMadeUpStatus } from "../web/http";
import { hostOf } from "../web/url";
import type { EngineEnv } from "./env";

/** The name of a host's Durable Object. Another port or a trailing dot is the same server. */
export const hostObjectName = (host: string): string => host.replace(/\.?(:\d+)?$/, "");

/**
 * The one way out to the web. The runtime checks addresses again after DNS: plain `fetch` reaches only public ones, and
 * the bindings that reach private ones are used only for callers with a token.
 */
export class Network implements Platform {
  readonly bookSharedRequest?: Platform["bookSharedRequest"];
  private readonly granted: string[];
  private readonly ranges: string[];
  private last: [host: string, refusal: string | null] = ["", null];

  constructor(
    private readonly env: EngineEnv,
    private readonly caller: { hasToken: boolean },
  ) {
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

  private readonly send: FetchFunction = (url, init) => {
    const { PRIVATE, ALLOWED_RANGES } = this.env;
    if (PRIVATE && this.granted.includes(hostOf(url))) return PRIVATE.fetch(url, init);
    return ALLOWED_RANGES && this.ranges.length > 0 ? ALLOWED_RANGES.fetch(url, init) : fetch(url, init);
  };
}

import type { CrawlOptions } from "../../model/options";
import { Deadlines } from "../../web/deadlines";
import { Exchange, FetchFailure, type Send, SubrequestLimit } from "../../web/http";
import { hostOf, resolveUrl } from "../../web/url";
import type { EngineEnv } from "../env";
import type { Slice } from "../slice";
import type { Credentials } from "./credentials";
import { Network } from "./network";
import { Pace, retryAfterMs } from "./pace";

/** A site that asks for a longer wait is left alone for the rest of the crawl. */
export const LONGEST_WAIT_MS = 10 * 60_000;
/** Cloudflare queues further requests, with their timeouts running. */
const AWAITING_HEADERS = 6;
const REMEMBERED_HOSTS = 2000;
const LEAST_FILE_TIMEOUT_MS = 5000;

/** Another port or a trailing dot is the same server. */
export const hostObjectName = (host: string): string => host.replace(/\.?(:\d+)?$/, "");

export const isThrottle = (status: number): boolean => status === 429 || status === 503;

/** Makes a crawl's requests: paced by host, counted against the slice, with credentials only where they belong. */
export class Client {
  readonly network: Network;
  private readonly paces = new Map<string, Pace>();
  private readonly open = new Set<Exchange>();
  private readonly deadlines = new Deadlines();
  private awaitingHeaders = 0;
  /** How many hosts may have a pace before the idle ones are forgotten. */
  private mostPaces = REMEMBERED_HOSTS;
  /** Why a host gets no more requests. */
  readonly closedHosts = new Map<string, string>();
  requests = 0;

  constructor(
    private readonly env: EngineEnv,
    private readonly options: Pick<CrawlOptions, "delayMs" | "timeoutMs" | "userAgent" | "maxRedirects">,
    private readonly slice: Slice,
    private readonly credentials: Credentials | null,
    /** Anonymous callers share one pace for each host, and reach no private address. */
    private readonly isAnonymous: boolean,
  ) {
    this.network = new Network(env, { hasToken: !isAnonymous });
  }

  pace(host: string): Pace {
    let pace = this.paces.get(host);
    if (!pace) {
      if (this.paces.size >= this.mostPaces) {
        for (const [name, old] of this.paces) if (old.nextStart < Date.now() - 60_000) this.paces.delete(name);
        // Where few were idle, looking again at the next host would take time for each pair of hosts.
        this.mostPaces = Math.max(REMEMBERED_HOSTS, this.paces.size * 1.5);
      }
      const reserve = (gapMs: number): Promise<number> => this.env.HOST.getByName(hostObjectName(host)).reserve(gapMs);
      pace = new Pace(this.options.delayMs, this.slice, this.isAnonymous ? reserve : undefined);
      this.paces.set(host, pace);
    }
    return pace;
  }

  /** When each host that is being waited for may next be asked. */
  get waits(): [host: string, until: number][] {
    return [...this.paces]
      .map(([host, pace]): [string, number] => [host, pace.nextStart])
      .filter(([, until]) => until > Date.now());
  }

  private async admit(): Promise<void> {
    if (this.env.SITEWALK_LOCAL) return this.slice.admit();
    for (; this.awaitingHeaders >= AWAITING_HEADERS; this.slice.check()) await this.slice.change();
    this.awaitingHeaders++;
    await this.slice.admit();
  }

  private gotHeaders(): void {
    if (!this.env.SITEWALK_LOCAL && this.awaitingHeaders-- === AWAITING_HEADERS) this.slice.notify();
  }

  /** Throws a FetchFailure where there is no answer. The caller closes the exchange. */
  async request(url: string, send: Partial<Send> = {}): Promise<Exchange> {
    for (;;) {
      try {
        return await this.send(url, send);
      } catch (error) {
        if (!(error instanceof SubrequestLimit)) throw error;
        // The request never left, so it says nothing of the site. The next alarm has a new allowance.
        this.requests--;
        this.slice.spendFetches();
      }
    }
  }

  private async send(url: string, send: Partial<Send>): Promise<Exchange> {
    if (this.network.refusal(url)) throw new FetchFailure("private");
    const host = hostOf(url);
    const pace = this.pace(host);
    await pace.turn(
      () => this.admit(),
      () => {
        this.gotHeaders();
        this.slice.landed();
      },
    );
    this.slice.check();
    this.requests++;
    const exchange = new Exchange(url, this.deadlines, () => {
      this.open.delete(exchange);
      this.slice.landed();
    });
    this.open.add(exchange);
    try {
      await exchange.send(this.network.fetch, {
        timeoutMs: this.options.timeoutMs,
        ...send,
        headers: { "user-agent": this.options.userAgent, ...send.headers, ...this.credentials?.headers(url) },
      });
    } finally {
      this.gotHeaders();
      this.slice.check();
    }
    if (exchange.cookies.length > 0) await this.credentials?.store(url, exchange.cookies);
    if (exchange.status < 400 && send.method !== "HEAD") pace.answered(exchange.sentAt, exchange.headersMs);
    return exchange;
  }

  /** Pauses the whole host. */
  throttle({ url, headers, sentAt }: Exchange): void {
    const askedMs = retryAfterMs(headers);
    if (askedMs === null || askedMs <= LONGEST_WAIT_MS) this.pace(hostOf(url)).throttled(sentAt, askedMs);
    else this.closedHosts.set(hostOf(url), `The site asked for a pause of ${Math.round(askedMs / 60_000)} minutes.`);
  }

  /** The time that robots.txt or a sitemap has to start answering. Sites often make them on request, and slowly. */
  get fileTimeoutMs(): number {
    return Math.max(LEAST_FILE_TIMEOUT_MS, this.options.timeoutMs);
  }

  /** For files that are not pages: follows redirects, and tries again after a passing fault. */
  async follow(
    url: string,
    send: Partial<Send> = {},
    tries = 3,
    mayFollow = (_url: string): boolean => true,
  ): Promise<Exchange> {
    for (let at = url, hops = 0, tried = 1; ; ) {
      const isLast = tried >= tries || this.closedHosts.has(hostOf(at));
      const exchange = await this.request(at, send).catch((error: unknown) => {
        if (isLast || !(error instanceof FetchFailure) || error.cause !== "connection") throw error;
      });
      const next = exchange?.location && resolveUrl(exchange.location, at);
      if (next && mayFollow(next) && hops++ < Math.max(5, this.options.maxRedirects)) at = next;
      else if (exchange && (isLast || (exchange.status < 500 && exchange.status !== 429))) return exchange;
      else if (exchange && isThrottle(exchange.status)) {
        this.throttle(exchange);
        if (this.closedHosts.has(hostOf(at))) return exchange;
        tried++;
      } else {
        exchange?.close();
        await this.slice.sleepUntil(Date.now() + 250 * tried++);
      }
      exchange?.close();
    }
  }

  abort(): void {
    for (const exchange of this.open) exchange.close();
  }
}

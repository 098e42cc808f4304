import type { CrawlOptions } from "../../model/options";
import { isConnectionFailure } from "../../model/urls";
import { Deadlines } from "../../web/deadlines";
import { FetchFailure, SubrequestLimit } from "../../web/fetch-failure";
import { type HttpRequest, HttpResponse } from "../../web/http";
import { resolveUrl } from "../../web/url";
import type { InvocationBudget } from "../invocation-budget";
import type { Platform } from "../services";
import type { Credentials } from "./credentials";
import { Hosts } from "./hosts";
import { Pace, retryAfterMs } from "./pace";

/** A site that asks for a longer wait is left alone for the rest of the crawl. */
export const LONGEST_WAIT_MS = 10 * 60_000;
/** Cloudflare lets this many requests wait for their headers. It queues further ones, with their timeouts running. */
const MOST_AWAITING_HEADERS = 6;
const LEAST_FILE_TIMEOUT_MS = 5000;

export const isThrottle = (status: number): boolean => status === 429 || status === 503;

interface ClientRequest extends Partial<HttpRequest> {
  /** The URL of the rendered page that makes this request. Only pages keep the pace, and not what they load. */
  forPage?: string;
}

/**
 * Every request of a crawl goes through here. It passes the address guard, waits for its host's pace and the alarm's
 * budget, and carries the credentials if its origin may see them.
 */
export class Client {
  readonly hosts: Hosts;
  requests = 0;
  hasSeenCookies = false;
  private readonly openResponses = new Set<HttpResponse>();
  private readonly deadlines = new Deadlines();
  private awaitingHeaders = 0;

  constructor(
    readonly platform: Platform,
    private readonly options: Pick<CrawlOptions, "delayMs" | "timeoutMs" | "userAgent" | "maxRedirects" | "proxy">,
    readonly budget: InvocationBudget,
    readonly credentials: Credentials,
  ) {
    this.hosts = new Hosts(
      (host) => new Pace(options.delayMs, budget, platform.bookSharedRequest?.bind(platform, host)),
    );
  }

  private async beginRequest(): Promise<void> {
    const { budget } = this;
    if (this.platform.isLocal) return budget.beginRequest();
    for (; this.awaitingHeaders >= MOST_AWAITING_HEADERS; budget.throwIfStopped()) await budget.changed();
    this.awaitingHeaders++;
    await budget.beginRequest();
  }

  private gotHeaders(): void {
    if (!this.platform.isLocal && this.awaitingHeaders-- === MOST_AWAITING_HEADERS) this.budget.notify();
  }

  /** Makes one request, and follows no redirect. It throws a `FetchFailure` where there is no answer. Close the response. */
  async request(url: string, request: ClientRequest = {}): Promise<HttpResponse> {
    for (;;) {
      try {
        return await this.send(url, request);
      } catch (error) {
        if (!(error instanceof SubrequestLimit)) throw error;
        // The request never left, so it says nothing of the site. The next alarm may make requests again.
        this.requests--;
        this.budget.spendAllRequests();
      }
    }
  }

  private async send(url: string, { forPage, ...request }: ClientRequest): Promise<HttpResponse> {
    const { platform, budget, credentials, options } = this;
    if (platform.refusal(url)) throw new FetchFailure("private");
    const { pace } = this.hosts.of(url);
    if (forPage) await pace.waitForPause().then(() => this.beginRequest());
    else
      await pace.waitToStart(
        () => this.beginRequest(),
        () => {
          this.gotHeaders();
          budget.endRequest();
        },
      );
    budget.throwIfStopped();
    this.requests++;
    const response = new HttpResponse(url, this.deadlines, () => {
      this.openResponses.delete(response);
      budget.endRequest();
    });
    this.openResponses.add(response);
    const secrets = forPage
      ? credentials.headersForPage(url, forPage, request.headers?.cookie)
      : credentials.headers(url);
    try {
      await response.request(options.proxy ? platform.fetchThrough(options.proxy) : platform.fetch, {
        timeoutMs: options.timeoutMs,
        ...request,
        headers: { "user-agent": options.userAgent, ...request.headers, ...secrets },
      });
    } finally {
      this.gotHeaders();
      budget.throwIfStopped();
    }
    // The cookies that a page's own requests get stay in its tab, and end with that page.
    if (forPage) return response;
    this.hasSeenCookies ||= response.cookies.length > 0;
    if (response.cookies.length > 0) await credentials.store(url, response.cookies);
    if (response.status < 400 && request.method !== "HEAD") pace.answered(response.sentAt, response.headersMs);
    return response;
  }

  /** Pauses the whole host, after a response that asks to slow down. */
  throttle({ url, headers, sentAt }: Pick<HttpResponse, "url" | "headers" | "sentAt">): void {
    const [host, askedMs] = [this.hosts.of(url), retryAfterMs(headers)];
    if (askedMs === null || askedMs <= LONGEST_WAIT_MS) host.pace.throttled(sentAt, askedMs);
    else host.closure = `The site asked for a pause of ${Math.round(askedMs / 60_000)} minutes.`;
  }

  /** The time that robots.txt or a sitemap has to start answering. Sites often make them on request, and slowly. */
  get fileTimeoutMs(): number {
    return Math.max(LEAST_FILE_TIMEOUT_MS, this.options.timeoutMs);
  }

  /** Fetches a file that is not a page, such as a sitemap. It follows redirects, and tries again after a passing fault. */
  async follow(
    url: string,
    request: Partial<HttpRequest> = {},
    tries = 3,
    mayFollow = (_url: string): boolean => true,
  ): Promise<HttpResponse> {
    for (let at = url, hops = 0, tried = 1; ; ) {
      const isLast = tried >= tries || this.hosts.of(at).closure !== undefined;
      const response = await this.request(at, request).catch((error: unknown) => {
        if (isLast || !(error instanceof FetchFailure) || !isConnectionFailure(error.cause)) throw error;
      });
      const next = response?.location && resolveUrl(response.location, at);
      if (next && mayFollow(next) && hops++ < Math.max(5, this.options.maxRedirects)) {
        this.credentials.cookies.passOn(at, next);
        at = next;
      } else if (response && (isLast || (response.status < 500 && response.status !== 429))) return response;
      else if (response && isThrottle(response.status)) {
        this.throttle(response);
        if (this.hosts.of(at).closure) return response;
        tried++;
      } else {
        response?.close();
        await this.budget.sleepUntil(Date.now() + 250 * tried++);
      }
      response?.close();
    }
  }

  abort(): void {
    for (const response of this.openResponses) response.close();
  }
}

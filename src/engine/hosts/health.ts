import { FetchFailure } from "../../web/fetch-failure";
import { type Client, isThrottle } from "./client";
import type { Host } from "./host";

const FAILURES_IN_A_ROW = 12;
const THROTTLES_IN_A_ROW = { internal: 6, external: 3 };
/** The waits before each look at whether a host has come back. */
const WAITS_MS = [1000, 5000, 15_000];

/** What a proxy answers while the server behind it is away. Those from 520 on are Cloudflare's. */
const GATEWAY_FAULTS = [502, 504, 520, 521, 522, 523, 524, 530];

export const isGatewayFault = (status: number): boolean => GATEWAY_FAULTS.includes(status);

/**
 * Gives a host up when it has stopped answering, so that the crawl ends. A run of bad URLs looks the same at first, so
 * before giving up it asks again for a URL that answered well.
 */
export class HealthMonitor {
  /** Whether the last request went wrong. */
  isLastRequestBad = false;

  constructor(private readonly client: Client) {}

  recordAnswer(url: string, isGood: boolean): void {
    const host = this.client.hosts.of(url);
    host.failures = 0;
    this.isLastRequestBad = !isGood;
    if (isGood) host.lastGoodUrl = url;
  }

  recordFailure(url: string): void {
    this.client.hosts.of(url).failures++;
    this.isLastRequestBad = true;
  }

  /** Why this URL's host gets no more requests, if so. After a run of failures, it first checks on the host. */
  async closure(url: string, isInternal: boolean): Promise<string | undefined> {
    const host = this.client.hosts.of(url);
    const isThrottled = host.pace.throttles >= THROTTLES_IN_A_ROW[isInternal ? "internal" : "external"];
    if (!host.closure && (isThrottled || host.failures >= FAILURES_IN_A_ROW))
      await this.check(host, isInternal ? host.lastGoodUrl : undefined, isThrottled);
    return host.closure;
  }

  /** Whether this URL failed because its whole host was away, and the host is now back. It waits for that. */
  async hasComeBack(url: string): Promise<boolean> {
    const host = this.client.hosts.of(url);
    const { lastGoodUrl } = host;
    if (!lastGoodUrl || host.closure || (await this.answers(lastGoodUrl))) return false;
    await this.check(host, lastGoodUrl, false);
    return !host.closure;
  }

  /** Waits for `goodUrl` to answer, and closes the host if it does not. All who ask meanwhile share the one check. */
  private check(host: Host, goodUrl: string | undefined, isThrottled: boolean): Promise<void> {
    host.healthCheck ??= this.isAlive(goodUrl, isThrottled).then((isAlive) => {
      if (!isAlive) host.closure = `${host.name} ${isThrottled ? "kept asking us to slow down" : "stopped answering"}.`;
      host.pace.throttles = 0;
      host.failures = 0;
      host.healthCheck = undefined;
    });
    return host.healthCheck;
  }

  private async isAlive(goodUrl: string | undefined, isThrottled: boolean): Promise<boolean> {
    if (!goodUrl) return false;
    for (const wait of isThrottled ? WAITS_MS.slice(0, 1) : WAITS_MS) {
      await this.client.budget.sleepUntil(Date.now() + wait);
      if (await this.answers(goodUrl)) return true;
    }
    return false;
  }

  /** Some servers fail only on HEAD, so a GET has the last word. */
  private async answers(url: string): Promise<boolean> {
    return (await this.answersTo("HEAD", url)) || this.answersTo("GET", url);
  }

  private async answersTo(method: "HEAD" | "GET", url: string): Promise<boolean> {
    try {
      const response = await this.client.request(url, { method });
      response.close();
      return !isThrottle(response.status) && !isGatewayFault(response.status);
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      return false;
    }
  }
}

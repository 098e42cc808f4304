import { FetchFailure } from "../../web/http";
import { hostOf } from "../../web/url";
import type { Slice } from "../slice";
import { type Client, isThrottle } from "./client";

const FAILURES_IN_A_ROW = 12;
const BURSTS_IN_A_ROW = { internal: 6, external: 3 };
const WAITS_MS = [1000, 5000, 15_000];

/** What a proxy answers while the server behind it is away. Those from 520 on are Cloudflare's. */
const GATEWAY_FAULTS = [502, 504, 520, 521, 522, 523, 524, 530];

export const isGatewayFault = (status: number): boolean => GATEWAY_FAULTS.includes(status);

interface Health {
  failures: number;
  /** A URL that answered well. */
  canary?: string;
  verdict?: Promise<void>;
}

/** Gives a host up when it has stopped answering, so that a crawl ends; a run of bad URLs alone is not that. */
export class HostHealth {
  private readonly hosts = new Map<string, Health>();
  /** The last request went wrong. */
  isWary = false;

  constructor(
    private readonly client: Client,
    private readonly slice: Slice,
  ) {}

  private of(url: string): Health {
    const host = hostOf(url);
    if (this.hosts.size > 2000) this.hosts.delete(this.hosts.keys().next().value!);
    if (!this.hosts.has(host)) this.hosts.set(host, { failures: 0 });
    return this.hosts.get(host)!;
  }

  answered(url: string, isGood: boolean): void {
    const health = this.of(url);
    health.failures = 0;
    this.isWary = !isGood;
    if (isGood) health.canary = url;
  }

  failed(url: string): void {
    this.of(url).failures++;
    this.isWary = true;
  }

  /** Why this URL's host gets no more requests, if so. */
  async closure(url: string, isInternal: boolean): Promise<string | undefined> {
    const [host, health] = [hostOf(url), this.of(url)];
    const isThrottled = this.client.pace(host).bursts >= BURSTS_IN_A_ROW[isInternal ? "internal" : "external"];
    if (!this.client.closedHosts.has(host) && (isThrottled || health.failures >= FAILURES_IN_A_ROW))
      await this.judge(url, isInternal ? health.canary : undefined, isThrottled);
    return this.client.closedHosts.get(host);
  }

  /** Whether this URL failed because the whole host was away, and the host is now back. It waits for that. */
  async hasComeBack(url: string): Promise<boolean> {
    const { canary } = this.of(url);
    const isClosed = (): boolean => this.client.closedHosts.has(hostOf(url));
    if (!canary || isClosed() || (await this.answers(canary))) return false;
    await this.judge(url, canary, false);
    return !isClosed();
  }

  /** Waits for the canary to answer, and closes the host if it does not. All who ask meanwhile share the verdict. */
  private judge(url: string, canary: string | undefined, isThrottled: boolean): Promise<void> {
    const [host, health] = [hostOf(url), this.of(url)];
    health.verdict ??= this.isAlive(canary, isThrottled).then((isAlive) => {
      const why = isThrottled ? "kept asking us to slow down" : "stopped answering";
      if (!isAlive) this.client.closedHosts.set(host, `${host} ${why}.`);
      this.client.pace(host).bursts = 0;
      Object.assign(health, { failures: 0, verdict: undefined });
    });
    return health.verdict;
  }

  private async isAlive(canary: string | undefined, isThrottled: boolean): Promise<boolean> {
    for (const wait of canary ? WAITS_MS.slice(0, isThrottled ? 1 : undefined) : []) {
      await this.slice.sleepUntil(Date.now() + wait);
      if (await this.answers(canary!)) return true;
    }
    return false;
  }

  /** Some servers fail only on HEAD, so a GET has the last word. */
  private async answers(canary: string): Promise<boolean> {
    return (await this.answersTo("HEAD", canary)) || this.answersTo("GET", canary);
  }

  private async answersTo(method: "HEAD" | "GET", canary: string): Promise<boolean> {
    try {
      const exchange = await this.client.request(canary, { method });
      exchange.close();
      return !isThrottle(exchange.status) && !isGatewayFault(exchange.status);
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      return false;
    }
  }
}

import { DurableObject } from "cloudflare:workers";
import type { EngineEnv } from "../crawl/env";
import { probeSite } from "../crawl/probe";
import { proxySitemap } from "../crawl/sitemap-proxy";
import type { CrawlSpec } from "../engine/checkpoint";
import type { ProbeReport } from "../model/api";

const LEAST_GAP_MS = 202;
const LONGEST_GAP_MS = 10_000;

/**
 * The one pace that all anonymous requests to a host share, and the lookups that need more CPU than a plain request
 * has. It stores nothing: once idle, it has nothing to remember.
 */
export class Host extends DurableObject<EngineEnv> {
  private nextStart = 0;

  /** Books the next start, and returns the wait until it. */
  reserve(crawlDelayMs: number): number {
    const now = Date.now();
    const start = Math.max(now, this.nextStart);
    this.nextStart = start + Math.min(LONGEST_GAP_MS, Math.max(LEAST_GAP_MS, crawlDelayMs));
    return start - now;
  }

  probe(spec: CrawlSpec, isAnonymous: boolean): Promise<ProbeReport> {
    return probeSite(this.env, spec, isAnonymous);
  }

  sitemap(spec: CrawlSpec, isAnonymous: boolean): Promise<Response> {
    return proxySitemap(this.env, spec.options, isAnonymous);
  }
}

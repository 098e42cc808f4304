import { pageTypeOf } from "../../analysis/page-types";
import { type LighthouseResult, mineLighthouse } from "../../audit/lighthouse";
import { Templates } from "../../audit/templates";
import type { PageSpeedResult } from "../../model/checks";
import { FLAG } from "../../model/ranks";
import type { Job, StoredCrawl } from "../../model/stored";
import { privateReason } from "../../web/address";
import type { FetchFunction } from "../../web/http";

const ENDPOINT = "https://www.googleapis.com/pagespeedonline/v5/runPagespeed";
const MOST_TEMPLATES = 12;
const TIMEOUT_MS = 130_000;

export interface PageSpeedSettings {
  key: string;
  endpoint?: string;
  concurrency: number;
}

async function measure(
  url: string,
  { key, endpoint }: PageSpeedSettings,
  fetchFunction: FetchFunction,
): Promise<PageSpeedResult["measures"]> {
  // Google cannot reach such a page, so its address is not sent there.
  if (!endpoint && privateReason(new URL(url).hostname))
    throw new Error("PageSpeed Insights can only test pages on the public internet.");
  const request = new URL(endpoint || ENDPOINT);
  for (const [name, value] of Object.entries({ url, strategy: "mobile", category: "performance", key })) {
    request.searchParams.set(name, value);
  }
  const response = await fetchFunction(request.href, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const body = (await response.json().catch(() => null)) as {
    error?: { message?: string };
    lighthouseResult?: LighthouseResult;
  } | null;
  const result = body?.lighthouseResult;
  if (!response.ok || !result?.audits) {
    throw new Error(
      `PageSpeed Insights answered ${response.status}: ${body?.error?.message ?? "no Lighthouse result"}`,
    );
  }
  const { code, message } = result.runtimeError ?? {};
  if (code && code !== "NO_ERROR") throw new Error(`Lighthouse failed (${code}): ${message}`);
  return mineLighthouse(result);
}

function withoutKey(error: unknown, key: string): string {
  const text = error instanceof Error ? error.message : String(error);
  const spellings = [key, encodeURIComponent(key), new URLSearchParams({ key }).toString().slice(4)];
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text).slice(0, 400);
}

/** Tests the first page of each of the largest templates, and the start page. */
export async function* runPageSpeed(
  crawl: StoredCrawl,
  settings: PageSpeedSettings,
  fetchFunction: FetchFunction,
): Job<PageSpeedResult[]> {
  const templates = new Templates();
  for await (const pages of crawl.pages(["signals"])) {
    for (const { id, url, signals } of pages) {
      if (crawl.ranks.flags[id]! & FLAG.notHtml) continue;
      templates.add(url, pageTypeOf(crawl.ranks, id) ?? "other", signals.layout);
    }
    yield 0;
  }
  const chosen = [...new Set([...templates.all.slice(0, 1), ...templates.largest(MOST_TEMPLATES)])].slice(
    0,
    MOST_TEMPLATES,
  );
  const results: PageSpeedResult[] = [];
  while (results.length < chosen.length) {
    const wave = chosen.slice(results.length, results.length + (Math.max(1, Math.floor(settings.concurrency)) || 1));
    const tests = wave.map(({ example: url, pages }) =>
      measure(url, settings, fetchFunction).then(
        (measures) => ({ url, pages, measures, error: null }),
        (error) => ({ url, pages, measures: null, error: withoutKey(error, settings.key) }),
      ),
    );
    results.push(...(await Promise.all(tests)));
    yield results.length / chosen.length;
  }
  return results;
}

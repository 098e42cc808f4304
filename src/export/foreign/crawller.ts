import type { CrawlStatus } from "../../model/api";
import type { ExportLink } from "../../model/export";
import type { Mode } from "../../model/options";
import type { OtherUrl } from "../../tables/other-urls";
import type { ExportPage } from "../../tables/pages";
import { allFailures, allPages, CRAWL_ORDER, faultOf, jsonArray, type Lister } from "./lists";

export const crawllerMode = (mode: Mode): string => (mode === "links" ? "normal" : mode);

const addresses = (links: ExportLink[] = []): string[] => [...new Set(links.map((link) => link.url))];

function crawllerPage(answer: ExportPage | OtherUrl): object {
  const page = "reason" in answer ? null : answer;
  return {
    url: answer.url,
    title: page?.title ?? "",
    description: page?.description ?? "",
    content: page?.content ?? "",
    wordCount: page?.wordCount ?? 0,
    extraction_method: page?.extractionMethod ?? null,
    metadata: { canonical: page?.canonical ?? null, openGraph: page?.metadata?.openGraph ?? {} },
    schema: page?.schema ?? { jsonLd: [], microdata: [] },
    links: { internal: addresses(page?.links?.internal), external: addresses(page?.links?.external) },
    error: "reason" in answer ? faultOf(answer) : null,
  };
}

async function* answers(list: Lister): AsyncGenerator<(ExportPage | OtherUrl)[]> {
  yield* allPages(list, ["content", "links", "data"]);
  yield* allFailures(list);
}

/** crawller.dev's `{ pages, summary }`. The summary comes last, as it counts the empty pages. */
export async function* writeCrawller({ summary, options }: CrawlStatus, list: Lister): AsyncGenerator<string> {
  let [totalPages, emptyPages] = [0, 0];
  yield '{"pages":';
  yield* jsonArray(answers(list), (batch) => {
    totalPages += batch.length;
    emptyPages += batch.filter((page) => !("reason" in page || page.content?.trim())).length;
    return batch.map(crawllerPage);
  });
  const errorPages = (await list({ ...CRAWL_ORDER, filter: "errors", offset: 0, limit: 0 })).total;
  const { startUrl, knownUrls, depths, durationMs, startedAt, usedSitemap, truncated, completeness } = summary!;
  yield `,"summary":${JSON.stringify({
    startUrl,
    baseDomain: new URL(startUrl).hostname,
    totalPages,
    successPages: totalPages - errorPages - emptyPages,
    errorPages,
    emptyPages,
    discoveredUrls: knownUrls,
    maxDepth: Math.max(0, depths.length - 1),
    crawlMode: crawllerMode(options.mode),
    workers: options.concurrency,
    crawlTime: `${(durationMs / 1000).toFixed(1)}s`,
    timestamp: startedAt,
    usedSitemap,
    truncated,
    completeness,
  })}}`;
}

import { takenBy } from "../../analysis/copies";
import { inlinksOf } from "../../analysis/inlinks";
import { prioritySteps } from "../../analysis/priority";
import type { ExportLink } from "../../model/export";
import type { ChunkStore } from "../../model/stored";
import { isPage, NO_URL } from "../../model/urls";
import type { FinishedCrawl } from "../../tables/crawl";
import { rowsOf } from "../../tables/list";
import type { PageReport } from "../../tables/schemas";

const INLINKS_SHOWN = 100;
const SOURCES_SEARCHED = 10_000;

/**
 * The ids of the pages that link to a URL. The link graph counts a link to a redirect as a link to the page where the
 * redirect ends. So for a redirect, that page and the pages that link to it are searched for the link itself.
 */
async function sourcesOf(crawl: FinishedCrawl, id: number, chunks: ChunkStore): Promise<number[]> {
  const final = crawl.urls.final(id);
  if (final === NO_URL || final === id) return inlinksOf(id, chunks);
  const candidates = new Set((await inlinksOf(final, chunks)).slice(0, SOURCES_SEARCHED));
  if (isPage(crawl.urls.state(final))) candidates.add(final);
  const sources: number[] = [];
  for await (const batch of crawl.pages(
    ["edges"],
    [...candidates].sort((a, b) => a - b),
  )) {
    for (const page of batch) if (page.edges.some((edge) => edge >>> 1 === id)) sources.push(page.id);
  }
  return sources;
}

/** Whether a link to one URL counts for another, through redirects or a canonical. */
function countsFor({ urls, ranks }: FinishedCrawl, target: number, id: number): boolean {
  const final = target === NO_URL ? NO_URL : urls.final(target);
  return final !== NO_URL && (final === id || takenBy(urls, ranks, final) === id);
}

async function occurrencesOf(crawl: FinishedCrawl, id: number): Promise<Pick<PageReport, "allLinks" | "allImages">> {
  const [page] = (await Array.fromAsync(crawl.pages(["occurrences"], [id]))).flat();
  if (!page?.occurrences) return { allLinks: null, allImages: null };
  const { links, images } = page.occurrences;
  return { allLinks: links.map(({ link, ...own }) => ({ url: link.url, rel: link.rel, ...own })), allImages: images };
}

/** One URL's row with every detail, the links to it, and the steps of its priority. */
export async function reportPage(crawl: FinishedCrawl, id: number, chunks: ChunkStore): Promise<PageReport> {
  const sources = await sourcesOf(crawl, id, chunks);
  const links: ExportLink[] = [];
  for await (const batch of crawl.pages(["links"], sources.slice(0, INLINKS_SHOWN))) {
    for (const page of batch) {
      const link = page.links.find((it) => it.id === id) ?? page.links.find((it) => countsFor(crawl, it.id, id));
      if (link) links.push({ url: page.url, anchor: link.anchor, rel: link.rel });
    }
  }
  const [page] = await rowsOf(crawl, [id], ["links", "content", "data"]);
  return {
    page: page!,
    ...(await occurrencesOf(crawl, id)),
    inlinks: { total: sources.length, links },
    priority: crawl.ranks.pageRank[id] ? prioritySteps(crawl, id) : [],
  };
}

import { isActive } from "../../model/api";
import type { Summary } from "../../model/export";
import { counted } from "../../model/wording";
import { awaitResults, crawlOf, crawlStatus, LONGEST_WAIT_MS, type ScratchCrawl, withScratchCrawl } from "../crawls";
import { foreignAnswer } from "../foreign";
import type { Call } from "../route";
import { mapOptions, startsAtSection } from "./options";
import type { MapBody } from "./schemas";

const USUAL_TIMEOUT_MS = 120_000;
const LONGEST_TIMEOUT_MS = 300_000;

const unfetched = ({ cutOff }: Summary): number => cutOff.find(({ reason }) => reason === "max-pages")?.urls ?? 0;

/** Waits for a crawl's results. At the deadline it cancels the crawl, which keeps what it has. */
async function resultsBy(call: Call, { id, object }: ScratchCrawl, deadline: number): Promise<Summary | null> {
  while (isActive(await crawlStatus(call, id, Math.min(deadline - Date.now(), LONGEST_WAIT_MS)))) {
    // It may end by itself just before the cancel.
    if (Date.now() >= deadline) await object.cancel().catch(() => {});
  }
  return (await awaitResults(call, id)).summary;
}

/**
 * Reads the sitemaps and the links of a few pages, and then of twice as many, for as long as that finds new URLs and
 * more are wanted. Returns a warning if there may be more.
 */
async function discover(call: Call, crawl: ScratchCrawl, body: MapBody): Promise<string | undefined> {
  const deadline = Date.now() + Math.min(body.timeout ?? USUAL_TIMEOUT_MS, LONGEST_TIMEOUT_MS);
  // The limit of a search counts only the URLs that match.
  const wanted = body.search ? Number.POSITIVE_INFINITY : body.limit;
  for (let [known, { maxPages }] = [0, crawl.spec.options]; ; ) {
    const summary = await resultsBy(call, crawl, deadline);
    const isLate = Date.now() >= deadline;
    const pages = summary?.fetchedPages ?? 0;
    const found = summary ? pages + unfetched(summary) : 0;
    if (found >= wanted || (!isLate && (body.sitemap === "only" || summary?.truncated === false))) return undefined;
    const next = Math.min(2 * maxPages, crawl.mostPages);
    if (isLate || found === pages || found <= known || next === maxPages)
      return `The links of ${counted(pages, "page")} were read; a crawl may find more.`;
    [known, maxPages] = [found, next];
    const { row } = await crawlOf(call, crawl.id);
    await crawl.object.continue({ ...crawl.spec, options: { ...crawl.spec.options, maxPages } }, row.revision);
  }
}

export function map(call: Call, body: MapBody): Promise<Response> {
  const input = mapOptions(body);
  return withScratchCrawl(call, "crawls", { input, startsAtSection: startsAtSection(input) }, async (crawl) => {
    const warning = await discover(call, crawl, body);
    const { limit, search, ignoreQueryParameters } = body;
    const request = { limit, search, ignoreQueryParameters, warning };
    const answer = await foreignAnswer(crawl.object, { answer: "firecrawl-map", ...request });
    // The crawl is deleted next, so nothing may be left to read from it.
    return new Response(await answer.arrayBuffer(), answer);
  });
}

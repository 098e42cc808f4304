import type { FirecrawlDocument } from "../../contract/responses";
import { firecrawlDocument } from "../../export/foreign/firecrawl-document";
import { isActive } from "../../model/api";
import { Problem } from "../../model/problem";
import { awaitResults, crawlStatus, LONGEST_WAIT_MS, lookUpPage, withScratchCrawl } from "../crawls";
import { foreignAnswer } from "../foreign";
import { type Call, type Route, route } from "../route";
import { activeJobs, formatsOf, jobRoutes, startJob, wantedOf } from "./jobs";
import { batchOptions, crawlOptions, mapOptions, readingOptions, startsAtSection } from "./options";
import { batchSchema, crawlSchema, type MapBody, mapSchema, scrapeSchema } from "./schemas";

/** The SDK repeats a request that answers 502, which would ask a dead site three times over. */
function withoutRetry(error: unknown): Response {
  const problem = Problem.from(error);
  if (problem?.code !== "unreachable") throw error;
  return Response.json({ success: false, error: problem.message, code: problem.code }, { status: 500 });
}

function map(call: Call, body: MapBody): Promise<Response> {
  const input = mapOptions(body);
  return withScratchCrawl(
    call,
    "crawls",
    { input, startsAtSection: startsAtSection(input) },
    async ({ id, object }) => {
      const { state } = await crawlStatus(call, id, Math.min(body.timeout ?? LONGEST_WAIT_MS, LONGEST_WAIT_MS));
      // It may end by itself just before the cancel.
      if (isActive({ state })) await object.cancel().catch(() => {});
      const { progress, summary, options } = await awaitResults(call, id);
      const isPartial = summary?.truncated !== false && (options.mode === "links" || state !== "complete");
      const warning = isPartial
        ? `The links of ${progress.crawled} pages were read; a crawl may find more.`
        : undefined;
      const { limit, search, ignoreQueryParameters } = body;
      const answer = await foreignAnswer(object, {
        answer: "firecrawl-map",
        limit,
        search,
        ignoreQueryParameters,
        warning,
      });
      // The crawl is deleted next, so nothing may be left to read from it.
      return new Response(await answer.arrayBuffer(), answer);
    },
  );
}

export const firecrawlRoutes: Route[] = [
  route(
    "POST /v2/scrape",
    {
      summary: "Firecrawl: one page as a document",
      access: "anyone",
      quota: "lookups",
      body: scrapeSchema,
      response: "FirecrawlScrape",
      isStreamed: true,
    },
    (call) => {
      const { url } = call.body;
      const options = readingOptions(call.body);
      const wanted = wantedOf(formatsOf(call.body), options.fields);
      return lookUpPage(call, { ...options, url }, { keepsHttpError: true }).then(
        ({ page, clamped }) => ({
          data: firecrawlDocument(page, wanted, { sourceURL: url, warnings: clamped }) as FirecrawlDocument,
        }),
        withoutRetry,
      );
    },
  ),
  route(
    "POST /v2/map",
    {
      summary: "Firecrawl: a site's URLs, from its sitemaps and its first pages",
      access: "anyone",
      quota: "crawls",
      body: mapSchema,
      response: "FirecrawlMap",
      isStreamed: true,
    },
    (call) => map(call, call.body).catch(withoutRetry),
  ),
  route(
    "POST /v2/crawl",
    {
      summary: "Firecrawl: start a crawl",
      access: "anyone",
      quota: "crawls",
      body: crawlSchema,
      response: "FirecrawlStarted",
    },
    async (call) => startJob(call, await crawlOptions(call.body), call.body.scrapeOptions),
  ),
  route(
    "GET /v2/crawl/active",
    {
      summary: "Firecrawl: your crawls that are under way",
      access: "user",
      response: "FirecrawlActiveJobs",
    },
    activeJobs,
  ),
  ...jobRoutes("/v2/crawl"),
  route(
    "POST /v2/batch/scrape",
    {
      summary: "Firecrawl: start scraping a list of URLs",
      access: "anyone",
      quota: "crawls",
      body: batchSchema,
      response: "FirecrawlStarted",
    },
    async (call) => {
      const { options, invalidURLs } = batchOptions(call.body);
      return { ...(await startJob(call, options, call.body)), invalidURLs };
    },
  ),
  ...jobRoutes("/v2/batch/scrape"),
];

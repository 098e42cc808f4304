import { trackPage } from "../../crawl/firecrawl/tracking";
import { firecrawlDocument, wantedOf } from "../../export/foreign/firecrawl-document";
import { withTlsNote } from "../../export/foreign/firecrawl-tls";
import { Problem } from "../../model/problem";
import type { FirecrawlScrape } from "../../model/schemas/firecrawl";
import { lookUpPage } from "../crawls";
import { type Call, type Route, route } from "../route";
import { formatsOf, trackingOf } from "./formats";
import { activeJobs, jobRoutes, startJob } from "./jobs";
import { map } from "./map";
import { batchOptions, crawlOptions, readingOptions } from "./options";
import { batchSchema, crawlSchema, mapSchema, type ScrapeOptions, scrapeSchema } from "./schemas";

/** The SDK repeats a request that answers 502, which would ask a dead site three times over. */
function withoutRetry(error: unknown): Response {
  const problem = Problem.from(error);
  if (problem?.code !== "unreachable") throw error;
  return Response.json({ success: false, error: withTlsNote(problem.message), code: problem.code }, { status: 500 });
}

async function scrape(call: Call, { url, ...reading }: ScrapeOptions & { url: string }): Promise<FirecrawlScrape> {
  const [options, tracking] = [readingOptions(reading), trackingOf(call, reading)];
  const { page, clamped } = await lookUpPage(call, { ...options, url }, { keepsHttpError: true });
  const wanted = wantedOf(formatsOf(reading), options.fields);
  const document = firecrawlDocument(page, wanted, { sourceURL: url, warnings: clamped });
  return { data: tracking ? await trackPage(call.env.DB, tracking, document) : document };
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
    (call) => scrape(call, call.body).catch(withoutRetry),
  ),
  route(
    "POST /v2/map",
    {
      summary: "Firecrawl: a site's URLs, from its sitemaps and its links",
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
    async (call) => {
      const { scrapeOptions: reading, webhook } = call.body;
      return startJob(call, { kind: "crawl", options: await crawlOptions(call.body), reading, webhook });
    },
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
      const job = { kind: "batch_scrape", options, reading: call.body, webhook: call.body.webhook } as const;
      return { ...(await startJob(call, job)), invalidURLs };
    },
  ),
  ...jobRoutes("/v2/batch/scrape"),
  route(
    "GET /v2/team/credit-usage",
    {
      summary: "Firecrawl: your page cap, as credits that are never used up. n8n tests its key with this.",
      access: "user",
      response: "FirecrawlCredits",
    },
    async ({ caller: { pageCap } }) => ({
      data: { remainingCredits: pageCap!, planCredits: pageCap!, billingPeriodStart: null, billingPeriodEnd: null },
    }),
  ),
];

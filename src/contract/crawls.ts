import * as z from "zod";
import { optionsSchema } from "../model/options";
import { paging, wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";

const { maxPages, auth, headers, cookies, proxy } = optionsSchema.shape;

/** The new page limit, and the credentials, which a finished crawl no longer has. */
export const continuation = z.strictObject({
  maxPages: maxPages.unwrap().optional().describe("The new limit, which counts the pages so far; 0 is your cap"),
  auth,
  proxy,
  headers: headers.unwrap().optional().describe(headers.description!),
  cookies: cookies.unwrap().optional().describe(cookies.description!),
});

export const CRAWL_ROUTES = {
  "POST /api/crawls": {
    summary: "Start a crawl",
    access: "anyone",
    quota: "crawls",
    body: optionsSchema,
    status: 202,
    response: "Started",
  },
  "POST /api/webcrawl/start": {
    summary: "Crawl a site, wait for it, and answer with the JSON export",
    access: "anyone",
    quota: "crawls",
    query: z.object({ all: z.stringbool().optional() }),
    body: optionsSchema,
    response: "FinishedCrawl",
    isStreamed: true,
  },
  "GET /api/crawls": {
    summary: "List your crawls, newest first",
    access: "user",
    query: z.object(paging(50)),
    response: "CrawlList",
  },
  "GET /api/crawls/:id": {
    summary: "A crawl's state, progress and summary",
    access: "anyone",
    query: z.object({
      wait: wholeNumber(0).default(0).describe("Milliseconds to wait for the crawl to stop, up to 30,000"),
    }),
    response: "CrawlStatusAndQuota",
  },
  "POST /api/crawls/:id/pause": {
    summary: "Pause a crawl",
    access: "anyone",
    response: "CrawlStatus",
  },
  "POST /api/crawls/:id/resume": {
    summary: "Resume a paused crawl or, with maxPages, continue one that a page limit cut off or that broke off",
    access: "anyone",
    body: continuation,
    response: "Resumed",
  },
  "POST /api/crawls/:id/cancel": {
    summary: "End a crawl, and keep what it has",
    access: "anyone",
    response: "CrawlStatus",
  },
  "POST /api/crawls/:id/audit": {
    summary: "Audit a stored crawl again, with no fetch; mute and thresholds replace the crawl's own",
    access: "anyone",
    quota: "lookups",
    body: z.strictObject({
      mute: optionsSchema.shape.mute.unwrap().optional(),
      thresholds: optionsSchema.shape.thresholds.unwrap().optional(),
    }),
    status: 202,
    response: "CrawlStatus",
  },
  "DELETE /api/crawls/:id": {
    summary: "Delete a crawl and all that it stored",
    access: "anyone",
    response: "Empty",
  },
  "POST /api/crawls/wake": {
    summary: "Set the alarms of everyone's crawls again, after the database was restored",
    access: "owner",
    query: z.object(paging(500)),
    response: "Woken",
  },
} satisfies RouteSpecs;

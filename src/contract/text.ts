import * as z from "zod";
import { FIRST_WAIT_MS } from "../model/limits";
import { MOST_HITS, paging, searchFields, wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";

export const TEXT_ROUTES = {
  "GET /api/crawls/:id/words": {
    summary:
      "Word counts by class of repetition and fuzzy band: the site's, each language's, and a page of its pages' and its path prefixes'",
    access: "anyone",
    query: z.object(paging(100)),
    response: "WordReport",
  },
  "GET /api/crawls/:id/search": {
    summary: "Search a crawl's text; 202 with progress while its index is built, so ask again",
    access: "anyone",
    query: z.object({
      ...searchFields,
      all: z.stringbool().optional().describe("Search noindex pages and duplicates too"),
      offset: wholeNumber(0, 1_000_000).default(0),
      limit: wholeNumber(0, MOST_HITS).default(10),
      wait: wholeNumber(0).default(FIRST_WAIT_MS).describe("Milliseconds to wait for the index, up to 30,000"),
    }),
    response: "SearchResults",
    isJob: true,
  },
  "POST /api/imports": {
    summary: "Store a bundle, sent as the body's bytes, as a crawl that can be searched",
    access: "user",
    query: z.object({
      id: z.string().min(1).max(100).optional().describe("The import that this bundle is a further part of"),
      more: z.stringbool().optional().describe("Another part follows"),
    }),
    status: 201,
    response: "Imported",
    rawBody: "application/octet-stream",
  },
} satisfies RouteSpecs;

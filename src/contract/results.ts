import * as z from "zod";
import { FORMAT_NAMES } from "../model/formats";
import { LIMITS } from "../model/limits";
import { PAGE_SORTS } from "../tables/list";
import { exportFile, pageQuery, paging, tableQuery, wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";
import { textQuery } from "./text-query";

const oneUrl = z.object({
  url: z.string().min(1).max(LIMITS.urlLength).describe("A URL, or a path on the crawl's site"),
});

export const RESULT_ROUTES = {
  "GET /api/crawls/:id/export": {
    summary: "An export, streamed",
    access: "anyone",
    query: z.object({
      format: z.enum(FORMAT_NAMES).default("json"),
      all: z.stringbool().optional().describe("List noindex pages and duplicates too"),
      part: wholeNumber(1).optional().describe("Which file of a split sitemap"),
      language: z.string().max(100).optional().describe("Which language's entries an XLIFF export holds"),
      inline: z.stringbool().optional(),
      pieces: z.stringbool().optional().describe("Answer with the first piece; Sitewalk-Next-Piece names the next"),
      since: z.string().max(100).optional().describe("An earlier crawl: write only what differs from it"),
      ...textQuery,
      ...pageQuery,
      table: z.string().max(100).optional().describe("The one table to write, as csv, jsonl or xlsx"),
      ...tableQuery,
    }),
    response: exportFile,
  },
  "GET /api/crawls/:id/export/:piece": {
    summary: "A later piece of an export. The file is whole after a piece without Sitewalk-Next-Piece.",
    access: "anyone",
    response: { mediaTypes: ["application/octet-stream"] },
  },
  "DELETE /api/crawls/:id/export/:piece": {
    summary: "Give up an export that was asked for in pieces, so that others need not wait for its memory",
    access: "anyone",
    response: "Empty",
  },
  "GET /api/crawls/:id/summary": {
    summary: "A finished crawl's summary, which says whether its result is whole",
    access: "anyone",
    response: "Summary",
  },
  "GET /api/crawls/:id/pages": {
    summary: "A page of the list of pages, filtered and sorted",
    access: "anyone",
    query: z.object({
      ...pageQuery,
      ...paging(100),
      sort: z.enum(PAGE_SORTS).default("crawl"),
      order: z.enum(["asc", "desc"]).default("asc"),
    }),
    response: "PageList",
  },
  "GET /api/crawls/:id/page": {
    summary: "One page: its facts, markdown, links in and out, and how its priority came about",
    access: "anyone",
    query: oneUrl,
    response: "PageReport",
  },
  "GET /api/crawls/:id/why": {
    summary: "How a URL was found, and why it was or was not fetched",
    access: "anyone",
    query: oneUrl,
    response: "Why",
  },
  "GET /api/crawls/:id/findings": {
    summary: "The audit: scores, findings, fixes and what was not measured",
    access: "anyone",
    response: "AuditReport",
  },
  "GET /api/crawls/:id/options": {
    summary: "The options and the list that start the same crawl again, and the names of the credentials that it needs",
    access: "anyone",
    response: "Repeat",
  },
} satisfies RouteSpecs;

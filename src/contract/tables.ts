import * as z from "zod";
import { FIRST_WAIT_MS } from "../model/limits";
import { paging, tableQuery, wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";

const wait = wholeNumber(0).default(FIRST_WAIT_MS).describe("Milliseconds to wait for the result, up to 30,000");

export const TABLE_ROUTES = {
  "GET /api/crawls/:id/tables": {
    summary: "A crawl's tables, with their columns and their numbers of rows",
    access: "anyone",
    response: "TableList",
  },
  "GET /api/crawls/:id/tables/:table": {
    summary: "Rows of a table, filtered and sorted; 202 with progress while it works, so ask again",
    access: "anyone",
    query: z.object({ ...tableQuery, ...paging(100), wait }),
    response: "TableRows",
    isJob: true,
  },
  "GET /api/crawls/:id/segments": {
    summary: "The counts and scores of each segment of the crawl's project; 202 with progress while it works",
    access: "anyone",
    query: z.object({ wait }),
    response: "SegmentResults",
    isJob: true,
  },
  "GET /api/projects/:id/segments": {
    summary: "A project's segments, which are named filters on its pages",
    access: "user",
    response: "SegmentList",
  },
  "PUT /api/projects/:id/segments/:name": {
    summary: "Save a segment, or replace the one of that name",
    access: "user",
    body: z.strictObject({ where: tableQuery.where.unwrap() }),
    response: "SegmentList",
  },
  "DELETE /api/projects/:id/segments/:name": {
    summary: "Delete a segment",
    access: "user",
    response: "SegmentList",
  },
} satisfies RouteSpecs;

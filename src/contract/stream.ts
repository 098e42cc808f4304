import * as z from "zod";
import { STREAM_FORMATS } from "../model/stream";
import { wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";
import { textQuery } from "./text-query";

export const STREAM_ROUTES = {
  "GET /api/crawls/:id/stream": {
    summary: "The next pages, in the order that they arrived, also while the crawl runs",
    access: "anyone",
    query: z.object({
      format: z.enum(STREAM_FORMATS).default("jsonl"),
      ...textQuery,
      cursor: z.string().max(100).optional().describe("From the last answer"),
      wait: wholeNumber(0, 30_000).default(20_000).describe("How many milliseconds to wait for a page"),
    }),
    response: "StreamBatch",
  },
} satisfies RouteSpecs;

import * as z from "zod";
import { FIRST_WAIT_MS } from "../model/limits";
import { paging, wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";

export const HISTORY_ROUTES = {
  "GET /api/projects/:id/runs": {
    summary: "A project's runs, newest first",
    access: "user",
    query: z.object({
      ...paging(50),
      extra: z.stringbool().default(false).describe("List the runs that had options of their own instead"),
    }),
    response: "RunList",
  },
  "GET /api/projects/:id/runs/:run": {
    summary: "One run, with what changed and its alert",
    access: "user",
    response: "RunAndAlert",
  },
  "GET /api/projects/:id/alerts": {
    summary: "A project's alerts, newest first",
    access: "user",
    query: z.object(paging(50)),
    response: "AlertList",
  },
  "GET /api/alerts": {
    summary: "The alerts of all your projects, newest first",
    access: "user",
    query: z.object(paging(50)),
    response: "AlertList",
  },
  "GET /api/compare": {
    summary: "What changed between two crawls, by path; 202 with progress while it works, so ask again",
    access: "anyone",
    query: z.object({
      before: z.string().min(1),
      after: z.string().min(1),
      wait: wholeNumber(0).default(FIRST_WAIT_MS).describe("Milliseconds to wait for the result, up to 30,000"),
    }),
    response: "Comparison",
    isJob: true,
  },
} satisfies RouteSpecs;

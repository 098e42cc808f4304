import * as z from "zod";
import { optionsSchema } from "../model/options";
import type { RouteSpecs } from "./spec";

export const LOOKUP_ROUTES = {
  "GET /api/webcrawl/health": {
    summary: "200 when the Worker and D1 work",
    access: "open",
    response: "Health",
  },
  "POST /api/page": {
    summary: "One page as markdown, with its facts and links",
    access: "anyone",
    quota: "lookups",
    body: optionsSchema,
    response: "FetchedPage",
  },
  "POST /api/probe": {
    summary: "What each mode would reach, and which to use",
    access: "anyone",
    quota: "lookups",
    body: optionsSchema,
    response: "Probed",
  },
  "GET /api/fetch-sitemap": {
    summary: "A site's sitemap, with CORS headers for the allowed origins",
    access: "anyone",
    query: z.object({ url: z.string().min(1) }),
    response: { mediaTypes: ["application/xml"] },
  },
  "GET /api/options": {
    summary: "A crawl's options, as JSON Schema",
    access: "open",
    response: "OptionsDescription",
  },
  "GET /api/rules": {
    summary: "The audit's rules",
    access: "open",
    response: "RuleList",
  },
} satisfies RouteSpecs;

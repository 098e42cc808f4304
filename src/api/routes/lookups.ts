import * as z from "zod";
import { ruleCatalogue } from "../../audit/audit";
import { optionsSchema } from "../../model/options";
import { setting } from "../../model/settings";
import { checkDatabase } from "../../store/health";
import { lookUpPage } from "../crawls";
import { fetchSitemap, probe } from "../lookups";
import { type Route, route } from "../route";

export const lookupRoutes: Route[] = [
  route({
    method: "GET",
    path: "/api/webcrawl/health",
    summary: "200 when the Worker and D1 work",
    access: "open",
    async handle({ env }) {
      await checkDatabase(env.DB);
      return { status: "ok", anonymous: setting(env, "SITEWALK_ANONYMOUS") };
    },
  }),
  route({
    method: "POST",
    path: "/api/page",
    summary: "One page as markdown, with its facts and links",
    access: "anyone",
    quota: "lookups",
    body: optionsSchema,
    handle: (call) => lookUpPage(call, call.body),
  }),
  route({
    method: "POST",
    path: "/api/probe",
    summary: "What each mode would reach, and which to use",
    access: "anyone",
    quota: "lookups",
    body: optionsSchema,
    handle: (call) => probe(call, call.body),
  }),
  route({
    method: "GET",
    path: "/api/fetch-sitemap",
    summary: "A site's sitemap, with CORS headers for the allowed origins",
    access: "anyone",
    query: z.object({ url: z.string().min(1) }),
    handle: (call) => fetchSitemap(call, call.query.url),
  }),
  route({
    method: "GET",
    path: "/api/options",
    summary: "A crawl's options, as JSON Schema",
    access: "open",
    handle: async () => ({ schema: z.toJSONSchema(optionsSchema, { io: "input" }) }),
  }),
  route({
    method: "GET",
    path: "/api/rules",
    summary: "The audit's rules",
    access: "open",
    handle: async () => ({ rules: ruleCatalogue() }),
  }),
];

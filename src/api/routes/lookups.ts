import * as z from "zod";
import { ruleCatalogue } from "../../audit/audit";
import { LOOKUP_ROUTES } from "../../contract/lookups";
import type { OptionsDescription } from "../../contract/responses";
import { optionsSchema } from "../../model/options";
import { setting } from "../../model/settings";
import { checkDatabase } from "../../store/health";
import { lookUpPage } from "../crawls";
import { fetchSitemap, probe } from "../lookups";
import { implement } from "../route";

export const lookupRoutes = implement(LOOKUP_ROUTES, {
  "GET /api/webcrawl/health": async ({ env }) => {
    await checkDatabase(env.DB);
    return { status: "ok", anonymous: setting(env, "SITEWALK_ANONYMOUS") };
  },
  "POST /api/page": (call) => lookUpPage(call, call.body),
  "POST /api/probe": (call) => probe(call, call.body),
  "GET /api/fetch-sitemap": (call) => fetchSitemap(call, call.query.url),
  "GET /api/options": async () =>
    ({ schema: z.toJSONSchema(optionsSchema, { io: "input" }) }) as unknown as OptionsDescription,
  "GET /api/rules": async () => ({ rules: ruleCatalogue() }),
});

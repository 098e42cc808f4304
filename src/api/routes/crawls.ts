import * as z from "zod";
import { checkAuditSettings } from "../../audit/audit";
import { statusOf } from "../../crawl/status";
import { optionsSchema } from "../../model/options";
import { listCrawls } from "../../store/crawls";
import { awaitResults, crawlOf, crawlStatus, LONGEST_WAIT_MS, startCrawl } from "../crawls";
import { exportCrawl } from "../downloads";
import { crawlsRemaining, spend } from "../quota";
import { type Route, route } from "../route";
import { paging, wholeNumber } from "./queries";

const control = (action: "pause" | "resume" | "cancel", summary: string): Route =>
  route({
    method: "POST",
    path: `/api/crawls/:id/${action}`,
    summary,
    access: "anyone",
    handle: async (call) => (await crawlOf(call, call.params.id!)).object[action](),
  });

export const crawlRoutes: Route[] = [
  route({
    method: "POST",
    path: "/api/crawls",
    summary: "Start a crawl",
    access: "anyone",
    quota: "crawls",
    body: optionsSchema,
    status: 202,
    handle: (call) => startCrawl(call, call.body),
  }),
  route({
    method: "POST",
    path: "/api/webcrawl/start",
    summary: "Crawl a site, wait for it, and answer with the JSON export",
    access: "anyone",
    quota: "crawls",
    query: z.object({ all: z.stringbool().optional() }),
    body: optionsSchema,
    async handle(call) {
      const started = await startCrawl(call, call.body, { isSmallByDefault: true });
      // The wait may be long, and a large list must not hold its memory through it.
      call.body = optionsSchema.parse({});
      call.requestBody.release();
      await awaitResults(call, started.id);
      return exportCrawl(call, started.id, {
        ...call.query,
        format: "json",
        inline: true,
        leading: { success: true, ...started },
      });
    },
  }),
  route({
    method: "GET",
    path: "/api/crawls",
    summary: "List your crawls, newest first",
    access: "user",
    query: z.object(paging(50)),
    async handle({ env, caller, query }) {
      const rows = await listCrawls(env.DB, { user: caller.user! }, query.limit, query.offset);
      return { crawls: rows.map((row) => statusOf(row, env)) };
    },
  }),
  route({
    method: "GET",
    path: "/api/crawls/:id",
    summary: "A crawl's state, progress and summary",
    access: "anyone",
    query: z.object({
      wait: wholeNumber(0).default(0).describe("Milliseconds to wait for the crawl to stop, up to 30,000"),
    }),
    async handle(call) {
      const status = await crawlStatus(call, call.params.id!, Math.min(call.query.wait, LONGEST_WAIT_MS));
      return { ...status, crawlsRemaining: await crawlsRemaining(call) };
    },
  }),
  control("pause", "Pause a crawl"),
  control("resume", "Resume a paused or interrupted crawl"),
  control("cancel", "End a crawl, and keep what it has"),
  route({
    method: "POST",
    path: "/api/crawls/:id/audit",
    summary: "Audit a stored crawl again, with no fetch; mute and thresholds replace the crawl's own",
    access: "anyone",
    quota: "lookups",
    body: z.strictObject({
      mute: optionsSchema.shape.mute.unwrap().optional(),
      thresholds: optionsSchema.shape.thresholds.unwrap().optional(),
    }),
    status: 202,
    async handle(call) {
      const { object } = await crawlOf(call, call.params.id!);
      await checkAuditSettings({ mute: [], thresholds: {}, ...call.body });
      await spend(call, "lookups");
      return object.audit(call.body);
    },
  }),
  route({
    method: "DELETE",
    path: "/api/crawls/:id",
    summary: "Delete a crawl and all that it stored",
    access: "anyone",
    async handle(call) {
      await (await crawlOf(call, call.params.id!)).object.delete();
      return {};
    },
  }),
];

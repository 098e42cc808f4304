import { checkAuditSettings } from "../../audit/audit";
import { CRAWL_ROUTES } from "../../contract/crawls";
import { statusOf } from "../../crawl/status";
import { optionsSchema } from "../../model/options";
import { listCrawls } from "../../store/crawls";
import { crawlsWithAlarms } from "../../store/wake";
import { awaitResults, crawlOf, crawlStatus, LONGEST_WAIT_MS, resumeCrawl, startCrawl } from "../crawls";
import { exportCrawl } from "../downloads";
import { crawlsRemaining, spend } from "../quota";
import { implement } from "../route";

export const crawlRoutes = implement(CRAWL_ROUTES, {
  "POST /api/crawls": (call) => startCrawl(call, call.body),
  "POST /api/webcrawl/start": async (call) => {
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
  "GET /api/crawls": async ({ env, caller, query }) => {
    const rows = await listCrawls(env.DB, { user: caller.user! }, query.limit, query.offset);
    return { crawls: rows.map((row) => statusOf(row, env)) };
  },
  "GET /api/crawls/:id": async (call) => {
    const status = await crawlStatus(call, call.params.id, Math.min(call.query.wait, LONGEST_WAIT_MS));
    return { ...status, crawlsRemaining: await crawlsRemaining(call) };
  },
  "POST /api/crawls/:id/pause": async (call) => (await crawlOf(call, call.params.id)).object.pause(),
  "POST /api/crawls/:id/resume": (call) => resumeCrawl(call, call.params.id, call.body),
  "POST /api/crawls/:id/cancel": async (call) => (await crawlOf(call, call.params.id)).object.cancel(),
  "POST /api/crawls/:id/audit": async (call) => {
    const { object } = await crawlOf(call, call.params.id);
    await checkAuditSettings({ mute: [], thresholds: {}, ...call.body });
    await spend(call, "lookups");
    return object.audit(call.body);
  },
  "DELETE /api/crawls/:id": async (call) => {
    await (await crawlOf(call, call.params.id)).object.delete();
    return {};
  },
  "POST /api/crawls/wake": async ({ env, query }) => {
    const ids = await crawlsWithAlarms(env.DB, query.limit, query.offset);
    for (const id of ids) await env.CRAWL.getByName(id).wake();
    return { woken: ids.length };
  },
});

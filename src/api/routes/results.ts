import { RESULT_ROUTES } from "../../contract/results";
import { repeatOf } from "../../crawl/repeat";
import { crawlOf } from "../crawls";
import { exportCrawl, exportPiece } from "../downloads";
import { implement } from "../route";

export const resultRoutes = implement(RESULT_ROUTES, {
  "GET /api/crawls/:id/export": (call) => exportCrawl(call, call.params.id, call.query),
  "GET /api/crawls/:id/export/:piece": (call) => exportPiece(call, call.params.id, call.params.piece),
  "DELETE /api/crawls/:id/export/:piece": async (call) => {
    await (await crawlOf(call, call.params.id)).object.cancelDownload(call.params.piece);
    return {};
  },
  "GET /api/crawls/:id/summary": async (call) => (await crawlOf(call, call.params.id)).object.summary(),
  "GET /api/crawls/:id/pages": async (call) => (await crawlOf(call, call.params.id)).object.pages(call.query),
  "GET /api/crawls/:id/page": async (call) => (await crawlOf(call, call.params.id)).object.page(call.query.url),
  "GET /api/crawls/:id/why": async (call) => (await crawlOf(call, call.params.id)).object.why(call.query.url),
  "GET /api/crawls/:id/findings": async (call) => (await crawlOf(call, call.params.id)).object.findings(),
  "GET /api/crawls/:id/options": async (call) =>
    repeatOf(call.env.DB, (await crawlOf(call, call.params.id)).row, call.caller.pageCap),
});

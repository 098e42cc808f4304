import { STREAM_ROUTES } from "../../contract/stream";
import { crawlOf } from "../crawls";
import { implement } from "../route";

export const streamRoutes = implement(STREAM_ROUTES, {
  "GET /api/crawls/:id/stream": async (call) => (await crawlOf(call, call.params.id)).object.stream(call.query),
});

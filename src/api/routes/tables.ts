import { TABLE_ROUTES } from "../../contract/tables";
import type { Polled } from "../../objects/background-tasks";
import { crawlOf } from "../crawls";
import { implement } from "../route";
import { putSegment, removeSegment, showSegments } from "../segments";
import { measureSegments, queryTable } from "../tables";

const answerOf = <T>(polled: Polled<T>): T | { progress: number } => ("value" in polled ? polled.value : polled);

export const tableRoutes = implement(TABLE_ROUTES, {
  "GET /api/crawls/:id/tables": async (call) => (await crawlOf(call, call.params.id)).object.tables(),
  "GET /api/crawls/:id/tables/:table": async (call) => {
    const { wait, ...query } = call.query;
    return answerOf(await queryTable(call, call.params.id, { ...query, table: call.params.table }, wait));
  },
  "GET /api/crawls/:id/segments": async (call) =>
    answerOf(await measureSegments(call, call.params.id, call.query.wait)),
  "GET /api/projects/:id/segments": (call) => showSegments(call, call.params.id),
  "PUT /api/projects/:id/segments/:name": (call) => putSegment(call, call.params.id, call.params.name, call.body.where),
  "DELETE /api/projects/:id/segments/:name": (call) => removeSegment(call, call.params.id, call.params.name),
});

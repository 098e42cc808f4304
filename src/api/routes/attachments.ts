import { ATTACHMENT_ROUTES } from "../../contract/attachments";
import { removeAttachment } from "../../crawl/attachments/remove";
import { crawlOf, LONGEST_WAIT_MS } from "../crawls";
import { migrationOf, startMigration } from "../migration";
import { implement } from "../route";

export const attachmentRoutes = implement(ATTACHMENT_ROUTES, {
  "POST /api/crawls/:id/attachments": async (call) => {
    const { object } = await crawlOf(call, call.params.id);
    return object.attachFile(call.query.name, await call.requestBody.bytes(), call.query.host);
  },
  "POST /api/crawls/:id/attachments/parts": async (call) => {
    const { object } = await crawlOf(call, call.params.id);
    return object.attachPart(await call.requestBody.bytes(), call.query);
  },
  "GET /api/crawls/:id/url-hashes": async (call) => (await crawlOf(call, call.params.id)).object.urlHashes(),
  "GET /api/crawls/:id/attachments": async (call) => (await crawlOf(call, call.params.id)).object.attachments(),
  "DELETE /api/crawls/:id/attachments/:attachment": async (call) => {
    await removeAttachment(call.env.DB, (await crawlOf(call, call.params.id)).row, call.params.attachment);
    return {};
  },
  "POST /api/crawls/:id/migration": (call) => startMigration(call, call.params.id, call.body),
  "GET /api/crawls/:id/migration": async (call) => {
    const polled = await migrationOf(call, call.params.id, Math.min(call.query.wait, LONGEST_WAIT_MS));
    return "value" in polled ? polled.value : polled;
  },
  "GET /api/crawls/:id/opportunities": async (call) => {
    const { wait, ...request } = call.query;
    const { object } = await crawlOf(call, call.params.id);
    const polled = await object.opportunities(request, Math.min(wait, LONGEST_WAIT_MS));
    return "value" in polled ? polled.value : { progress: polled.progress };
  },
});

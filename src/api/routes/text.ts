import { TEXT_ROUTES } from "../../contract/text";
import { newId } from "../../model/id";
import { checkUserRemains, crawlOf } from "../crawls";
import { implement } from "../route";
import { search } from "../search";

export const textRoutes = implement(TEXT_ROUTES, {
  "GET /api/crawls/:id/words": async (call) =>
    (await crawlOf(call, call.params.id)).object.words(call.query.offset, call.query.limit),
  "GET /api/crawls/:id/search": async (call) => {
    const { wait, ...query } = call.query;
    return search(call, call.params.id, query, wait);
  },
  "POST /api/imports": async (call) => {
    const { env, caller, requestBody, query } = call;
    const id = query.id ?? newId();
    const part = { id, bytes: await requestBody.bytes(), isFirst: !query.id, isLast: !query.more };
    const imported = await env.CRAWL.getByName(id).import({ ...part, user: caller.user!, pageCap: caller.pageCap! });
    await checkUserRemains(call, id);
    return imported;
  },
});

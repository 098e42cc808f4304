import * as z from "zod";
import { crawlsWithAlarms } from "../../store/wake";
import { type Route, route } from "../route";
import { paging } from "./queries";

export const wakeRoute: Route = route({
  method: "POST",
  path: "/api/crawls/wake",
  summary: "Set the alarms of everyone's crawls again, after the database was restored",
  access: "owner",
  query: z.object(paging(500)),
  async handle({ env, query }) {
    const ids = await crawlsWithAlarms(env.DB, query.limit, query.offset);
    for (const id of ids) await env.CRAWL.getByName(id).wake();
    return { woken: ids.length };
  },
});

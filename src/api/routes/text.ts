import * as z from "zod";
import { newId } from "../../model/id";
import { FIRST_WAIT_MS } from "../../model/limits";
import { crawlOf } from "../crawls";
import { type Route, route } from "../route";
import { MOST_HITS, search, searchFields } from "../search";
import { paging, wholeNumber } from "./queries";

export const textRoutes: Route[] = [
  route({
    method: "GET",
    path: "/api/crawls/:id/words",
    summary:
      "Word counts by class of repetition and fuzzy band: the site's, each language's, and a page of its pages' and its path prefixes'",
    access: "anyone",
    query: z.object(paging(100)),
    handle: async (call) => (await crawlOf(call, call.params.id!)).object.words(call.query.offset, call.query.limit),
  }),
  route({
    method: "GET",
    path: "/api/crawls/:id/search",
    summary: "Search a crawl's text; 202 with progress while its index is built, so ask again",
    access: "anyone",
    query: z.object({
      ...searchFields,
      offset: wholeNumber(0, 1_000_000).default(0),
      limit: wholeNumber(0, MOST_HITS).default(10),
      wait: wholeNumber(0).default(FIRST_WAIT_MS).describe("Milliseconds to wait for the index, up to 30,000"),
    }),
    async handle(call) {
      const { wait, ...query } = call.query;
      const answer = await search(call, call.params.id!, query, wait);
      return "progress" in answer ? Response.json({ success: true, ...answer }, { status: 202 }) : answer;
    },
  }),
  route({
    method: "POST",
    path: "/api/imports",
    summary: "Store a bundle, sent as the body's bytes, as a crawl that can be searched",
    access: "user",
    query: z.object({
      id: z.string().min(1).max(100).optional().describe("The import that this bundle is a further part of"),
      more: z.stringbool().optional().describe("Another part follows"),
    }),
    status: 201,
    async handle({ env, caller, requestBody, query }) {
      const id = query.id ?? newId();
      const part = { id, bytes: await requestBody.bytes(), isFirst: !query.id, isLast: !query.more };
      return env.CRAWL.getByName(id).import({ ...part, user: caller.user!, pageCap: caller.pageCap! });
    },
  }),
];

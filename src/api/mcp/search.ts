import * as z from "zod";
import { MOST_HITS, searchFields } from "../../contract/queries";
import { completenessNotice } from "../../model/completeness";
import { search } from "../search";
import { crawlArgument, crawlIdOf, nextOffset, pageArguments, tool, waitArgument } from "./tool";

export const searchPages = tool({
  name: "search_pages",
  description:
    "Search the text of a crawl's pages, with no fetch. It gives the best pages with a snippet of each; read_page gives the section that a result's URL names, or without its #fragment the whole page.",
  input: z.strictObject({
    crawl: crawlArgument,
    query: searchFields.q,
    rank: searchFields.rank,
    all: z.boolean().optional().describe("Search noindex pages and duplicates too"),
    offset: pageArguments(10).offset,
    limit: z.int().min(1).max(MOST_HITS).default(10),
    waitSeconds: waitArgument,
  }),
  async run(call, { crawl, query: q, waitSeconds, ...rest }) {
    const answer = await search(call, await crawlIdOf(call, crawl), { q, ...rest }, waitSeconds * 1000);
    if ("progress" in answer) return { state: "working", progress: answer.progress, next: "Make the same call again." };
    const { total, isPartial, hits, completeness } = answer;
    const pages = hits.map(({ url, anchor, title, snippet }) => ({
      url: anchor ? `${url}#${anchor}` : url,
      title,
      snippet: snippet.map(({ text }) => text).join(""),
    }));
    return {
      total,
      isPartial,
      completeness: completeness.state,
      nextOffset: nextOffset(rest.offset, hits.length, total),
      site: { pages, notice: completenessNotice(completeness) ?? undefined },
    };
  },
});

import * as z from "zod";
import { PAGE_FILTERS, PAGE_SORTS } from "../../tables/list";
import { otherUrlsTable } from "../../tables/other-urls";
import { pagesTable } from "../../tables/pages";
import type { PageList } from "../../tables/schemas";
import { crawlOf } from "../crawls";
import { crawlArgument, crawlIdOf, nextOffset, pageArguments, tool } from "./tool";

const listed = [...pagesTable.columns, ...otherUrlsTable.columns].filter(({ detail }) => !detail);
const COLUMN_NAMES = [...new Set(listed.map(({ name }) => name))];

export const listPagesTool = tool({
  name: "list_pages",
  description:
    "A crawl's pages, filtered and sorted, with the columns that you name. The filters errors, redirects and unvisited list URLs that gave no page.",
  input: z.strictObject({
    crawl: crawlArgument,
    q: z.string().max(500).optional().describe("Text that the URL must contain"),
    filter: z.enum(PAGE_FILTERS).default("all"),
    sort: z.enum(PAGE_SORTS).default("crawl"),
    order: z.enum(["asc", "desc"]).default("asc"),
    columns: z.array(z.enum(COLUMN_NAMES)).default(["status", "title", "reason"]),
    ...pageArguments(20),
  }),
  async run(call, { crawl, columns, ...query }) {
    const { object } = await crawlOf(call, await crawlIdOf(call, crawl));
    // Without results there is no order, no rank and no whole list, and this call then fails with the reason.
    await object.summary();
    const { total, pages }: PageList = JSON.parse(await object.pages(query));
    const rows = pages.map((row) =>
      Object.fromEntries(["url", ...columns].map((name) => [name, Reflect.get(row, name)])),
    );
    return { total, nextOffset: nextOffset(query.offset, rows.length, total), site: { rows } };
  },
});

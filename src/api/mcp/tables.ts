import * as z from "zod";
import type { SegmentResults, TableList, TableRows } from "../../model/schemas/tables";
import type { Polled } from "../../objects/background-tasks";
import { formatNames } from "../../tables/query/filter-syntax";
import { crawlOf } from "../crawls";
import { putSegment } from "../segments";
import { measureSegments, queryTable } from "../tables";
import {
  type Answer,
  crawlArgument,
  crawlIdOf,
  nextOffset,
  pageArguments,
  projectArgument,
  tool,
  waitArgument,
} from "./tool";

export const stillWorking = (progress: number): Answer => ({ progress, next: "Call again with the same arguments." });

/** One poll does only so much work, and an agent has no progress bar, so this polls until the time is up. */
export async function within<T>(waitMs: number, poll: (waitMs: number) => Promise<Polled<T>>): Promise<Polled<T>> {
  const end = Date.now() + waitMs;
  let polled = await poll(waitMs);
  while ("progress" in polled && Date.now() < end) polled = await poll(end - Date.now());
  return polled;
}

const where = z
  .string()
  .max(8000)
  .describe(
    'Conditions that must all hold: status>=400 position=content,footer title~"red shoes" url^=/blog/ url$=.pdf. Also != and !~. A name alone is true or not empty; !name is the opposite.',
  );

export const listTables = tool({
  name: "list_tables",
  description:
    "A crawl's tables with their columns and totals, and its project's segments with their counts and scores.",
  input: z.strictObject({ crawl: crawlArgument, waitSeconds: waitArgument }),
  async run(call, { crawl, waitSeconds }) {
    const id = await crawlIdOf(call, crawl);
    const measured = await within(waitSeconds * 1000, (ms) => measureSegments(call, id, ms));
    if ("progress" in measured) return stillWorking(measured.progress);
    const { segments }: SegmentResults = JSON.parse(measured.value);
    const { tables }: TableList = JSON.parse(await (await crawlOf(call, id)).object.tables());
    return {
      tables: tables.map(({ name, total, notice, columns }) => ({
        name,
        total,
        notice,
        columns: columns.map((column) => column.name),
      })),
      segments,
    };
  },
});

export const queryTableTool = tool({
  name: "query_table",
  description:
    "Rows of a crawl's table, filtered and sorted by any column. For broken links, use the table links and the filter broken.",
  input: z.strictObject({
    crawl: crawlArgument,
    table: z
      .string()
      .min(1)
      .max(100)
      .describe("pages, other-urls, urls, links, images, redirects, cases, or another from list_tables"),
    where: where.optional(),
    sort: z.string().max(200).optional().describe("A column"),
    order: z.enum(["asc", "desc"]).default("asc"),
    columns: z.array(z.string().max(200)).max(100).optional(),
    segment: z.string().max(200).optional(),
    ...pageArguments(20),
    waitSeconds: waitArgument,
  }),
  async run(call, { crawl, columns = [], waitSeconds, ...query }) {
    const id = await crawlIdOf(call, crawl);
    // Without results there is no whole list, and this call then fails with the reason.
    await (await crawlOf(call, id)).object.summary();
    const request = { ...query, columns: formatNames(columns) };
    const polled = await within(waitSeconds * 1000, (ms) => queryTable(call, id, request, ms));
    if ("progress" in polled) return stillWorking(polled.progress);
    const { total, rows, notice }: TableRows = JSON.parse(polled.value);
    return { total, notice, nextOffset: nextOffset(query.offset, rows.length, total), site: { rows } };
  },
});

export const saveSegmentTool = tool({
  name: "save_segment",
  description: "Saves a filter on a project's pages under a name. list_tables then gives its counts and score.",
  input: z.strictObject({ project: projectArgument, name: z.string().max(200), where }),
  acts: true,
  run: (call, input) => putSegment(call, input.project, input.name, input.where),
});

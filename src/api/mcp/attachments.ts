import * as z from "zod";
import { IGNORE_MENUS, opportunityFields } from "../../contract/attachments";
import { ATTACHMENT_LIMITS } from "../../model/attachments";
import { Problem } from "../../model/problem";
import { type AttachmentList, hostField, MigrationList } from "../../model/schemas/attachments";
import { crawlOf } from "../crawls";
import { migrationOf, startMigration } from "../migration";
import { crawlArgument, crawlIdOf, nextOffset, pageArguments, tool, waitArgument } from "./tool";

export const attachData = tool({
  name: "attach_data",
  description:
    "Join a Search Console CSV, any CSV with a URL column, or log lines with a crawl. Without text, list what is attached. query_table then has the table traffic, and pages have clicks or hits.",
  acts: true,
  input: z.strictObject({
    crawl: crawlArgument,
    text: z.string().min(1).max(ATTACHMENT_LIMITS.serverSheetBytes).optional().describe("The file's content"),
    name: z.string().min(1).max(150).default("upload"),
    host: hostField,
  }),
  async run(call, { crawl, text, name, host }) {
    const { object } = await crawlOf(call, await crawlIdOf(call, crawl));
    const added = text === undefined ? undefined : await object.attachFile(name, new TextEncoder().encode(text), host);
    const { attachments, counts }: AttachmentList = await object.attachments();
    return { counts, site: { attachments, replaced: added?.replaced } };
  },
});

export const checkMigration = tool({
  name: "check_migration",
  description:
    "Fetch old URLs and judge where each leads, against a crawl of the new site. Without urls, give the last check's result. query_table then has the table migration, a row for each URL.",
  acts: true,
  input: z.strictObject({
    crawl: crawlArgument,
    urls: MigrationList.shape.urls.optional(),
    expected: MigrationList.shape.expected,
    host: hostField,
    waitSeconds: waitArgument,
  }),
  async run(call, { crawl, urls, expected, host, waitSeconds }) {
    if (expected && !urls) throw new Problem("invalid", "Give `urls` with `expected`.");
    const id = await crawlIdOf(call, crawl);
    if (urls) await startMigration(call, id, { name: "list", urls, expected, host });
    const polled = await migrationOf(call, id, waitSeconds * 1000);
    if ("progress" in polled) return { state: "working", progress: polled.progress, next: "Call again without urls." };
    const { name, notices, ...result } = polled.value;
    return { ...result, site: { name, notices } };
  },
});

export const findLinkOpportunities = tool({
  name: "find_link_opportunities",
  description:
    "The pages whose text mentions a page or a phrase and that do not link to it, strongest first, each with the sentence.",
  input: z.strictObject({
    crawl: crawlArgument,
    ...opportunityFields,
    ignoreMenus: z.boolean().default(false).describe(IGNORE_MENUS),
    ...pageArguments(10),
    waitSeconds: waitArgument,
  }),
  async run(call, { crawl, waitSeconds, ...request }) {
    const { object } = await crawlOf(call, await crawlIdOf(call, crawl));
    const polled = await object.opportunities(request, waitSeconds * 1000);
    if ("progress" in polled) return { state: "working", progress: polled.progress, next: "Make the same call again." };
    const { total, linkedFromMenus, ...site } = polled.value;
    return { total, linkedFromMenus, nextOffset: nextOffset(request.offset, site.opportunities.length, total), site };
  },
});

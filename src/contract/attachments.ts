import * as z from "zod";
import { FIRST_WAIT_MS, LIMITS } from "../model/limits";
import { optionsSchema } from "../model/options";
import { hostField, MigrationList } from "../model/schemas/attachments";
import { paging, wholeNumber } from "./queries";
import type { RouteSpecs } from "./spec";

const wait = wholeNumber(0).default(FIRST_WAIT_MS).describe("Milliseconds to wait for the result, up to 30,000");

export const opportunityFields = {
  url: z
    .string()
    .min(1)
    .max(LIMITS.urlLength)
    .optional()
    .describe("The page to link to: a URL, or a path on the crawl's site"),
  phrase: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe("The words to look for. By default, the page's heading, title and usual anchors."),
};

export const IGNORE_MENUS = "Also list the pages that link to it only from a menu, a sidebar or a footer";

const { auth, headers, cookies, proxy } = optionsSchema.shape;

export const ATTACHMENT_ROUTES = {
  "POST /api/crawls/:id/attachments": {
    summary:
      "Attach a Search Console export, a CSV file with a URL column, or a server's log, sent as the body's bytes",
    access: "user",
    query: z.object({
      name: z.string().min(1).max(150).default("upload").describe("The name of the file"),
      host: hostField,
    }),
    rawBody: "application/octet-stream",
    status: 201,
    response: "Attached",
  },
  "POST /api/crawls/:id/attachments/parts": {
    summary:
      "Attach a large file that the caller has read, as parts of JSON: { info, rows }. The last part attaches it.",
    access: "user",
    query: z.object({
      upload: z.string().min(1).max(100).optional().describe("From the answer to the first part"),
      part: wholeNumber(0).default(0),
      more: z.stringbool().default(false).describe("Another part follows"),
    }),
    rawBody: "application/octet-stream",
    response: "UploadAnswer",
  },
  "GET /api/crawls/:id/url-hashes": {
    summary:
      "Hashes of the crawl's URLs, by which a reader of a large log knows which URLs must keep a row of their own",
    access: "user",
    response: "UrlHashes",
  },
  "GET /api/crawls/:id/attachments": {
    summary: "The files that are attached to a crawl or its project, and how many URLs each of their lists has",
    access: "anyone",
    response: "AttachmentList",
  },
  "DELETE /api/crawls/:id/attachments/:attachment": {
    summary: "Remove an attached file, by its id or its name",
    access: "user",
    response: "Empty",
  },
  "POST /api/crawls/:id/migration": {
    summary: "Start to check a list of old URLs against this crawl of the new site",
    access: "user",
    body: z.strictObject({ ...MigrationList.shape, auth, headers, cookies, proxy }),
    status: 202,
    response: "MigrationStarted",
  },
  "GET /api/crawls/:id/migration": {
    summary:
      "How many old URLs got each verdict; 202 with progress while they are checked. The table `migration` has the rows.",
    access: "user",
    query: z.object({ wait }),
    response: "Migration",
    isJob: true,
  },
  "GET /api/crawls/:id/opportunities": {
    summary: "The pages that mention a page or a phrase and do not link to it; 202 with progress while it works",
    access: "anyone",
    query: z.object({
      ...opportunityFields,
      ignoreMenus: z.stringbool().default(false).describe(IGNORE_MENUS),
      ...paging(50),
      wait,
    }),
    response: "Opportunities",
    isJob: true,
  },
} satisfies RouteSpecs;

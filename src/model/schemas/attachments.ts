import * as z from "zod";
import {
  ATTACHMENT_KINDS,
  ATTACHMENT_LIMITS,
  COMBINATIONS,
  KNOWN_COLUMNS,
  type KnownColumn,
  VERDICTS,
  type Verdict,
} from "../attachments";
import { LIMITS } from "../limits";
import { count, flag, number, text, texts } from "./basics";

const columnType = z.enum(["number", "text"]);

export const DataColumn = z.object({
  label: text.max(200),
  type: columnType,
  combine: z.enum(COMBINATIONS),
  known: z.enum(Object.keys(KNOWN_COLUMNS) as KnownColumn[]).optional(),
});
export type DataColumn = z.output<typeof DataColumn>;

export type Cell = number | string | null;

/** A URL, or a path on the crawl's site, and then a value for each column. */
export type DataRow = [url: string, ...values: Cell[]];

/** What a reader found in a file, apart from the rows. */
export const DataInfo = z.object({
  kind: z.enum(ATTACHMENT_KINDS),
  name: text.min(1).max(200).describe("The name of the file"),
  columns: z.array(DataColumn).max(ATTACHMENT_LIMITS.columns),
  notices: z.array(text.max(2000)).max(100).describe("What was left out of the file, and how it was understood"),
  from: z.iso.datetime().nullable().describe("The time of a log's first request"),
  to: z.iso.datetime().nullable().describe("The time of a log's last request"),
});
export type DataInfo = z.output<typeof DataInfo>;

export type Dataset = DataInfo & { rows: DataRow[] };

export const Attachment = z.object({
  id: text,
  ...DataInfo.shape,
  createdAt: text,
  shared: flag.describe("It belongs to the crawl's project, so all the project's runs have it"),
  columns: z.array(z.object({ name: text, label: text, type: columnType })).describe("The columns that it gives"),
  urls: count,
  matched: count.describe("Its URLs that this crawl knows"),
  unmatched: count,
});
export type Attachment = z.output<typeof Attachment>;

export const Attached = z.object({
  attachment: Attachment,
  replaced: texts.describe("The names of the earlier files that it took the place of"),
});
export type Attached = z.output<typeof Attached>;

export const UploadAnswer = z.union([z.object({ upload: text.describe("Send it with each further part") }), Attached]);
export type UploadAnswer = z.output<typeof UploadAnswer>;

export const UrlHashes = z.object({
  hashes: z.array(number).describe("A hash of the path of each URL that the crawl knows"),
});
export type UrlHashes = z.output<typeof UrlHashes>;

const maybeCount = (description: string): z.ZodNullable<typeof count> => count.nullable().describe(description);

export const AttachmentList = z.object({
  attachments: z.array(Attachment),
  counts: z
    .object({
      unmatched: maybeCount("URLs in the data that the crawl does not know"),
      unlinked: maybeCount("URLs with traffic that no crawled page links to"),
      failing: maybeCount("URLs that fail and still have traffic"),
      botWaste: maybeCount("URLs at which bots got an error or a redirect"),
      neverFetched: maybeCount("Indexable pages that Googlebot did not fetch"),
    })
    .describe("The rows of each filter of the table `traffic`. Null where the data for it is not attached."),
});
export type AttachmentList = z.output<typeof AttachmentList>;

const writtenUrls = z.array(text.max(LIMITS.urlLength)).max(ATTACHMENT_LIMITS.migrationRows);

export const hostField = text
  .min(1)
  .max(300)
  .optional()
  .describe("URLs on this host are taken to be on the crawl's site, as when the crawl is of a staging copy");

export const MigrationList = z.object({
  name: text.min(1).max(200).default("list").describe("The name of the file"),
  urls: writtenUrls.min(1).describe("The old URLs, or paths on the crawl's site"),
  expected: writtenUrls.optional().describe("Where each should lead, in the same order. Empty text expects nothing."),
  host: hostField,
});
export type MigrationList = z.output<typeof MigrationList>;

export const VerdictName = z.enum(Object.keys(VERDICTS) as Verdict[]);

export const MigrationStarted = z.object({ check: text.describe("The id of the crawl that fetches the old URLs") });
export type MigrationStarted = z.output<typeof MigrationStarted>;

export const Migration = z.object({
  name: text,
  checkedAt: text,
  rows: count,
  verdicts: z.array(z.object({ verdict: VerdictName, count, isFault: flag })).describe("The worst come first"),
  notices: texts,
});
export type Migration = z.output<typeof Migration>;

export const Opportunity = z.object({
  url: text,
  title: text.nullable(),
  pageRank: number,
  phrase: text.describe("The words to link, as the page has them"),
  sentence: text,
  mentions: count,
});
export type Opportunity = z.output<typeof Opportunity>;

export const Opportunities = z.object({
  target: text.nullable().describe("The page to link to. Null for a phrase that is no page's heading or title."),
  phrases: texts.describe("What was looked for"),
  total: count,
  linkedFromMenus: count.describe("Pages that mention it, but are left out because a menu or a footer links to it"),
  opportunities: z.array(Opportunity).describe("The highest PageRank comes first"),
});
export type Opportunities = z.output<typeof Opportunities>;

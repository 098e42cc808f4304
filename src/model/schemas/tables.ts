import * as z from "zod";
import { Scores } from "./audit";
import { count, flag, text, texts } from "./basics";

export const ColumnDescription = z.object({
  name: text,
  label: text,
  type: z.enum(["text", "url", "number", "boolean", "list"]),
  values: texts.optional().describe("All the values that the column can have, where it has a fixed set"),
  description: text.optional(),
  isShown: flag.describe("It is among the columns that a query gets when it names none"),
});
export type ColumnDescription = z.output<typeof ColumnDescription>;

const notice = text.optional().describe("What the user should know of the table. It names options in backticks");

export const TableDescription = z.object({
  name: text,
  label: text,
  total: count.nullable().describe("Null where the rows have not been counted. A query with limit=0 counts them"),
  notice,
  columns: z.array(ColumnDescription),
});
export type TableDescription = z.output<typeof TableDescription>;

export const TableList = z.object({ tables: z.array(TableDescription) });
export type TableList = z.output<typeof TableList>;

export const TableRows = z.object({
  total: count.describe("All the rows that match, not only these"),
  columns: texts,
  rows: z.array(z.record(text, z.unknown())).describe("Each has a field for each column, which is null if it is empty"),
  notice,
});
export type TableRows = z.output<typeof TableRows>;

export const Segment = z.object({ name: text, where: text.describe("A filter on the table `pages`") });
export type Segment = z.output<typeof Segment>;

export const SegmentList = z.object({ segments: z.array(Segment) });
export type SegmentList = z.output<typeof SegmentList>;

export const SegmentResult = z.object({
  ...Segment.shape,
  counts: z.object({ pages: count, indexable: count, "other-urls": count, cases: count }),
  scores: Scores.nullable().describe("Null where the crawl has no audit"),
  problem: text.optional().describe("Why the filter cannot be used on this crawl. The counts are then zero"),
});
export type SegmentResult = z.output<typeof SegmentResult>;

export const SegmentResults = z.object({ segments: z.array(SegmentResult) });
export type SegmentResults = z.output<typeof SegmentResults>;

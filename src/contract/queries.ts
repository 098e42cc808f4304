import * as z from "zod";
import { FORMATS } from "../model/formats";
import { SEARCH_ORDERS } from "../model/search";
import { PAGE_FILTERS } from "../tables/list";

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER): z.ZodCoercedNumber =>
  z.coerce.number().int().min(least).max(most);

export const paging = (limit: number): Record<"offset" | "limit", z.ZodDefault<z.ZodCoercedNumber>> => ({
  offset: wholeNumber(0).default(0),
  limit: wholeNumber(0, 1000).default(limit),
});

export const pageQuery = {
  q: z.string().max(500).optional().describe("Text that the URL holds"),
  filter: z.enum(PAGE_FILTERS).optional(),
  canonicalOnly: z.stringbool().optional(),
  rule: z.string().max(100).optional().describe("Only URLs that fail this audit rule"),
};

export const tableQuery = {
  where: z
    .string()
    .max(8000)
    .optional()
    .describe('A filter, such as `status>=400 position=content anchor~"read more"`'),
  sort: z.string().max(200).optional().describe("A column's name"),
  order: z.enum(["asc", "desc"]).default("asc"),
  columns: z.string().max(8000).optional().describe("Names of columns, separated by commas"),
  segment: z.string().max(200).optional().describe("Only the rows of the pages in this segment of the crawl's project"),
};

export const MOST_HITS = 50;

export const searchFields = {
  q: z.string().max(1000).describe("Words, and phrases in double quotes"),
  rank: z.enum(SEARCH_ORDERS).default("text").describe("Order by how well the text matches, or by PageRank"),
};

/** The response of a route that answers with an export, in any format. */
export const exportFile = { mediaTypes: Object.values(FORMATS).map(({ contentType }) => contentType) };

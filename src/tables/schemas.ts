import * as z from "zod";
import { LINK_ELEMENTS, POSITIONS } from "../model/page";
import { count, number, text } from "../model/schemas/basics";
import { clamped } from "../model/schemas/crawls";
import { otherUrlsTable } from "./other-urls";
import { pagesTable } from "./pages";
import { link } from "./values";

// The API's answers that hold rows. As with `model/schemas`, only the OpenAPI document needs more than their types.

export const ExportPage = pagesTable.schema();
export const OtherUrl = otherUrlsTable.schema();

const pageOrOtherUrl = z.union([ExportPage, OtherUrl]);

/** Until the crawl has results, ranks are zero and pages come only in crawl order. */
export const PageList = z.object({
  total: count,
  pages: z.array(pageOrOtherUrl),
  stats: z
    .object({
      indexable: count,
      duplicates: count,
      orphans: count,
      errors: count,
      words: count,
      meanDepth: number.nullable(),
    })
    .describe("Counts over everything that matches, not only this part of the list"),
});
export type PageList = z.output<typeof PageList>;

const position = z.enum(POSITIONS);
const linkOccurrence = z.object({ ...link.shape, element: z.enum(LINK_ELEMENTS), position });
const imageOccurrence = z.object({
  url: text,
  alt: text.nullable(),
  width: count.nullable(),
  height: count.nullable(),
  position,
});

export const PageReport = z.object({
  page: pageOrOtherUrl,
  allLinks: z.array(linkOccurrence).nullable().describe("Every link on the page, in order; null if not measured"),
  allImages: z.array(imageOccurrence).nullable().describe("Every image on the page, in order; null if not measured"),
  inlinks: z.object({ total: count, links: z.array(link) }),
  priority: z.array(z.object({ label: text, value: number })).describe("The steps that add up to the page's priority"),
});
export type PageReport = z.output<typeof PageReport>;

export const FetchedPage = z.object({ page: pageOrOtherUrl, clamped });
export type FetchedPage = z.output<typeof FetchedPage>;

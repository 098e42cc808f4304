import * as z from "zod";
import type * as model from "../export";
import { ORIGINS, URL_STATES } from "../urls";
import { count, flag, number, text, texts } from "./basics";
import { clamped } from "./crawls";

export const ExportPage = z.custom<model.ExportPage>();
export type ExportPage = z.output<typeof ExportPage>;

export const OtherUrl = z.custom<model.OtherUrl>();
export type OtherUrl = z.output<typeof OtherUrl>;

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

export const PageReport = z.object({
  page: pageOrOtherUrl,
  inlinks: z.object({ total: count, links: z.array(z.object({ url: text, anchor: text, rel: text })) }),
  priority: z.array(z.object({ label: text, value: number })).describe("The steps that add up to the page's priority"),
});
export type PageReport = z.output<typeof PageReport>;

export const FetchedPage = z.object({ page: pageOrOtherUrl, clamped });
export type FetchedPage = z.output<typeof FetchedPage>;

export const Why = z.object({
  url: text,
  known: flag,
  state: z.enum(URL_STATES).nullable(),
  foundBy: z.enum(ORIGINS).nullable(),
  path: texts.describe("The URLs that lead to this one, from the start or from where it was first named"),
  explanation: texts.describe("How the URL was found, and why it was or was not fetched"),
});
export type Why = z.output<typeof Why>;

import * as z from "zod";
import { count, number, text } from "./basics";

/** A file that Lighthouse blames. */
export const Waste = z.object({ url: text, ms: number.optional(), bytes: number.optional() });
export type Waste = z.output<typeof Waste>;

const wastes = z.array(Waste).nullable().describe("Null where Lighthouse's result lacks this audit");

/** What is kept of a Lighthouse result. */
export const PageSpeedMeasures = z.object({
  score: number.nullable().describe("From 0 to 100"),
  lcp: z
    .object({ ms: number, element: text.nullable(), phases: z.array(z.object({ name: text, ms: number })) })
    .nullable(),
  renderBlocking: wastes,
  unusedJavascript: wastes,
  fontDisplay: wastes,
  shortCache: wastes,
});
export type PageSpeedMeasures = z.output<typeof PageSpeedMeasures>;

/** One page's test. It has either measures or an error. */
export const PageSpeedResult = z.object({
  url: text,
  pages: count.describe("How many pages share this page's template"),
  measures: PageSpeedMeasures.nullable(),
  error: text.nullable(),
});
export type PageSpeedResult = z.output<typeof PageSpeedResult>;

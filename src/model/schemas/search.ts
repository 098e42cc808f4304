import * as z from "zod";
import { count, flag, number, text } from "./basics";
import { Completeness } from "./summary";

export const SnippetPart = z.object({ text: text.describe("Plain text, never markup"), match: flag });
export type SnippetPart = z.output<typeof SnippetPart>;

export const SearchHit = z.object({
  url: text,
  anchor: text.nullable().describe("The fragment of the section with the snippet, encoded for use after a #"),
  title: text.nullable(),
  score: number.describe("How well the text matches; higher is better. Scores compare only within one query"),
  snippet: z.array(SnippetPart),
});
export type SearchHit = z.output<typeof SearchHit>;

export const SearchResults = z.object({
  total: count,
  isPartial: flag.describe("No page has every word, so these pages have some of them"),
  hits: z.array(SearchHit),
  completeness: Completeness.describe("Whether the crawl that was searched has the whole site"),
});
export type SearchResults = z.output<typeof SearchResults>;

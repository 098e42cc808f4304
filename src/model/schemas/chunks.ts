import * as z from "zod";
import { count, text, texts } from "./basics";

export const Chunk = z.object({
  url: text.describe("The page's URL, with the anchor of the chunk's heading if it has one"),
  page: text.describe("The page's URL"),
  title: text.nullable().describe("The page's title"),
  headings: texts.describe("The chunk's heading, after the headings above it"),
  markdown: text,
  tokens: count.describe("An estimate"),
  hash: text.describe("Of the markdown alone"),
});
export type Chunk = z.output<typeof Chunk>;

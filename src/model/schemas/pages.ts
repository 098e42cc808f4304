import * as z from "zod";
import { ORIGINS, URL_STATES } from "../urls";
import { flag, text, texts } from "./basics";

export const Why = z.object({
  url: text,
  known: flag,
  state: z.enum(URL_STATES).nullable(),
  foundBy: z.enum(ORIGINS).nullable(),
  path: texts.describe("The URLs that lead to this one, from the start or from where it was first named"),
  explanation: texts.describe("How the URL was found, and why it was or was not fetched"),
});
export type Why = z.output<typeof Why>;

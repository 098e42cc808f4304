import * as z from "zod";
import { CHUNK_TOKENS } from "../model/chunks";
import { wholeNumber } from "./queries";

export const textQuery = {
  tokens: wholeNumber(CHUNK_TOKENS.least).optional().describe("The most tokens of a chunk, or of all of llms-full"),
  linkTargets: z.stringbool().optional().describe("False writes the links of chunks and llms-full as their text alone"),
};

import * as z from "zod";
import { Scores } from "../model/schemas/audit";
import { Started } from "../model/schemas/crawls";
import { Summary } from "../model/schemas/summary";
import { ExportPage, OtherUrl } from "../tables/schemas";

/** The JSON export, led by what `POST /api/crawls` answers. docs/exports.md describes its other fields. */
export const FinishedCrawl = z.looseObject({
  ...Started.shape,
  summary: Summary,
  scores: Scores.nullable(),
  pages: z.array(ExportPage),
  otherUrls: z.array(OtherUrl),
});

import * as z from "zod";
import { flag, text } from "../model/schemas/basics";
import { Chunk } from "../model/schemas/chunks";
import { ExportPage } from "./schemas";
import { STANDALONE_COLUMNS, type StandalonePage } from "./standalone-page";

const { shape } = ExportPage as z.ZodType as z.ZodObject;
const fields = Object.fromEntries(STANDALONE_COLUMNS.map((name) => [name, shape[name]]));

export const StreamedPage = z.object(fields) as z.ZodType as z.ZodType<StandalonePage>;

export const StreamBatch = z.object({
  items: z.array(z.union([StreamedPage, Chunk])).describe("It is empty if nothing arrived within the wait"),
  cursor: text.describe("Send this to get what comes next. The same cursor always leads to the same place."),
  isDone: flag.describe("The crawl has stopped, and nothing is left to read. Its status says why it stopped."),
});
export type StreamBatch = z.output<typeof StreamBatch>;

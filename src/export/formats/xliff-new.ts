import type { ExportSource } from "../../tables/source";
import { type ExportOptions, wordsOf } from "../options";
import { writeXliff1 } from "../xliff";

export const write = (_: ExportSource, options: ExportOptions): AsyncIterable<string> =>
  writeXliff1(wordsOf(options), "new", options.language);

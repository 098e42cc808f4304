import type { ExportSource } from "../../tables/source";
import { chunksOf } from "../chunks";
import { jsonLines } from "../json-lines";
import type { ExportOptions } from "../options";

export async function* write(source: ExportSource, options: ExportOptions): AsyncIterable<string> {
  for await (const batch of source.pages(["content"]))
    yield jsonLines(batch.flatMap((page) => chunksOf(page, options)));
}

import type { ExportSource } from "../../tables/source";
import { jsonLines } from "../json-lines";
import { listing } from "../listing";

export async function* write(source: ExportSource): AsyncIterable<string> {
  for await (const batch of listing(source, ["links", "content", "data"])) yield jsonLines(batch);
}

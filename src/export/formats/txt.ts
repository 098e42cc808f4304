import type { ExportSource } from "../../tables/source";
import { listing } from "../listing";

export async function* write(source: ExportSource): AsyncIterable<string> {
  for await (const batch of listing(source, [])) yield batch.map(({ url }) => `${url}\n`).join("");
}

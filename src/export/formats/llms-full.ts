import type { ExportSource } from "../../tables/source";
import { article } from "../article";
import { llmsHead } from "./llms";

export async function* write(source: ExportSource): AsyncIterable<string> {
  yield await llmsHead(source);
  for await (const batch of source.pages(["content"], "priority")) {
    yield batch.map((page) => `\n---\n\n${article(page)}`).join("");
  }
}

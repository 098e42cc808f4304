import type { ExportSource } from "../../tables/source";
import { article } from "../article";
import { partialMarkdown } from "../partial";

export async function* write(source: ExportSource): AsyncIterable<string> {
  const notice = partialMarkdown(source.summary);
  yield notice;
  let written = notice ? 1 : 0;
  for await (const batch of source.pages(["content"])) {
    yield batch.map((page) => (written++ ? "\n---\n\n" : "") + article(page)).join("");
  }
}

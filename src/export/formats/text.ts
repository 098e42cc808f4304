import type { ExportPage } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { bodyOf, titleOf } from "../article";
import { markdownToText } from "../markdown-to-text";
import { partialText } from "../partial";

const RULE = "=".repeat(72);

const section = (page: ExportPage): string =>
  `${RULE}\n${titleOf(page)}\n${page.url}\n${RULE}\n\n${markdownToText(bodyOf(page))}\n\n`;

export async function* write(source: ExportSource): AsyncIterable<string> {
  const notice = partialText(source.summary);
  if (notice) yield `${notice}\n\n`;
  for await (const batch of source.pages(["content"])) yield batch.map(section).join("");
}

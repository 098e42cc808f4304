import type { ExportPage } from "../../tables/pages";
import type { ExportSource } from "../../tables/source";
import { withHeadline } from "../article";
import { fileNamer } from "../file-names";
import { partialText } from "../partial";
import { writeZip, type ZipFile } from "../zip";

/** A JSON value is valid YAML, once the characters that YAML forbids or reads as line breaks are escaped. */
const yamlValue = (value: string | number): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\uFEFF\uFFFE\uFFFF]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function withFrontMatter(page: ExportPage): string {
  const { url, title, description, language, canonical, lastmod, priority, wordCount, metadata } = page;
  const [author, published] = [metadata?.author, metadata?.published];
  const facts = { url, title, description, language, canonical, author, published, lastmod, priority, wordCount };
  const lines = Object.entries(facts).map(([name, value]) => (value == null ? "" : `${name}: ${yamlValue(value)}\n`));
  return `---\n${lines.join("")}---\n\n${withHeadline(page).trimEnd()}\n`;
}

async function* files(source: ExportSource): AsyncIterable<ZipFile[]> {
  const nameOf = fileNamer(source.summary.startUrl);
  const notice = partialText(source.summary);
  if (notice) yield [{ name: "PARTIAL.txt", text: `${notice}\n` }];
  for await (const batch of source.pages(["content", "data"])) {
    yield batch.map((page) => ({ name: nameOf(page.url), text: withFrontMatter(page) }));
  }
}

export const write = (source: ExportSource): AsyncIterable<Uint8Array> =>
  writeZip(files(source), new Date(source.summary.startedAt));

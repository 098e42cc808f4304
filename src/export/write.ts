import { FORMATS, type Format } from "../model/formats";
import { Problem } from "../model/problem";
import type { ExportSource } from "../tables/source";
import type { ExportOptions } from "./options";

export { sitemapParts } from "./sitemap";
export type { ExportOptions };

/** What a file in `formats/` exports. The file has the name of its format. */
interface FormatModule {
  write(source: ExportSource, options: ExportOptions): AsyncIterable<string | Uint8Array>;
}

/**
 * Writes an export in chunks of about one batch of pages. If the request cannot be met, the `Problem` is thrown before
 * the first chunk. Later chunks may be empty, so that a caller who counts chunks also limits how much is read.
 * `pdf` has no writer: it is the `html` format, printed by a browser.
 */
export async function* writeExport(
  format: Exclude<Format, "pdf">,
  source: ExportSource,
  options: ExportOptions = {},
): AsyncIterable<string | Uint8Array> {
  if (FORMATS[format].table)
    throw new Problem("unsupported", `A saved export lacks the rows of ${format}; export it from the stored crawl.`);
  // esbuild bundles every file that this pattern matches, so the list in `model/formats.ts` is the only one.
  const { write }: FormatModule = await import(`./formats/${format}.ts`);
  let started = false;
  for await (const chunk of write(source, options)) {
    started ||= chunk.length > 0;
    if (started) yield chunk;
  }
}

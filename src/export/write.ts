import type { Format } from "../model/formats";
import { Problem } from "../model/problem";
import type { WordSource } from "../model/word-counts";
import type { ExportSource } from "../tables/source";
import { writeBundle } from "./bundle";
import { writeCsv } from "./csv";
import { writeFindingsCsv } from "./findings-csv";
import { writeHtml } from "./html";
import { writeJson } from "./json";
import { writeJsonl } from "./jsonl";
import { writeLlms } from "./llms";
import { writeLlmsFull } from "./llms-full";
import { writeMarkdown } from "./markdown";
import { writeMarkdownZip } from "./markdown-zip";
import { writeSitemap } from "./sitemap";
import { writeSvg } from "./svg";
import { writeText } from "./text";
import { writeTxt } from "./txt";
import { writeWordsCsv } from "./words-csv";
import { writeXliff1, writeXliff2 } from "./xliff";

export { sitemapParts } from "./sitemap";

export interface ExportOptions {
  /** Which file of a split sitemap, from 1. Without it, a split sitemap gives its index. */
  part?: number;
  /** Fields that open the JSON export. */
  leading?: Record<string, unknown>;
  /** A stored crawl's word counts and entries. */
  words?: WordSource;
  /** The one source language that an XLIFF file is to hold. */
  language?: string;
}

function wordsOf({ words }: ExportOptions): WordSource {
  if (words) return words;
  throw new Problem("unsupported", "A saved export holds no word counts; export them from the stored crawl.");
}

type Writer = (source: ExportSource, options: ExportOptions) => AsyncIterable<string | Uint8Array>;

const WRITERS: Record<Exclude<Format, "pdf">, Writer> = {
  json: (source, { leading }) => writeJson(source, leading),
  jsonl: writeJsonl,
  csv: writeCsv,
  txt: writeTxt,
  sitemap: (source, { part }) => writeSitemap(source, part),
  svg: writeSvg,
  markdown: writeMarkdown,
  "markdown-zip": writeMarkdownZip,
  text: writeText,
  llms: writeLlms,
  "llms-full": writeLlmsFull,
  html: writeHtml,
  "findings-csv": writeFindingsCsv,
  bundle: writeBundle,
  "words-csv": (_, options) => writeWordsCsv(wordsOf(options)),
  xliff: (_, options) => writeXliff1(wordsOf(options), "all", options.language),
  "xliff-new": (_, options) => writeXliff1(wordsOf(options), "new", options.language),
  xliff2: (_, options) => writeXliff2(wordsOf(options), "all", options.language),
  "xliff2-new": (_, options) => writeXliff2(wordsOf(options), "new", options.language),
};

/**
 * An export, about a batch of pages at a time. A `Problem` with the request comes before the first chunk.
 * Later chunks may be empty, so that a caller who counts them also bounds the reading.
 */
export async function* writeExport(
  format: Exclude<Format, "pdf">,
  source: ExportSource,
  options: ExportOptions = {},
): AsyncIterable<string | Uint8Array> {
  let started = false;
  for await (const chunk of WRITERS[format](source, options)) {
    started ||= chunk.length > 0;
    if (started) yield chunk;
  }
}

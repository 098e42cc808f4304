import { Gzip } from "fflate";
import { concat } from "../../model/bytes";
import type { ExportSource } from "../../tables/source";
import { BUNDLE } from "../bundle";
import { markdownToText } from "../markdown-to-text";

/** Gzipped JSON lines: a header, then each page's URL, title and flat text. */
export async function* write(source: ExportSource): AsyncIterable<Uint8Array> {
  const packed: Uint8Array[] = [];
  // fflate, fed a line at a time, gives the same bytes on every runtime and for every batch size.
  const gzip = new Gzip({ level: 4, mtime: 0 }, (chunk) => packed.push(chunk));
  const encoder = new TextEncoder();
  const add = (line: object): void => gzip.push(encoder.encode(`${JSON.stringify(line)}\n`));
  const { startUrl, startedAt, totalPages, completeness } = source.summary;
  add({
    ...BUNDLE,
    startUrl,
    crawledAt: startedAt,
    pages: totalPages,
    ...(completeness.state !== "whole" && { completeness }),
  });
  gzip.flush();
  yield concat(packed.splice(0));
  for await (const batch of source.pages(["content"])) {
    for (const { url, title, content = "" } of batch) add({ url, title, text: markdownToText(content) });
    yield concat(packed.splice(0));
  }
  gzip.push(new Uint8Array(), true);
  yield concat(packed);
}

import type { ExportSource } from "../../tables/source";
import type { ExportOptions } from "../options";

/** The text before each of the two lists, and after the last. `saved.ts` finds the lists by it. */
export const JSON_LAYOUT = { pages: ',"pages":[', otherUrls: '],"otherUrls":[', end: "]}" } as const;

async function* itemLines(batches: AsyncIterable<object[]>): AsyncIterable<string> {
  let separator = "\n";
  for await (const batch of batches) {
    if (!batch.length) continue;
    yield separator + batch.map((item) => JSON.stringify(item)).join(",\n");
    separator = ",\n";
  }
}

/** One JSON object. The first line holds everything but the two long lists, which have one item on each line. */
export async function* write(source: ExportSource, { leading }: ExportOptions): AsyncIterable<string> {
  const { summary, audit, fields, discover, isNarrowed } = source;
  const narrowed = isNarrowed && { isNarrowed };
  const head = { ...leading, summary, discover, fields, ...narrowed, ...(audit ?? { scores: null, findings: [] }) };
  yield JSON.stringify(head).slice(0, -1) + JSON_LAYOUT.pages;
  yield* itemLines(source.pages(["links", "content", "data"]));
  yield `\n${JSON_LAYOUT.otherUrls}`;
  yield* itemLines(source.otherUrls());
  yield `\n${JSON_LAYOUT.end}\n`;
}

import type { ExportSource } from "../tables/source";

/** The lines that end the head, part the two lists and end the file. The reader of saved exports goes by them. */
export const JSON_LAYOUT = { pages: ',"pages":[', otherUrls: '],"otherUrls":[', end: "]}" } as const;

async function* itemLines(batches: AsyncIterable<object[]>): AsyncIterable<string> {
  let separator = "\n";
  for await (const batch of batches) {
    if (!batch.length) continue;
    yield separator + batch.map((item) => JSON.stringify(item)).join(",\n");
    separator = ",\n";
  }
}

/** One JSON object. Its first line holds all but the two long lists, and these have an item a line. */
export async function* writeJson(source: ExportSource, leading: object = {}): AsyncIterable<string> {
  const { summary, audit, fields, discover, isNarrowed } = source;
  const narrowed = isNarrowed && { isNarrowed };
  const head = { ...leading, summary, discover, fields, ...narrowed, ...(audit ?? { scores: null, findings: [] }) };
  yield JSON.stringify(head).slice(0, -1) + JSON_LAYOUT.pages;
  yield* itemLines(source.pages(["links", "content", "data"]));
  yield `\n${JSON_LAYOUT.otherUrls}`;
  yield* itemLines(source.otherUrls());
  yield `\n${JSON_LAYOUT.end}\n`;
}

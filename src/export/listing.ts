import type { PageDetail } from "../model/export";
import type { OtherUrl } from "../tables/other-urls";
import type { ExportPage } from "../tables/pages";
import type { ExportSource } from "../tables/source";

/** The rows of `csv`, `jsonl` and `txt`: the pages or resources that `--discover` asked for, and URLs that `also` picks. */
export async function* listing(
  source: ExportSource,
  details: PageDetail[],
  also?: (other: OtherUrl) => boolean,
): AsyncIterable<(ExportPage | OtherUrl)[]> {
  if (source.isNarrowed) {
    yield* source.pages(details);
    yield* source.otherUrls();
    return;
  }
  if (source.discover !== "resources") yield* source.pages(details);
  const resources = source.discover !== "pages";
  if (!resources && !also) return;
  for await (const batch of source.otherUrls()) {
    yield batch.filter((other) => (resources && other.kind === "resource") || also?.(other));
  }
}

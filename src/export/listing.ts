import type { PageDetail } from "../model/export";
import type { OtherUrl } from "../tables/other-urls";
import type { ExportPage } from "../tables/pages";
import type { ExportSource } from "../tables/source";

/** What the user asked to have listed: pages, resources or both, and the other URLs that `also` picks. */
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

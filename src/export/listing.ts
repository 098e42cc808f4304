import type { PageDetail } from "../model/export";
import type { Format } from "../model/formats";
import { counted } from "../model/wording";
import type { OtherUrl } from "../tables/other-urls";
import type { ExportPage } from "../tables/pages";
import type { ExportSource } from "../tables/source";

/** The rows of `csv`, `jsonl` and `txt`: the pages or resources that `--discover` asked for, and URLs that `also` picks. */
export async function* listing(
  source: ExportSource,
  details: PageDetail[],
  also?: (other: OtherUrl) => boolean,
): AsyncIterable<(ExportPage | OtherUrl)[]> {
  if (source.isNarrowed && source.sortedRows) return yield* source.sortedRows(details);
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

/** The formats that have a row or a section for each listed page, and nothing for the others. */
const PAGE_LISTS: Format[] = ["csv", "jsonl", "txt", "markdown", "markdown-zip", "text", "llms", "llms-full"];

/** Says that an export lacks some of the crawl's pages. The file itself has no place for that. */
export function leftOutNotice(format: Format, { leftOut, discover, summary }: ExportSource): string | undefined {
  if (!leftOut || !PAGE_LISTS.includes(format) || discover === "resources") return undefined;
  // The CSV file of a list has a row for each of its URLs.
  if (format === "csv" && summary.mode === "list") return undefined;
  return `The export leaves out ${counted(leftOut, "noindex or duplicate page")}; \`all\` lists every page.`;
}

import * as z from "zod";
import { GAP_CAUSES } from "../model/completeness";
import { countJsonValues } from "../model/json";
import { LIMITS } from "../model/limits";
import { Problem } from "../model/problem";
import { counted, grouped } from "../model/wording";
import { resolveUrl } from "../web/url";
import { BUNDLE } from "./bundle";
import { gunzipped } from "./gunzip";
import { lines, parseLine } from "./lines";

/** A page's text is stored in at most `partBytes`, and JSON's escapes can double it. */
const LONGEST_LINE = 2 * LIMITS.partBytes + 100_000;
const MOST_VALUES = 50_000;

const url = z
  .string()
  .max(LIMITS.urlLength)
  .transform((text) => resolveUrl(text))
  .pipe(z.string());
const versionShape = z.object({ format: z.literal(BUNDLE.format), version: z.number() });
const gap = z.object({ cause: z.enum(GAP_CAUSES), message: z.string().max(LIMITS.urlLength + 1000) });
const headerShape = z.object({
  startUrl: url,
  crawledAt: z.string().max(100),
  pages: z.int().min(0),
  // Only the gaps are read, since the state follows from them.
  completeness: z.object({ gaps: z.array(gap).max(100) }).optional(),
});
const pageShape = z.object({ url, title: z.string().nullable().default(null), text: z.string() });

export type BundleHeader = z.output<typeof headerShape>;
export type BundlePage = z.output<typeof pageShape>;

/** A bundle's lines have a few fields each, so one with a great many values is not parsed. */
const parseFlat = (line: string): unknown => (countJsonValues(line) > MOST_VALUES ? undefined : parseLine(line));

/** What a file probably is instead, when its first line is not a bundle's header. */
function whyNoHeader(line: string): string {
  if (line === "") return "It is empty.";
  if (line.includes(BUNDLE.format) || line === "[" || line === "{")
    return "A bundle has one JSON object on each line, and nothing around them.";
  return "Write one with `sitewalk export ID -o bundle.jsonl.gz`.";
}

/** Says why a line does not fit its schema, without quoting any of its values. */
function faultOf({ issues }: z.ZodError): string {
  const [field] = issues[0]!.path;
  return field === undefined ? "it is not one JSON object" : `its "${String(field)}" is missing or not valid`;
}

function headerOf(line: string, name: string): BundleHeader {
  const value = parseFlat(line);
  const version = versionShape.safeParse(value).data?.version ?? 0;
  if (version > BUNDLE.version) {
    throw new Problem("unsupported", `${name} is a version ${version} bundle, which needs a newer Sitewalk.`);
  }
  const noHeader = `${name} does not start with a Sitewalk bundle's header`;
  if (!version) throw new Problem("invalid", `${noHeader}. ${whyNoHeader(line)}`);
  const { data: header, error } = headerShape.safeParse(value);
  if (error) throw new Problem("invalid", `${noHeader}: ${faultOf(error)}.`);
  if (header.pages > LIMITS.trackedPages) {
    throw new Problem("too-large", `${name} has more than ${grouped(LIMITS.trackedPages)} pages.`);
  }
  return header;
}

/** Reads a bundle as it arrives. `pages` throws if the file is damaged, so keep no page until all have been read. */
export async function readBundle(
  bytes: AsyncIterable<Uint8Array>,
  name = "The file",
): Promise<{ header: BundleHeader; pages: AsyncIterable<BundlePage[]> }> {
  const batches = lines(gunzipped(bytes, name), name, LONGEST_LINE)[Symbol.asyncIterator]();
  const firstBatch: string[] = (await batches.next()).value ?? [];
  const headerAt = firstBatch.findIndex(Boolean);
  const header = headerOf(firstBatch[headerAt] ?? "", name);

  async function* pages(): AsyncIterable<BundlePage[]> {
    let [number, count] = [headerAt + 1, 0];
    const pageOf = (line: string): BundlePage[] => {
      // Blank lines count too, so that reading an endless run of them stops.
      if (++number > 2 * header.pages + 100) throw new Problem("invalid", `${name} is longer than its header says.`);
      if (!line) return [];
      const { data: page, error } = pageShape.safeParse(parseFlat(line));
      if (error) throw new Problem("invalid", `${name} has no page on line ${number}: ${faultOf(error)}.`);
      count++;
      return [page];
    };
    for (
      let batch: string[] | undefined = firstBatch.slice(headerAt + 1);
      batch;
      batch = (await batches.next()).value
    ) {
      const found = batch.flatMap(pageOf);
      if (found.length) yield found;
    }
    if (count !== header.pages) {
      throw new Problem(
        "invalid",
        `${name} holds ${counted(count, "page")}, but its header says ${grouped(header.pages)}. If you added or removed pages, correct "pages" in its first line.`,
      );
    }
  }
  return { header, pages: pages() };
}

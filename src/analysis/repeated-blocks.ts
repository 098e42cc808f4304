import type { Anchor } from "../model/chunks";
import { hash32, hash53 } from "../model/hash";
import type { Content } from "../model/page";
import type { Job, StoredCrawl } from "../model/stored";
import { NO_URL } from "../model/urls";

/** The keys of the blocks that repeat, by section. A section is an origin, or an origin and a first directory. */
export interface RepeatedBlocks {
  sections: Record<string, number[]>;
}

/** A block is boilerplate on more than this share of a section's pages, and on at least `LEAST_PAGES`. */
const SHARE = 0.6;
const LEAST_PAGES = 5;
/** These bound the counts: each section is judged by a sample of its pages, and each page by its two ends. */
const MOST_SECTIONS = 100;
const SAMPLE_PAGES = 60;
const END_BLOCKS = 40;

function sectionsOf(url: string): string[] {
  const [, origin = "", directory] = /^([^/]*\/\/[^/]*\/)([^/?]+\/)?/.exec(url) ?? [];
  return directory ? [origin, origin + directory] : [origin];
}

/** Equal for one page in several versions or languages of a manual: its last path segment, without a version number. */
function nameOf(url: string): string {
  const path = url.replace(/\/(index\.\w+)?$/, "");
  return path.slice(path.lastIndexOf("/") + 1).replace(/(?<!\d)\d{1,4}(\.(\d+|x))+|\bv\d+|version=[\w.]+/gi, "");
}

/** A page, with the hashes of its name and its URL. */
interface Sampled {
  id: number;
  name: number;
  url: number;
}

interface Sample {
  pages: number;
  /** One page for each of the names that hash lowest, so that neither crawl order nor copies matter. */
  lowest: Sampled[];
}

function offer({ lowest }: Sample, page: Sampled): void {
  const at = lowest.findLastIndex(({ name }) => name < page.name) + 1;
  const rival = lowest[at];
  if (rival?.name !== page.name) lowest.splice(at, 0, page);
  else if (page.url < rival.url) lowest[at] = page;
  lowest.length = Math.min(lowest.length, SAMPLE_PAGES);
}

async function* samplePages(crawl: StoredCrawl): Job<[section: string, ids: number[]][]> {
  const { urls, ranks } = crawl;
  const samples = new Map<string, Sample>();
  const counts = (id: number): boolean => urls.state(id) === "page" && ranks.duplicateOf[id] === NO_URL;
  // A rough count first, since on some sites every page has a directory of its own.
  const sizes = new Uint32Array(1 << 18);
  for (let id = 0; id < urls.size; id++) {
    if (id % 20_000 === 19_999) yield (0.2 * id) / urls.size;
    if (counts(id)) for (const section of sectionsOf(urls.url(id))) sizes[hash32(section) % sizes.length]!++;
  }
  for (let id = 0; id < urls.size; id++) {
    if (id % 20_000 === 19_999) yield 0.2 + (0.3 * id) / urls.size;
    if (!counts(id)) continue;
    const url = urls.url(id);
    const page = { id, name: hash53(nameOf(url)), url: hash32(url) };
    for (const section of sectionsOf(url)) {
      if (sizes[hash32(section) % sizes.length]! < LEAST_PAGES) continue;
      const sample = samples.get(section) ?? { pages: 0, lowest: [] };
      samples.set(section, sample);
      sample.pages++;
      offer(sample, page);
    }
  }
  return [...samples]
    .filter(([, { lowest }]) => lowest.length >= LEAST_PAGES)
    .sort(([a, first], [b, second]) => second.pages - first.pages || (a < b ? -1 : 1))
    .slice(0, MOST_SECTIONS)
    .map(([section, { lowest }]) => [section, lowest.map(({ id }) => id)]);
}

/** Finds the blocks of markdown that most pages of a section share. */
export async function* findRepeatedBlocks(crawl: StoredCrawl): Job<RepeatedBlocks> {
  const samples = yield* samplePages(crawl);
  const ids = [...new Set(samples.flatMap(([, sampled]) => sampled))].sort((a, b) => a - b);
  const keysOf = new Map<number, Uint32Array>();
  for await (const batch of ids.length > 0 ? crawl.pages(["blockKeys"], ids) : []) {
    for (const { id, blockKeys } of batch) {
      keysOf.set(id, Uint32Array.from(new Set([...blockKeys.slice(0, END_BLOCKS), ...blockKeys.slice(-END_BLOCKS)])));
    }
    yield 0.5 + (0.5 * keysOf.size) / ids.length;
  }
  const sections: RepeatedBlocks["sections"] = {};
  for (const [section, sampled] of samples) {
    const counts = new Map<number, number>();
    for (const id of sampled) for (const key of keysOf.get(id) ?? []) counts.set(key, (counts.get(key) ?? 0) + 1);
    const repeated = [...counts].filter(([, count]) => count >= LEAST_PAGES && count > SHARE * sampled.length);
    if (repeated.length > 0) sections[section] = repeated.map(([key]) => key).sort((a, b) => a - b);
  }
  return { sections };
}

/** A heading, or a short label such as "Synopsis" or "Note:". */
const isLabel = (block: string): boolean => /^#{1,6} /.test(block) || (block.length < 40 && /^\*\*|:$/.test(block));

interface PageText {
  url: string;
  content: Content;
  blockKeys: number[];
}

/** The keys of the blocks that are repeated in the sections that a URL is in. */
export const repeatedAt = (url: string, repeated: RepeatedBlocks | null): number[] =>
  sectionsOf(url).flatMap((section) => repeated?.sections[section] ?? []);

/** The indexes of the blocks that are not the site's furniture. */
function keptBlocks(page: PageText, repeated: RepeatedBlocks | null): number[] {
  const { blocks, region } = page.content;
  if (!region || !repeated) return [...blocks.keys()];
  const keys = new Set(repeatedAt(page.url, repeated));
  const kept: number[] = [];
  let keepsNext = false;
  for (let at = blocks.length - 1; at >= 0; at--) {
    const isInside = region[0] <= at && at < region[1];
    // A repeated heading stays over text that stays.
    keepsNext = isInside || !keys.has(page.blockKeys[at]!) || (keepsNext && isLabel(blocks[at]!));
    if (keepsNext) kept.push(at);
  }
  return kept.reverse();
}

/**
 * A page's markdown without the repeated blocks around its content's region. Inside the region everything stays:
 * "Requires the admin scope" may be on most pages of a manual, and belongs to each.
 */
export const pageMarkdown = (page: PageText, repeated: RepeatedBlocks | null): string =>
  keptBlocks(page, repeated)
    .map((at) => page.content.blocks[at])
    .join("\n\n");

/** The fragments that lead into `pageMarkdown`, in its order. */
export function pageAnchors(page: PageText, repeated: RepeatedBlocks | null): Anchor[] {
  const { blocks, anchors } = page.content;
  const found: Anchor[] = [];
  let line = 0;
  for (const at of anchors ? keptBlocks(page, repeated) : []) {
    const [block, name] = [blocks[at]!, anchors![at]];
    if (name !== undefined) found.push({ line, name });
    // A blank line follows each block.
    line += 2;
    for (let end = block.indexOf("\n"); end >= 0; end = block.indexOf("\n", end + 1)) line++;
  }
  return found;
}

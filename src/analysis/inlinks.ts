import { narrowed } from "../model/columns";
import { FLAG, type Ranks } from "../model/ranks";
import type { ChunkStore, Job } from "../model/stored";
import type { LinkGraph } from "./graph";
import { isIndexable } from "./listing";
import { readSums, varintLength, writeVarint } from "./varint";

// The reversed graph is stored in ranges of target ids. A target's record is its sources, each plus one, as
// differences, and then a zero byte, which no other number contains. Chunk 0 opens with a directory, as Uint32: the
// number of ranges, then the id after each.

/** A single target's record may be longer: it takes a byte for each page that has the target in its menu. */
const RANGE_BYTES = 500_000;
/** One sweep fills as many ranges as fit in this. */
const SWEEP_BYTES = 16_000_000;

/** Counts the pages that link to each URL, and flags what kinds of links it has. */
export async function* countInlinks(
  graph: LinkGraph,
  ranks: Ranks,
  whollyNoindex: boolean,
  progress: number,
): Job<void> {
  const { flags } = ranks;
  const [inlinks, followed] = [new Uint32Array(flags.length), new Uint32Array(flags.length)];
  yield* graph.sweep(progress, (index, edges, count) => {
    const sourceFlags = isIndexable(graph.pages[index]!, ranks, whollyNoindex) ? FLAG.indexableInlink : 0;
    for (let at = 0; at < count; at++) {
      const target = edges[at]! >>> 1;
      const nofollow = edges[at]! & 1;
      inlinks[target]!++;
      followed[target]! += 1 - nofollow;
      flags[target]! |= nofollow ? sourceFlags | FLAG.nofollowInlink : sourceFlags;
    }
  });
  ranks.inlinks = narrowed(inlinks);
  ranks.followedInlinks = narrowed(followed);
}

/** Where each target's record starts, and one more entry for the end. */
async function* recordOffsets(graph: LinkGraph, previous: Uint32Array, progress: number): Job<Uint32Array> {
  const offsets = new Uint32Array(previous.length + 1);
  yield* graph.sweep(progress, (index, edges, count) => {
    const source = graph.pages[index]! + 1;
    for (let at = 0; at < count; at++) {
      const target = edges[at]! >>> 1;
      offsets[target + 1]! += varintLength(source - previous[target]!);
      previous[target] = source;
    }
  });
  for (let id = 0; id < previous.length; id++) offsets[id + 1]! += offsets[id]! + 1;
  return offsets;
}

function rangeEnds(offsets: Uint32Array): number[] {
  const ends: number[] = [];
  const size = offsets.length - 1;
  for (let id = 1, start = 0; id <= size; id++) {
    if (id < size && offsets[id + 1]! - offsets[start]! <= RANGE_BYTES) continue;
    ends.push(id);
    start = id;
  }
  return ends;
}

function withDirectory(ends: number[], records: Uint8Array): Uint8Array {
  const directory = new Uint8Array(Uint32Array.from([ends.length, ...ends]).buffer);
  const bytes = new Uint8Array(directory.length + records.length);
  bytes.set(directory);
  bytes.set(records, directory.length);
  return bytes;
}

/** Stores, for each of `size` URLs, the pages that link to it. */
export async function* storeInlinks(graph: LinkGraph, size: number, chunks: ChunkStore, progress: number): Job<void> {
  if (!graph.links) return;
  const previous = new Uint32Array(size);
  const offsets = yield* recordOffsets(graph, previous, progress);
  const ends = rangeEnds(offsets);
  const bounds = [0, ...ends].map((id) => offsets[id]!);
  const buffer = new Uint8Array(Math.min(offsets[size]!, SWEEP_BYTES));
  previous.fill(0);

  for (let first = 0, last = 0; first < ends.length; first = last) {
    last = bounds.findLastIndex((bound) => bound - bounds[first]! <= SWEEP_BYTES);
    const [low, high, base] = [ends[first - 1] ?? 0, ends[last - 1]!, bounds[first]!];
    buffer.fill(0);
    yield* graph.sweep(progress, (index, edges, count) => {
      const source = graph.pages[index]! + 1;
      for (let at = 0; at < count; at++) {
        const target = edges[at]! >>> 1;
        if (target >= high) break;
        if (target < low) continue;
        offsets[target] = base + writeVarint(buffer, offsets[target]! - base, source - previous[target]!);
        previous[target] = source;
      }
    });
    for (let range = first; range < last; range++) {
      const records = buffer.slice(bounds[range]! - base, bounds[range + 1]! - base);
      await chunks.put("inlinks", range, range ? records : withDirectory(ends, records));
      if (range) yield progress;
    }
  }
}

/** The pages that link to a URL, directly or through redirects, by rising id. It reads two chunks at most. */
export async function inlinksOf(id: number, chunks: ChunkStore): Promise<number[]> {
  const first = await chunks.get("inlinks", 0);
  if (!first || id < 0) return [];
  const view = new DataView(first.buffer, first.byteOffset);
  const ends = Array.from({ length: view.getUint32(0, true) }, (_, range) => view.getUint32(4 + range * 4, true));
  const range = ends.findIndex((end) => id < end);
  if (range < 0) return [];
  const records = range ? await chunks.get("inlinks", range) : first.subarray(4 + ends.length * 4);
  if (!records) throw new Error(`Chunk ${range} of the inlinks is missing.`);

  let start = 0;
  for (let skipped = ends[range - 1] ?? 0; skipped < id; skipped++) start = records.indexOf(0, start) + 1;
  const record = records.subarray(start, records.indexOf(0, start));
  const sources = new Uint32Array(record.filter((byte) => byte < 0x80).length);
  readSums(record, 0, sources.length, sources);
  return Array.from(sources, (source) => source - 1);
}

import type { Job } from "../model/stored";
import type { Spill } from "./spill";
import { readSums, writeVarint } from "./varint";

const CHUNK_BYTES = 1_000_000;
/** A page's place in the chunks is a 32-bit number. */
const MOST_CHUNKS = Math.floor(2 ** 32 / CHUNK_BYTES);
/** The work of one step, counted in links. It takes about 30 ms. */
const STEP = 3_000_000;
const PAGE_COST = 20;
/** The first links are also kept unpacked, so that a small site is never decoded. */
const PLAIN_LINKS = 200_000;

/** `edges` is reused between calls, and only its first `count` entries are the page's. */
export type Visit = (index: number, edges: Uint32Array, count: number) => void;

/**
 * The links between pages. An edge is `target * 2 + nofollow`. A page's edges are sorted and stored as differences, in
 * about two bytes each. Full chunks go to a spill.
 */
export class LinkGraph {
  links = 0;
  /** A page has at most two edges for each of its 20,000 links. */
  private readonly counts: Uint16Array;
  private readonly starts: Uint32Array;
  /** The full chunks' numbers in the spill. */
  private readonly sealed: number[] = [];
  private readonly plain: Uint32Array[] = [];
  private readonly open = new Uint8Array(CHUNK_BYTES);
  private used = 0;
  private loaded = { chunk: -1, bytes: new Uint8Array() as Uint8Array };
  private edges = new Uint32Array();
  private work = 0;

  constructor(
    /** The ids of the crawl's pages, rising. A page's index is its position here. */
    readonly pages: Uint32Array,
    private readonly spill: Spill,
  ) {
    this.counts = new Uint16Array(pages.length);
    this.starts = new Uint32Array(pages.length);
  }

  /** The index of a page's id, or -1. */
  indexOf(id: number): number {
    let low = 0;
    for (let high = this.pages.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.pages[middle]! < id) low = middle + 1;
      else high = middle;
    }
    return this.pages[low] === id ? low : -1;
  }

  async add(index: number, edges: Uint32Array): Promise<void> {
    if (this.used + edges.length * 4 > CHUNK_BYTES) await this.seal();
    if (edges.length > this.edges.length) this.edges = new Uint32Array(edges.length);
    this.counts[index] = edges.length;
    this.starts[index] = this.sealed.length * CHUNK_BYTES + this.used;
    this.links += edges.length;
    this.pack(edges);
    if (this.links <= PLAIN_LINKS && index < PLAIN_LINKS / PAGE_COST) this.plain[index] = edges;
  }

  /** Calls `visit` for each page that has links, or only for those at `indexes`, which must be sorted. */
  async *sweep(progress: number, visit: Visit, indexes?: Uint32Array): Job<void> {
    const length = indexes?.length ?? this.pages.length;
    for (let at = this.run(0, length, visit, indexes); at < length; at = this.run(at, length, visit, indexes)) {
      if (this.work < STEP) await this.load(this.chunkOf(indexes?.[at] ?? at));
      this.work = 0;
      yield progress;
    }
  }

  /** Visits pages until a step's work is done or a chunk must be loaded. Returns the position at which it stopped. */
  private run(from: number, to: number, visit: Visit, indexes?: Uint32Array): number {
    let [chunk, bytes] = [-1, null as Uint8Array | null];
    for (let at = from; at < to; at++) {
      const index = indexes ? indexes[at]! : at;
      const count = this.counts[index]!;
      if (!count) continue;
      if (this.chunkOf(index) !== chunk) {
        chunk = this.chunkOf(index);
        bytes = this.bytesOf(chunk);
      }
      if (!bytes || this.work >= STEP) return at;
      const plain = this.plain[index];
      if (!plain) readSums(bytes, this.starts[index]! % CHUNK_BYTES, count, this.edges);
      visit(index, plain ?? this.edges, count);
      this.work += count + PAGE_COST;
    }
    return to;
  }

  private pack(edges: Uint32Array): void {
    let previous = 0;
    for (let at = 0; at < edges.length; at++) {
      this.used = writeVarint(this.open, this.used, edges[at]! - previous);
      previous = edges[at]!;
    }
  }

  private chunkOf(index: number): number {
    return Math.floor(this.starts[index]! / CHUNK_BYTES);
  }

  private bytesOf(chunk: number): Uint8Array | null {
    if (chunk === this.sealed.length) return this.open;
    return chunk === this.loaded.chunk ? this.loaded.bytes : this.spill.peek(this.sealed[chunk]!);
  }

  private async load(chunk: number): Promise<void> {
    this.loaded = { chunk, bytes: await this.spill.get(this.sealed[chunk]!) };
  }

  private async seal(): Promise<void> {
    if (this.sealed.length + 1 === MOST_CHUNKS) throw new RangeError("The link graph is over 4 GB.");
    this.sealed.push(this.spill.put(this.open.slice(0, this.used)));
    this.used = 0;
    await this.spill.drain();
  }
}

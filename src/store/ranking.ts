// A ranking is stored as one JSON value, and its columns as bytes in pieces, so that it never has to be in memory twice.
import { COLUMN_TYPES } from "../model/columns";
import type { Ranks, SiteShape } from "../model/ranks";
import { NO_URL } from "../model/urls";
import type { Chunks } from "./chunks";
import { pack, unpack } from "./packing";

type ColumnType = keyof typeof COLUMN_TYPES;
type Column = Ranks[keyof Ranks];

/** Each column's widest type. */
const COLUMNS: Record<keyof Ranks, ColumnType> = {
  depth: "Int32Array",
  pageRank: "Float32Array",
  priority: "Uint8Array",
  inlinks: "Uint32Array",
  followedInlinks: "Uint32Array",
  duplicateOf: "Int32Array",
  canonical: "Int32Array",
  orphan: "Uint8Array",
  wordCount: "Uint32Array",
  linkRows: "Uint16Array",
  imageRows: "Uint16Array",
  flags: "Uint8Array",
  pageType: "Uint8Array",
  sitemapReason: "Uint8Array",
};

const PIECE_BYTES = 450_000;

/** What finalising works out before the audit. */
export interface Ranking<Repeated> {
  ranks: Ranks;
  shape: SiteShape;
  startId: number;
  complete: boolean;
  repeated: Repeated | null;
  sitemapParts?: number;
  /** For each file of the sitemap, how many of the listed pages come before its first. */
  sitemapStarts?: number[];
}

/** The columns in the order of their bytes, each with `size` values. */
interface Layout {
  size: number;
  columns: [name: string, type: ColumnType][];
}

/** Version 0.1.0 and its first successors have no layout. Their JSON holds each column, in its widest type. */
type StoredRanking<R> = Omit<Ranking<R>, "ranks"> & { layout?: Layout; ranks?: Record<string, string> };

const bytesOf = ({ buffer, byteOffset, byteLength }: Column): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

const ranksOf = (column: (name: string, widest: ColumnType) => Column): Ranks =>
  Object.fromEntries(Object.entries(COLUMNS).map(([name, type]) => [name, column(name, type)])) as unknown as Ranks;

/** The columns' bytes, one column after the other, cut into pieces. A piece is valid only until the next is asked for. */
function* piecesOf(columns: Column[]): Generator<Uint8Array> {
  const piece = new Uint8Array(PIECE_BYTES);
  let used = 0;
  for (const bytes of columns.map(bytesOf)) {
    for (let at = 0; at < bytes.length; ) {
      const some = bytes.subarray(at, at + PIECE_BYTES - used);
      piece.set(some, used);
      at += some.length;
      used = (used + some.length) % PIECE_BYTES;
      if (used === 0) yield piece;
    }
  }
  if (used > 0) yield piece.subarray(0, used);
}

/** The statements that store a ranking. They may go into several commits, in this order. */
export function* putRanking<R>(chunks: Chunks, { ranks, ...rest }: Ranking<R>): Generator<D1PreparedStatement> {
  let index = 0;
  for (const piece of piecesOf(Object.values(ranks))) yield chunks.put("rank-columns", index++, pack(piece));
  yield chunks.clear("rank-columns", index);
  const columns: Layout["columns"] = Object.entries(ranks).map(([name, column]) => [name, column[Symbol.toStringTag]]);
  yield* chunks.putJson("ranks", { ...rest, layout: { size: ranks.flags.length, columns } } satisfies StoredRanking<R>);
}

async function loadColumns(chunks: Chunks, layout: Layout): Promise<Map<string, Column>> {
  const columns = new Map(layout.columns.map(([name, type]) => [name, new COLUMN_TYPES[type](layout.size)]));
  const unfilled = [...columns.values()].map(bytesOf);
  for await (const { data } of chunks.all("rank-columns", 0, 4)) {
    for (let piece = new Uint8Array(unpack(data)); piece.length > 0; ) {
      const rest = unfilled.shift()!;
      rest.set(piece.subarray(0, rest.length));
      if (piece.length < rest.length) unfilled.unshift(rest.subarray(piece.length));
      piece = piece.subarray(rest.length);
    }
  }
  return columns;
}

function unpackColumns(packed: Record<string, string>): Map<string, Column> {
  const stored = Object.entries(COLUMNS).filter(([name]) => name in packed);
  return new Map(stored.map(([name, type]) => [name, new COLUMN_TYPES[type](unpack(packed[name]!) as never)]));
}

export async function loadRanking<R>(chunks: Chunks): Promise<Ranking<R> | null> {
  const stored = await chunks.json<StoredRanking<R>>("ranks");
  if (!stored) return null;
  const { layout, ranks: packed, ...rest } = stored;
  const columns = layout ? await loadColumns(chunks, layout) : unpackColumns(packed!);
  // An older crawl lacks some columns, such as the page types, which are then all zero.
  const size = columns.get("flags")!.length;
  return { ...rest, ranks: ranksOf((name) => columns.get(name) ?? new Uint8Array(size)) };
}

/** For a crawl that has not been ranked yet. Its columns share their memory, so replace one rather than change it. */
export function blankRanking(size: number, startId: number): Ranking<never> {
  const [none, zeros] = [new Int8Array(size).fill(NO_URL), new Uint8Array(size)];
  const ranks = ranksOf((_, type) => (type === "Int32Array" ? none : zeros));
  const shape = {
    medianDepth: 0,
    whollyNoindex: false,
    pages: 0,
    noindex: 0,
    duplicates: 0,
    listed: 0,
    orphans: 0,
    depths: [],
  };
  return { ranks, shape, startId, complete: false, repeated: null };
}

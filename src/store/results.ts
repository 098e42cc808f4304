import type { Audit, AuditReport } from "../model/audit";
import type { Ranks, SiteShape } from "../model/ranks";
import { NO_URL } from "../model/urls";
import type { CaseIndex } from "./cases";
import type { Chunks } from "./chunks";
import { pack, unpack } from "./packing";

const COLUMNS = {
  depth: Int32Array,
  pageRank: Float32Array,
  priority: Uint8Array,
  inlinks: Uint32Array,
  followedInlinks: Uint32Array,
  duplicateOf: Int32Array,
  canonical: Int32Array,
  orphan: Uint8Array,
  wordCount: Uint32Array,
  linkRows: Uint16Array,
  imageRows: Uint16Array,
  flags: Uint8Array,
  pageType: Uint8Array,
  sitemapReason: Uint8Array,
} satisfies Record<keyof Ranks, unknown>;

/** What finalising works out before the audit. */
export interface Ranking<Repeated> {
  ranks: Ranks;
  shape: SiteShape;
  startId: number;
  complete: boolean;
  repeated: Repeated | null;
  sitemapParts?: number;
}

const mapValues = <A, B>(record: Record<string, A>, change: (value: A, name: string) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

export const putRanking = <R>(chunks: Chunks, ranking: Ranking<R>): D1PreparedStatement[] =>
  chunks.putJson("ranks", { ...ranking, ranks: mapValues({ ...ranking.ranks }, pack) });

export async function loadRanking<R>(chunks: Chunks): Promise<Ranking<R> | null> {
  const stored = await chunks.json<Omit<Ranking<R>, "ranks"> & { ranks: Record<string, string> }>("ranks");
  if (!stored) return null;
  // Format 1 lacks some columns, such as the page types, which are then all zero.
  const size = unpack(stored.ranks.flags!).byteLength;
  const ranks = mapValues(COLUMNS, (Column, name) => {
    const packed = stored.ranks[name];
    return packed === undefined ? new Column(size) : new Column(unpack(packed));
  });
  return { ...stored, ranks: ranks as unknown as Ranks };
}

/** For a crawl that has not been ranked yet. */
export function blankRanking(size: number, startId: number): Ranking<never> {
  const ranks = mapValues(COLUMNS, (Column) =>
    Column === Int32Array ? new Column(size).fill(NO_URL) : new Column(size),
  );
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
  return { ranks: ranks as unknown as Ranks, shape, startId, complete: false, repeated: null };
}

export interface StoredAudit {
  report: AuditReport | null;
  affected: Map<string, Uint8Array>;
  /** Null where the cases were not stored: without an audit, and in format 1. */
  caseIndex: CaseIndex | null;
}

export const noAudit = (): StoredAudit => ({ report: null, affected: new Map(), caseIndex: null });

export function packAudit({ report, affected }: Audit, caseIndex: CaseIndex): StoredAudit {
  const bitsOf = (ids: Uint32Array): Uint8Array => {
    const bits = new Uint8Array(((ids.at(-1) ?? 0) >> 3) + 1);
    for (const id of ids) bits[id >> 3]! |= 1 << (id & 7);
    return bits;
  };
  return { report, affected: new Map(Object.entries(mapValues(affected, bitsOf))), caseIndex };
}

/** Also deletes the cases of an earlier audit. */
const putCaseIndex = (chunks: Chunks, index: CaseIndex): D1PreparedStatement[] => [
  ...chunks.putJson("case-index", index),
  chunks.clear("cases", 0, index.first),
  chunks.clear("cases", index.end),
];

export const putAudit = (chunks: Chunks, { report, affected, caseIndex }: StoredAudit): D1PreparedStatement[] => [
  ...chunks.putJson("audit", report),
  ...chunks.putJson("affected", mapValues(Object.fromEntries(affected), pack)),
  ...(caseIndex ? putCaseIndex(chunks, caseIndex) : []),
];

export async function loadAudit(chunks: Chunks): Promise<StoredAudit> {
  const [report, affected, caseIndex] = await Promise.all([
    chunks.json<AuditReport>("audit"),
    chunks.json<Record<string, string>>("affected"),
    chunks.json<CaseIndex>("case-index"),
  ]);
  return {
    report,
    caseIndex,
    affected: new Map(Object.entries(mapValues(affected ?? {}, (bits) => new Uint8Array(unpack(bits))))),
  };
}

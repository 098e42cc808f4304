import type { AuditReport } from "../model/audit";
import type { CaseIndex } from "./cases";
import type { Chunks } from "./chunks";
import { pack, unpack } from "./packing";

const mapValues = <A, B>(entries: Iterable<[string, A]>, change: (value: A) => B): [string, B][] =>
  Array.from(entries, ([name, value]) => [name, change(value)]);

export interface StoredAudit {
  report: AuditReport | null;
  affected: Map<string, Uint8Array>;
  /** Null where the cases were not stored: without an audit, and in format 1. */
  caseIndex: CaseIndex | null;
}

export const noAudit = (): StoredAudit => ({ report: null, affected: new Map(), caseIndex: null });

/** Also deletes the cases of an earlier audit. */
const putCaseIndex = (chunks: Chunks, index: CaseIndex): D1PreparedStatement[] => [
  ...chunks.putJson("case-index", index),
  chunks.clear("cases", 0, index.first),
  chunks.clear("cases", index.end),
];

export const putAudit = (chunks: Chunks, { report, affected, caseIndex }: StoredAudit): D1PreparedStatement[] => [
  ...chunks.putJson("audit", report),
  ...chunks.putJson("affected", Object.fromEntries(mapValues(affected, pack))),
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
    affected: new Map(mapValues(Object.entries(affected ?? {}), (bits) => new Uint8Array(unpack(bits)))),
  };
}

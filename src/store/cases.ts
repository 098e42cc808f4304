// An audit's cases are stored as lines of JSON, thousands to a compressed row. A dead link in the menu of 100,000 pages
// thus costs about 30 rows.
import { deflateSync, inflateSync } from "node:zlib";
import type { Audit, AuditReport, Severity } from "../model/audit";
import type { Case, CaseBatch, CaseList, CaseSink } from "../model/cases";
import { Problem } from "../model/problem";
import type { ChunkStore } from "../model/stored";
import { NO_URL, type UrlIndex } from "../model/urls";
import { CHUNKS_PER_KIND } from "./ceilings";

/** At three bytes a character, a piece that did not compress at all would still fit a row. */
const PIECE_CHARACTERS = 300_000;
/** Cases wait by rule until there are this many characters, so that a piece holds long runs of few rules. */
const WAITING_CHARACTERS = 1_500_000;

/** Consecutive cases of one rule: their piece, their lines in it, and the range of their URLs' ids. */
type Run = [piece: number, firstLine: number, lines: number, leastId: number, greatestId: number];

/** Where an audit's cases are. Its pieces are numbered from `first` to below `end`. */
export interface CaseIndex {
  first: number;
  end: number;
  runs: Record<string, Run[]>;
  fixOfGroup: Audit["fixOfGroup"];
}

/** The URL is empty where the id gives it. */
type Line = [
  id: number,
  group: number,
  severity: Severity,
  url: string,
  value: string,
  target?: string | null,
  anchor?: string,
];

type RangedBatch = CaseBatch & { leastId: number; greatestId: number };

interface Waiting {
  lines: string[];
  ids: number[];
  characters: number;
}

export class CaseWriter implements CaseSink {
  private readonly index: CaseIndex;
  private readonly waiting = new Map<string, Waiting>();
  private characters = 0;
  private readonly unstored: [piece: number, bytes: Uint8Array][] = [];

  /** The new pieces follow those of the `earlier` audit, which can be read until this one replaces it. */
  constructor(
    private readonly pieces: ChunkStore,
    private readonly urls: UrlIndex,
    earlier: CaseIndex | null,
  ) {
    const first = earlier && earlier.end < CHUNKS_PER_KIND / 2 ? earlier.end : 0;
    this.index = { first, end: first, runs: {}, fixOfGroup: {} };
  }

  add({ rule, id, severity, url, value, target, anchor }: Case, group: number): void {
    const packed: Line = [id, group, severity, id !== NO_URL && url === this.urls.url(id) ? "" : url, value];
    if (anchor !== undefined) packed.push(target ?? null, anchor);
    else if (target !== undefined) packed.push(target);
    const line = JSON.stringify(packed);
    if (!this.waiting.has(rule)) this.waiting.set(rule, { lines: [], ids: [], characters: 0 });
    const waiting = this.waiting.get(rule)!;
    waiting.lines.push(line);
    waiting.ids.push(id);
    waiting.characters += line.length;
    this.characters += line.length;
    if (this.characters >= WAITING_CHARACTERS) this.packPiece();
  }

  /** Fills one piece, starting with the rule that has the most waiting. */
  private packPiece(): void {
    const piece = this.index.end++;
    let lines: string[] = [];
    let characters = 0;
    for (const [rule, waiting] of [...this.waiting].sort(([, a], [, b]) => b.characters - a.characters)) {
      if (characters >= PIECE_CHARACTERS) break;
      let count = 0;
      const before = characters;
      while (count < waiting.lines.length && characters < PIECE_CHARACTERS)
        characters += waiting.lines[count++]!.length;
      const ids = waiting.ids.splice(0, count).sort((a, b) => a - b);
      this.index.runs[rule] ??= [];
      this.index.runs[rule].push([piece, lines.length, count, ids[0]!, ids.at(-1)!]);
      lines = lines.concat(waiting.lines.splice(0, count));
      waiting.characters -= characters - before;
      if (waiting.lines.length === 0) this.waiting.delete(rule);
    }
    this.characters -= characters;
    this.unstored.push([piece, deflateSync(lines.join("\n"), { level: 1 })]);
  }

  async drain(): Promise<void> {
    for (const [piece, bytes] of this.unstored.splice(0)) await this.pieces.put("cases", piece, bytes);
  }

  async finish(fixOfGroup: Audit["fixOfGroup"]): Promise<CaseIndex> {
    while (this.waiting.size > 0) this.packPiece();
    await this.drain();
    return { ...this.index, fixOfGroup };
  }
}

function caseOf(rule: string, line: string, urls: UrlIndex, fixOfGroup: number[]): Case {
  const [id, group, severity, url, value, target, anchor] = JSON.parse(line) as Line;
  const found: Case = { rule, severity, id, url: url || urls.url(id), value };
  if (target) found.target = target;
  if (anchor !== undefined) found.anchor = anchor;
  if (fixOfGroup[group]! >= 0) found.fix = fixOfGroup[group];
  return found;
}

/** The cases of a stored audit. Without an index, they are the samples in its report. */
export function storedCases(
  report: AuditReport | null,
  index: CaseIndex | null,
  urls: UrlIndex,
  loadPiece: (piece: number) => Promise<Uint8Array | null>,
): CaseList {
  // Small rules share a piece, so the last one is kept.
  let last: { piece: number; bytes: Uint8Array | null } | undefined;
  async function linesOf(piece: number): Promise<string[]> {
    if (last?.piece !== piece) last = { piece, bytes: await loadPiece(piece) };
    const { bytes } = last;
    if (!bytes)
      throw new Problem("conflict", "The crawl was audited again or deleted while its cases were being read.");
    return inflateSync(bytes).toString().split("\n");
  }

  const batches = (report?.findings ?? []).flatMap(({ rule, severity, evidence }): RangedBatch[] => {
    if (!index) {
      const read = async () => evidence.map((sample) => ({ rule, severity, id: urls.find(sample.url), ...sample }));
      return [{ rule, count: evidence.length, leastId: NO_URL, greatestId: urls.size, read }];
    }
    return index.runs[rule]!.map(([piece, firstLine, count, leastId, greatestId]) => {
      const read = async () =>
        (await linesOf(piece))
          .slice(firstLine, firstLine + count)
          .map((line) => caseOf(rule, line, urls, index.fixOfGroup[rule] ?? []));
      return { rule, count, leastId, greatestId, read };
    });
  });

  return {
    isComplete: index !== null || report === null,
    batches,
    async *scan({ rules, id } = {}) {
      for (const { rule, leastId, greatestId, read } of batches) {
        if ((rules && !rules.includes(rule)) || (id !== undefined && (id < leastId || id > greatestId))) continue;
        const cases = (await read()).filter((found) => id === undefined || found.id === id);
        if (cases.length > 0) yield cases;
      }
    },
  };
}

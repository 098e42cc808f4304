import type { Summary } from "../../model/export";
import { hash32 } from "../../model/hash";
import { detailsOf } from "../../model/text-hash";
import type { ExportSource, Outline } from "../../tables/source";
import { originOf } from "../../web/url";
import {
  type Comparable,
  FACTS,
  type Fact,
  factOf,
  type HashedRow,
  INDEXABILITY,
  indexabilityOf,
  isSameSite,
  keyOf,
  type Row,
  SEEN,
  type Seen,
  seenOf,
} from "./facts";

export const NO_ROW = -1;
/** The depth of a page that no link reaches. */
export const FAR = 255;
const UNKNOWN = 0;

// A row is a run of 32-bit words. Words 0 and 1 are the hash of its key. These follow, and then a hash of each fact.
const STATE = 2;
const RULES_END = 3;
/**
 * The hash of the canonical with its host. An alias has no canonical, and keeps its target's key here and in the next
 * word.
 */
const WHOLE_CANONICAL = 4;
/** The hash of the text's details besides its wording, such as its link targets. */
const TEXT_DETAILS = 5;
const FIRST_FACT = 6;
const WORDS = FIRST_FACT + FACTS.length;
const BLOCK_ROWS = 4096;

const hashOf = (value: string | null | undefined): number => (value === undefined ? UNKNOWN : hash32(value ?? "") || 1);
const keyWords = (key: string): [number, number] => [hash32(key, 1), hash32(key, 2)];

/** Outside links that were never requested are skipped. They show no change, and can be most of a crawl's URLs. */
const matters = (row: Row): boolean => !("reason" in row) || row.reason !== "external" || !!row.rules?.length;

/** The origin at which the start URL ended. If a list's first URL redirects to another site, its own origin is used. */
function siteOrigin({ mode, requestedUrl, startUrl }: Summary): string {
  return originOf(mode === "list" && !isSameSite(requestedUrl, startUrl) ? requestedUrl : startUrl);
}

/** A crawl's URLs in batches, in the order of its table's rows, with no more than `CompareTable.add` needs. */
export async function* hashedRowsOf(source: ExportSource): AsyncIterable<HashedRow[]> {
  yield* source.comparedPages?.() ?? source.pages();
  yield* otherRowsOf(source);
}

/** The same URLs as whole rows. A page that fails the test may come in outline, which saves reading it. */
export async function* skimmedRowsOf(
  source: ExportSource,
  isRead: (at: number) => boolean,
): AsyncIterable<(Row | Outline)[]> {
  yield* source.skim?.(isRead) ?? source.pages();
  yield* otherRowsOf(source);
}

async function* otherRowsOf(source: ExportSource): AsyncIterable<Row[]> {
  for await (const batch of source.otherUrls()) yield batch.filter(matters);
}

/** All that a comparison needs of a crawl, in about 55 bytes a URL and 2 a finding, with no strings. */
export class CompareTable {
  size = 0;
  readonly origin: string;
  /** The origins that gave pages. */
  readonly origins = new Set<string>();
  private readonly blocks: Uint32Array[] = [];
  private readonly ruleIds = new Map<string, number>();
  private rules = new Uint16Array(4096);
  private slots = new Int32Array();

  /** `isStaging`: the site is noindex on purpose, so a page's noindex says nothing about that page. */
  constructor(
    readonly source: Comparable,
    readonly isStaging: boolean,
  ) {
    this.origin = siteOrigin(source.summary);
  }

  add(row: HashedRow): void {
    const at = this.size++;
    if (at % BLOCK_ROWS === 0) this.blocks.push(new Uint32Array(BLOCK_ROWS * WORDS));
    const seen = seenOf(row);
    if (seen === SEEN.page) this.origins.add(originOf(row.url));
    const aliasOf = seen === SEEN.alias && "reason" in row && row.duplicateOf;
    const depth = "depth" in row ? Math.min(row.depth ?? FAR, FAR) : 0;
    const indexability = indexabilityOf(row);
    const known = this.isStaging && indexability === "noindex" ? null : indexability;
    const words = [
      ...keyWords(keyOf(row.url, this.origin)),
      ((row.status ?? 0) << 16) | (depth << 8) | (INDEXABILITY.indexOf(known) << 4) | seen,
      this.addRules(row.rules ?? [], this.rulesStart(at)),
      ...(aliasOf
        ? keyWords(keyOf(aliasOf, this.origin))
        : [
            hashOf("canonical" in row ? row.canonical : undefined),
            hashOf("textHash" in row && row.textHash ? detailsOf(row.textHash) : undefined),
            ...FACTS.map((fact) => hashOf(factOf(row, fact, this.origin))),
          ]),
    ];
    this.blocks.at(-1)!.set(words, (at % BLOCK_ROWS) * WORDS);
  }

  /** Builds the index for `find`. Call it after the last row is added. */
  seal(): void {
    this.slots = new Int32Array(Math.ceil(this.size * 1.5) + 1).fill(NO_ROW);
    for (let at = this.size - 1; at >= 0; at--) this.slots[this.slotOf(this.word(at, 0), this.word(at, 1))] = at;
  }

  /** The row of a key, or of the URL that it is an alias of. */
  find(key: string): number {
    return this.findWords(...keyWords(key));
  }

  /** For each of these rows, the other table's row for the same URL under any of its spellings. */
  partnersIn(other: CompareTable): Int32Array {
    const partners = new Int32Array(this.size).fill(NO_ROW);
    const partnerOf = (at: number): number => other.findWords(this.word(at, 0), this.word(at, 1));
    for (let at = 0; at < this.size; at++) {
      partners[at] = this.seen(at) === SEEN.alias ? this.aliasIn(other, at) : partnerOf(at);
    }
    for (let at = 0; at < this.size; at++) {
      const target = this.seen(at) === SEEN.alias ? this.aliasTarget(at) : NO_ROW;
      if (target !== NO_ROW && partners[target] === NO_ROW) partners[target] = partnerOf(at);
    }
    return partners;
  }

  seen(at: number): Seen {
    return (this.word(at, STATE) & 0xf) as Seen;
  }

  status(at: number): number {
    return this.word(at, STATE) >>> 16;
  }

  /** 0 for a URL that is not among the pages. */
  depth(at: number): number {
    return (this.word(at, STATE) >>> 8) & 0xff;
  }

  indexability(at: number): (typeof INDEXABILITY)[number] {
    return INDEXABILITY[(this.word(at, STATE) >>> 4) & 0xf] ?? null;
  }

  /** Whether both rows know the fact and have different values for it. */
  differs(at: number, fact: Fact, other: CompareTable, otherAt: number): boolean {
    const disagree = (word: number): boolean => {
      const [mine, theirs] = [this.word(at, word), other.word(otherAt, word)];
      return mine !== UNKNOWN && theirs !== UNKNOWN && mine !== theirs;
    };
    if (fact === "text" && disagree(TEXT_DETAILS)) return true;
    // A staging site's canonicals often name production. They count as changed only if the whole URLs differ too.
    return disagree(FIRST_FACT + FACTS.indexOf(fact)) && (fact !== "canonical" || disagree(WHOLE_CANONICAL));
  }

  fails(at: number, rule: string): boolean {
    const id = this.ruleIds.get(rule);
    for (let next = this.rulesStart(at); next < this.word(at, RULES_END); next++)
      if (this.rules[next] === id) return true;
    return false;
  }

  /** Whether any URL fails the rule. If none does, the rule's finding is about the whole site. */
  carries(rule: string): boolean {
    return this.ruleIds.has(rule);
  }

  private word(at: number, word: number): number {
    return this.blocks[Math.floor(at / BLOCK_ROWS)]![(at % BLOCK_ROWS) * WORDS + word]!;
  }

  private rulesStart(at: number): number {
    return at ? this.word(at - 1, RULES_END) : 0;
  }

  private addRules(rules: string[], start: number): number {
    if (start + rules.length > this.rules.length) {
      const larger = new Uint16Array(Math.ceil((start + rules.length) * 1.5));
      larger.set(this.rules);
      this.rules = larger;
    }
    rules.forEach((rule, at) => {
      if (!this.ruleIds.has(rule)) this.ruleIds.set(rule, this.ruleIds.size);
      this.rules[start + at] = this.ruleIds.get(rule)!;
    });
    return start + rules.length;
  }

  private slotOf(high: number, low: number): number {
    for (let slot = low % this.slots.length; ; slot = (slot + 1) % this.slots.length) {
      const at = this.slots[slot]!;
      if (at === NO_ROW || (this.word(at, 0) === high && this.word(at, 1) === low)) return slot;
    }
  }

  /** The other table's alias row for the same two spellings of a URL. Either of the two may be the alias there. */
  private aliasIn(other: CompareTable, at: number): number {
    const rows = [0, WHOLE_CANONICAL].map(
      (word) => other.slots[other.slotOf(this.word(at, word), this.word(at, word + 1))]!,
    );
    return rows.find((row) => row !== NO_ROW && other.seen(row) === SEEN.alias) ?? NO_ROW;
  }

  private aliasTarget(at: number): number {
    const target = this.slots[this.slotOf(this.word(at, WHOLE_CANONICAL), this.word(at, WHOLE_CANONICAL + 1))]!;
    return target !== NO_ROW && this.seen(target) === SEEN.alias ? NO_ROW : target;
  }

  private findWords(high: number, low: number): number {
    const at = this.slots[this.slotOf(high, low)]!;
    return at !== NO_ROW && this.seen(at) === SEEN.alias ? this.aliasTarget(at) : at;
  }
}

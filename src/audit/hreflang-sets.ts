import { hash53 } from "../model/hash";
import type { Alternate } from "../model/page";
import { NO_URL } from "../model/urls";

/** Past this many entries, further sets are not kept, and their pages are not compared. */
const MOST_ENTRIES = 1_000_000;

/** The hreflang annotations of all pages. A page's translations all list the same set, so each set is stored once. */
export class HreflangSets {
  /** The sets, one after another: the number of entries, then each entry's URL id and its index in `codes`. */
  private entries = new Int32Array(0);
  private used = 0;
  private readonly codes: string[] = [];
  private readonly codePositions = new Map<string, number>();
  private readonly byHash = new Map<number, number>();
  private readonly byPage = new Map<number, number>();
  isFull = false;

  constructor(private readonly find: (url: string) => number) {}

  add(id: number, alternates: Alternate[]): void {
    if (alternates.length === 0) return;
    const hash = alternates.reduce((sum, { lang, url }) => (sum + hash53(lang + url) / 2048) % 2 ** 42, 0);
    const start = this.byHash.get(hash) ?? this.store(alternates);
    if (start < 0) return;
    this.byHash.set(hash, start);
    this.byPage.set(id, start);
  }

  private store(alternates: Alternate[]): number {
    const start = this.used;
    const end = start + 1 + 2 * alternates.length;
    this.isFull ||= end > MOST_ENTRIES || this.codes.length > 10_000;
    if (this.isFull) return -1;
    if (end > this.entries.length) {
      const larger = new Int32Array(Math.min(MOST_ENTRIES, 2 * end));
      larger.set(this.entries);
      this.entries = larger;
    }
    this.entries[this.used++] = alternates.length;
    for (const { lang, url } of alternates) {
      const code = lang.toLowerCase();
      if (!this.codePositions.has(code)) this.codePositions.set(code, this.codes.push(code) - 1);
      this.entries[this.used++] = this.find(url);
      this.entries[this.used++] = this.codePositions.get(code)!;
    }
    return start;
  }

  pages(): Iterable<number> {
    return this.byPage.keys();
  }

  isSameSet(a: number, b: number): boolean {
    return this.byPage.get(a) === this.byPage.get(b);
  }

  /** A page's alternates, without those whose URL the crawl does not know. */
  of(id: number): { target: number; code: string }[] {
    const start = this.byPage.get(id);
    const found: { target: number; code: string }[] = [];
    if (start === undefined) return found;
    for (let at = start + 1; at < start + 1 + 2 * this.entries[start]!; at += 2) {
      if (this.entries[at] !== NO_URL)
        found.push({ target: this.entries[at]!, code: this.codes[this.entries[at + 1]!]! });
    }
    return found;
  }

  /** Whether the page `id` lists `other` as an alternate. */
  names(id: number, other: number): boolean {
    const start = this.byPage.get(id);
    if (start === undefined) return false;
    for (let at = start + 1; at < start + 1 + 2 * this.entries[start]!; at += 2)
      if (this.entries[at] === other) return true;
    return false;
  }
}

import { originOf } from "../../web/url";
import { keyOf, type Row, SEEN, type Seen } from "./facts";
import { type CompareTable, FAR, NO_ROW } from "./table";

/** What the other crawl found at a URL. It is `absent` only if that crawl would have found the URL had it existed. */
export type Counterpart = Seen | "absent";

/** One of the two crawls in a comparison, with each of its rows matched to the other crawl's. */
export class Side {
  /** For each row, the other crawl's row for the same URL, or `NO_ROW`. */
  readonly partners: Int32Array;
  /**
   * The least depth of a page that the other crawl knew but failed to fetch. Deeper URLs may be linked only from it.
   */
  private missedDepth = Number.POSITIVE_INFINITY;
  private readonly otherWasNotCutShort: boolean;

  constructor(
    readonly own: CompareTable,
    readonly other: CompareTable,
  ) {
    this.partners = own.partnersIn(other);
    this.partners.forEach((partner, at) => {
      const missed = own.seen(at) === SEEN.page && partner !== NO_ROW && other.seen(partner) > SEEN.noPage;
      if (missed) this.missedDepth = Math.min(this.missedDepth, own.depth(at));
    });
    const [mine, theirs] = [own.source.summary, other.source.summary];
    const sameStart = keyOf(mine.startUrl, own.origin) === keyOf(theirs.startUrl, other.origin);
    const sameWay = mine.mode === theirs.mode && mine.mode !== "list" && sameStart;
    this.otherWasNotCutShort = !theirs.truncated && !other.source.isNarrowed && (theirs.complete || sameWay);
  }

  /** Whether the other crawl has a page at this row's URL. */
  hasPageThere(at: number): boolean {
    return this.partners[at] !== NO_ROW && this.other.seen(this.partners[at]!) === SEEN.page;
  }

  counterpart(row: Row, at: number): Counterpart {
    const partner = this.partners[at]!;
    if (partner !== NO_ROW) return this.other.seen(partner);
    return this.otherWasNotCutShort && !this.mayBeHidden(row) && this.otherWouldFind(row) ? "absent" : SEEN.unreached;
  }

  private mayBeHidden(row: Row): boolean {
    if (this.missedDepth === Number.POSITIVE_INFINITY) return false;
    if (!("reason" in row)) return (row.depth ?? FAR + 1) > this.missedDepth;
    const parent = row.foundOn ? this.own.find(keyOf(row.foundOn, this.own.origin)) : NO_ROW;
    return parent === NO_ROW || this.own.depth(parent) >= this.missedDepth;
  }

  /** A page that no link leads to is found only by a crawl that reads the same list of pages. */
  private otherWouldFind(row: Row): boolean {
    const [mine, theirs] = [this.own.source.summary, this.other.source.summary];
    const origin = originOf(row.url);
    // One crawl may have taken in subdomains or further hosts that the other left out.
    if (origin !== this.own.origin && this.own.origins.has(origin) && !this.other.origins.has(origin)) return false;
    if (mine.mode !== "links" && mine.mode !== theirs.mode) {
      return !("reason" in row) && row.source !== "CRAWLED" && theirs.usedSitemap;
    }
    const isUnlinked = "reason" in row ? row.foundBy === "sitemap" : row.depth === null && row.source !== "CRAWLED";
    return !isUnlinked || theirs.usedSitemap;
  }
}

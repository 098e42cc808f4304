import {
  type Capped,
  CHANGE_KINDS,
  type Change,
  type ChangeKind,
  COMPARE_LIST_CAP,
  type ComparedUrl,
  type Comparison,
} from "../../model/compare";
import { FACTS, factOf, pathOf, type Row, SEEN, standingOf } from "./facts";
import type { Counterpart, Side } from "./side";

type PageChanges = Omit<Comparison, "before" | "after" | "scoreChange" | "findings" | "notices">;
type ValueReader = (row: Row, origin: string) => string | null;

const VALUE_LENGTH = 300;
const list = <T>(): Capped<T> => ({ count: 0, items: [] });
const status: ValueReader = (row) => String(row.status);

function valueReaderOf(kind: ChangeKind): ValueReader {
  if (kind === "status") return status;
  if (kind === "indexability") return standingOf;
  if (kind === "text") return (row) => ("wordCount" in row ? `${row.wordCount} words` : null);
  return (row, origin) => factOf(row, kind, origin)?.slice(0, VALUE_LENGTH) ?? null;
}

/** Counts an item, and lists it if the list has room. Returns whether it was listed. */
function push<T>(capped: Capped<T>, item: T): boolean {
  return capped.count++ < COMPARE_LIST_CAP && capped.items.push(item) > 0;
}

/**
 * Collects the changes. Call `later` for every row of the later crawl, and then `earlier` for every row of the earlier.
 */
export class PageComparer {
  readonly result: PageChanges = {
    added: list(),
    removed: list(),
    notCompared: { onlyBefore: list(), onlyAfter: list() },
    changedPages: 0,
    unchangedPages: 0,
    changes: Object.fromEntries(CHANGE_KINDS.map((kind) => [kind, list()])) as PageChanges["changes"],
    noLongerIndexable: list(),
  };
  /** The listed changes whose earlier value is still to be filled in, keyed by the earlier crawl's row. */
  private readonly waiting = new Map<number, [Change, ValueReader][]>();

  constructor(private readonly side: Side) {}

  /** Whether a row of the later crawl is a page that has not changed. `countUnchanged` can then stand for `later`. */
  isUnchanged(at: number): boolean {
    const { own: after, other: before, partners } = this.side;
    const partner = partners[at]!;
    return (
      after.seen(at) === SEEN.page &&
      this.side.hasPageThere(at) &&
      before.status(partner) === after.status(at) &&
      before.indexability(partner) === after.indexability(at) &&
      !FACTS.some((fact) => after.differs(at, fact, before, partner))
    );
  }

  countUnchanged(): void {
    this.result.unchangedPages++;
  }

  /** Whether a listed change needs a value from this row of the earlier crawl. */
  awaits(at: number): boolean {
    return this.waiting.has(at);
  }

  later(row: Row, at: number, counterpart: Counterpart): void {
    const { own: after, other: before, partners } = this.side;
    const { result } = this;
    const [seen, partner] = [after.seen(at), partners[at]!];
    const place: ComparedUrl = { path: pathOf(row.url, after.origin), url: row.url };
    const note = (capped: Capped<Change>, read: ValueReader): void => {
      const change: Change = { ...place, before: null, after: read(row, after.origin) };
      if (!push(capped, change) || counterpart === "absent") return;
      this.waiting.set(partner, [...(this.waiting.get(partner) ?? []), [change, read]]);
    };

    if (seen === SEEN.page && (counterpart === "absent" || counterpart === SEEN.noPage)) note(result.added, status);
    if (counterpart === "absent") return;
    if (counterpart >= SEEN.blocked) {
      if (seen === SEEN.page) push(result.notCompared.onlyAfter, place);
      return;
    }
    if (seen > SEEN.blocked) return;

    const [was, is] = [before.indexability(partner), after.indexability(at)];
    const wasPage = counterpart === SEEN.page;
    // If the earlier robots.txt had the same rule, the site has not changed: that crawl ignored it or had another user
    // agent.
    const earlierUrl = place.path === row.url ? row.url : before.origin + place.path;
    if (seen === SEEN.blocked && before.source.disallows?.(earlierUrl, after.source.userAgent)) {
      if (wasPage) push(result.notCompared.onlyBefore, place);
      return;
    }
    const kinds: ChangeKind[] = FACTS.filter((fact) => after.differs(at, fact, before, partner));
    if (seen !== SEEN.blocked && before.status(partner) !== after.status(at)) kinds.push("status");
    if (seen === SEEN.blocked ? wasPage : was && is && was !== is) kinds.push("indexability");
    for (const kind of kinds) note(result.changes[kind], valueReaderOf(kind));
    if (wasPage && seen === SEEN.page) result[kinds.length ? "changedPages" : "unchangedPages"]++;
    if (wasPage && seen === SEEN.noPage) note(result.removed, status);
    if (was === "indexable" && (seen !== SEEN.page || (is && is !== was))) note(result.noLongerIndexable, standingOf);
  }

  earlier(row: Row, at: number, counterpart: Counterpart): void {
    const before = this.side.other;
    for (const [change, read] of this.waiting.get(at) ?? []) change.before = read(row, before.origin);
    if (before.seen(at) !== SEEN.page) return;
    const place: ComparedUrl = { path: pathOf(row.url, before.origin), url: row.url };
    if (counterpart === "absent") push(this.result.removed, { ...place, before: String(row.status), after: null });
    else if (counterpart === SEEN.unreached) push(this.result.notCompared.onlyBefore, place);
  }
}

import { siteLanguages } from "../../analysis/words/languages";
import { prefixRows, type TallyRow } from "../../analysis/words/prefixes";
import { addTally, countsOf, emptyTally, TALLY_LENGTH, withoutBands, withoutRepeats } from "../../analysis/words/tally";
import type { GatheredCrawl, Job } from "../../model/stored";
import { isPage } from "../../model/urls";
import type { FrozenParts, ScanReport } from "../../model/word-counts";
import type { ChunkKind } from "../../store/chunks";
import { type Addition, listAdditions, NewEntries } from "../../store/dictionary";
import { Entries } from "../../store/entries";
import { textOrder } from "../../tables/text-order";
import { type CountedCrawl, stagePiece } from "./context";
import { Matching } from "./matching";
import { ROWS_A_CHUNK, type StoredWords } from "./report";

/** A batch of entries as rows and as objects. */
const BATCH_BYTES = 4_000_000;

const report = ({ entries, tally }: Addition["added"]): ScanReport["new"] => ({ entries, counts: countsOf(tally) });

/** Counts a gathered crawl's words. All that it writes on the way is written again if it has to start again. */
export class WordCounting {
  private readonly entries: Entries;
  private matching: Matching | null = null;

  constructor(
    private readonly counted: CountedCrawl,
    private readonly crawl: GatheredCrawl,
  ) {
    this.entries = new Entries(counted.store.db, counted.row.no);
  }

  get heldBytes(): number {
    return BATCH_BYTES + (this.matching?.heldBytes ?? 0);
  }

  private async *pagesInUrlOrder(): Job<Uint32Array> {
    const places = yield* textOrder(this.crawl, "url");
    const inOrder = new Uint32Array(places.length);
    for (const [id, place] of places.entries()) inOrder[place] = id;
    return inOrder.filter((id) => isPage(this.counted.urls.state(id)));
  }

  private async *putRows(kind: ChunkKind, rows: Iterator<TallyRow>): Job<number> {
    for (let count = 0; ; yield 1) {
      const some: TallyRow[] = [];
      for (let next = rows.next(); !next.done && some.push(next.value) < ROWS_A_CHUNK; ) next = rows.next();
      if (some.length === 0) return count;
      const json = JSON.stringify(some);
      await stagePiece(this.counted, this.counted.store.chunks.put(kind, count / ROWS_A_CHUNK, json), json.length);
      count += some.length;
    }
  }

  /** Its result stages the counts and the dictionary's new entries, for the stage's last commit. */
  async *run(): Job<() => void> {
    const { row, store, writer } = this.counted;
    if (row.options.words === "scan") return yield* this.count();
    // Words could be guessed from their hashes, so a discovery deletes those. Its counts are stored first, in case of a crash.
    if (!(await store.chunks.get("words", 0))) await writer.commit({}, yield* this.count());
    while (!(await this.entries.deleteSome())) yield 1;
    return () => {};
  }

  private async *count(): Job<() => void> {
    const { row, store } = this.counted;
    const ids = yield* this.pagesInUrlOrder();
    const urlOf = (page: number): string => this.crawl.urls.url(ids[page]!);
    const isScan = row.options.words === "scan";
    const project = isScan ? row.project : null;
    const earlier = project ? await listAdditions(store.db, project) : [];
    const { languages, ofPage } = siteLanguages((await Array.fromAsync(this.entries.languages(ids))).flat(), urlOf);
    this.matching = new Matching(this.counted, ids, languages, ofPage, earlier);
    const { tallies, newEntries } = yield* this.matching.run();

    const sums = languages.tags.map((language) => ({ language, pages: 0, tally: emptyTally() }));
    const pageRows = ids.keys().map((page): TallyRow => {
      const [tally, sum] = [tallies.of(page), sums[ofPage[page]!]!];
      sum.pages++;
      addTally(sum.tally, tally);
      return [urlOf(page), 1, tally, sum.language];
    });
    const pages = yield* this.putRows("word-pages", pageRows);
    const prefixes = yield* this.putRows(
      "word-prefixes",
      prefixRows(pages, urlOf, (page) => tallies.of(page)),
    );

    const site = sums.reduce((sum, { tally }) => addTally(sum, tally), emptyTally());
    const entries = newEntries.reduce((sum, more) => sum + more, 0);
    const added: Addition["added"] = { entries, tally: withoutRepeats(site), isByLanguage: true };
    const frozen = project ? await store.chunks.json<FrozenParts>("frozen") : null;
    // Text that a cancelled scan stored would not be new to the scan that replaces it.
    const isStored = project !== null && !row.cancelled && !frozen?.dictionaryFrozen;
    const dictionary = [...earlier.map((scan) => scan.added), ...(isStored ? [added] : [])].reduce(
      (sum, more) => ({ entries: sum.entries + more.entries, tally: addTally(sum.tally, more.tally) }),
      { entries: 0, tally: emptyTally() },
    );
    // Bands that cover only some of the scans would pass the others' text off as having no match.
    if (earlier.some((scan) => scan.added.tally.length < TALLY_LENGTH))
      dictionary.tally = withoutBands(dictionary.tally);
    const stored: StoredWords = {
      totals: {
        language: languages.tags[0]!,
        languages: sums.map(({ language, pages, tally }, at) => ({
          language,
          pages,
          counts: countsOf(tally),
          new: isScan ? report({ entries: newEntries[at]!, tally: withoutRepeats(tally) }) : null,
        })),
        site: countsOf(site),
        scan: isScan ? { new: report(added), isStored, dictionary: project ? report(dictionary) : null } : null,
      },
      rows: { pages, prefixes },
      earlier: earlier.map(({ crawl }) => crawl),
    };
    return () =>
      store.stage(
        ...store.chunks.putJson("words", stored),
        store.chunks.clear("spill"),
        ...(isStored && entries > 0 ? [new NewEntries(store.db, row.no).publish(project, earlier.length, added)] : []),
      );
  }
}

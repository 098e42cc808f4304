import type { Spill } from "../../analysis/words/firsts";
import { prefixRows, type TallyRow } from "../../analysis/words/prefixes";
import { Repetitions } from "../../analysis/words/repetitions";
import { addTally, countsOf, emptyTally, withoutRepeats } from "../../analysis/words/tally";
import { textOrder } from "../../export/stored/list";
import type { GatheredCrawl, Job } from "../../model/stored";
import { isPage } from "../../model/urls";
import type { FrozenParts, ScanReport } from "../../model/word-counts";
import type { ChunkKind } from "../../store/chunks";
import { type Addition, listAdditions, NewEntries } from "../../store/dictionary";
import { Entries, Packer, unpackPrints } from "../../store/entries";
import { pack, unpack } from "../../store/packing";
import type { Work } from "../gathering";
import { ROWS_A_CHUNK, type StoredWords } from "./report";

/** A batch of entries as rows and as objects. */
const BATCH_BYTES = 4_000_000;

const report = ({ entries, tally }: Addition["added"]): ScanReport["new"] => ({ entries, counts: countsOf(tally) });

/** Counts a gathered crawl's words. All that it writes on the way is written again if it has to start again. */
export class WordCounting {
  heldBytes = BATCH_BYTES;
  private readonly entries: Entries;
  private readonly newEntries: NewEntries;
  private readonly languages = new Map<string, number>();
  /** The pages, in URL order. */
  private ids = new Uint32Array();

  constructor(
    private readonly work: Work,
    private readonly crawl: GatheredCrawl,
  ) {
    this.entries = new Entries(work.env.DB, work.row.no);
    this.newEntries = new NewEntries(work.env.DB, work.row.no);
  }

  private get spill(): Spill {
    const { chunks } = this.work.ledger;
    return {
      put: (index, records) =>
        this.work.ledger.stagePiece(chunks.put("spill", index, pack(records)), records.byteLength),
      take: async (index) => {
        await this.work.ledger.storePieces();
        const packed = await chunks.get("spill", index);
        this.work.ledger.stage(chunks.remove("spill", index));
        return new Uint32Array(unpack(packed!));
      },
    };
  }

  private urlOf = (page: number): string => this.crawl.urls.url(this.ids[page]!);

  private afterBatch({ firsts }: Repetitions): Promise<void> {
    this.heldBytes = BATCH_BYTES + firsts.heldBytes;
    this.work.reserve(0);
    return firsts.flush();
  }

  private async *classify(earlier: Addition[]): Job<Repetitions> {
    const repetitions = new Repetitions(this.ids.length, this.spill);
    for (const { crawl } of earlier) {
      for await (const prints of new NewEntries(this.work.env.DB, crawl).column("prints")) {
        repetitions.know(unpackPrints(prints));
        await this.afterBatch(repetitions);
        yield 0;
      }
    }
    for await (const rows of this.entries.batches(this.ids, false)) {
      for (const { page, prints, language } of rows) {
        repetitions.read(page, prints);
        if (language !== "und") this.languages.set(language, (this.languages.get(language) ?? 0) + 1);
      }
      await this.afterBatch(repetitions);
      yield (0.4 * rows.at(-1)!.page) / this.ids.length;
    }
    for await (const _ of repetitions.firsts.finish()) yield 0.5;
    return repetitions;
  }

  /** Completes the counts, and stores a scan's new entries. Returns how many those are. */
  private async *settle(repetitions: Repetitions, isScan: boolean): Job<number> {
    const packer = new Packer();
    let [entries, written] = [0, 0];
    const store = async (): Promise<void> => {
      for (const row of packer.take()) {
        await this.work.ledger.stagePiece(this.newEntries.put(written++, row), row.prints.length + row.texts.length);
      }
    };
    for await (const rows of this.entries.batches(this.ids, isScan)) {
      for (const row of rows) {
        let isFirst = true;
        repetitions.settle(row.page, row.prints, (index, prints) => {
          entries++;
          if (!isScan) return;
          if (isFirst) packer.add(new Uint32Array(), { url: this.urlOf(row.page), language: row.language });
          packer.add(prints, row.entries[index]);
          isFirst = false;
        });
      }
      await store();
      yield 0.6 + (0.4 * rows.at(-1)!.page) / this.ids.length;
    }
    packer.seal();
    await store();
    if (isScan) this.work.ledger.stage(this.newEntries.clear(written));
    return entries;
  }

  private async *putRows(kind: ChunkKind, rows: Iterator<TallyRow>): Job<number> {
    for (let count = 0; ; yield 1) {
      const some: TallyRow[] = [];
      for (let next = rows.next(); !next.done && some.push(next.value) < ROWS_A_CHUNK; ) next = rows.next();
      if (some.length === 0) return count;
      const json = JSON.stringify(some);
      await this.work.ledger.stagePiece(this.work.ledger.chunks.put(kind, count / ROWS_A_CHUNK, json), json.length);
      count += some.length;
    }
  }

  /** Returns the statements that make the counts and the dictionary's new entries visible, for the stage's last batch. */
  async *run(): Job<D1PreparedStatement[]> {
    const { env, row, ledger, urls } = this.work;
    const places = yield* textOrder(this.crawl, "url");
    const inOrder = new Uint32Array(places.length);
    for (const [id, place] of places.entries()) inOrder[place] = id;
    this.ids = inOrder.filter((id) => isPage(urls.state(id)));

    const isScan = row.options.words === "scan";
    const project = isScan ? row.project : null;
    const earlier = project ? await listAdditions(env.DB, project) : [];
    const repetitions = yield* this.classify(earlier);
    const entries = yield* this.settle(repetitions, isScan);

    const { tallies } = repetitions;
    const site = emptyTally();
    const pageRows = this.ids.keys().map((page): TallyRow => {
      const tally = tallies.of(page);
      addTally(site, tally);
      return [this.urlOf(page), 1, tally];
    });
    const pages = yield* this.putRows("word-pages", pageRows);
    const prefixes = yield* this.putRows(
      "word-prefixes",
      prefixRows(pages, this.urlOf, (page) => tallies.of(page)),
    );

    const added = { entries, tally: withoutRepeats(site) };
    const frozen = project ? await ledger.chunks.json<FrozenParts>("frozen") : null;
    // Text that a cancelled scan stored would not be new to the scan that replaces it.
    const isStored = project !== null && !row.cancelled && !frozen?.dictionaryFrozen;
    const dictionary = [...earlier.map((scan) => scan.added), ...(isStored ? [added] : [])].reduce(
      (sum, more) => ({ entries: sum.entries + more.entries, tally: addTally(sum.tally, more.tally) }),
      { entries: 0, tally: emptyTally() },
    );
    const stored: StoredWords = {
      totals: {
        language: [...this.languages].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "und",
        site: countsOf(site),
        scan: isScan ? { new: report(added), isStored, dictionary: project ? report(dictionary) : null } : null,
      },
      rows: { pages, prefixes },
      earlier: earlier.map(({ crawl }) => crawl),
    };
    return [
      ...ledger.chunks.putJson("words", stored),
      ledger.chunks.clear("spill"),
      ...(isStored && entries > 0 ? [this.newEntries.publish(project, earlier.length, added)] : []),
    ];
  }
}

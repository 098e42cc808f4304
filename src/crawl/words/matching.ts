import type { Spill } from "../../analysis/words/firsts";
import { FuzzyIndex } from "../../analysis/words/fuzzy";
import { type Languages, saltOf } from "../../analysis/words/languages";
import { AT, wordHashes } from "../../analysis/words/prints";
import { type NewEntry, Repetitions } from "../../analysis/words/repetitions";
import type { Tallies } from "../../analysis/words/tally";
import type { Job } from "../../model/stored";
import { PRINT_WORDS } from "../../model/word-counts";
import { type Addition, NewEntries } from "../../store/dictionary";
import { Entries, type EntryRow, Packer, unpackEntry, unpackWordHashes } from "../../store/entries";
import { pack, unpack } from "../../store/packing";
import { type CountedCrawl, stagePiece } from "./context";
import { type KnownEntry, knownEntries } from "./dictionary";

export interface Matched {
  tallies: Tallies;
  /** How many entries are new, by language. */
  newEntries: number[];
}

function inLanguage(words: Uint32Array, language: number): Uint32Array {
  const salt = saltOf(language);
  return salt === 0 ? words : words.map((word) => word ^ salt);
}

/** The word hashes of an entry's segments, or none where a discovery in format 1 stored the page. */
function wordsOf({ entries }: EntryRow, { index, unique }: NewEntry): Uint32Array[] {
  const stored = entries[index];
  if (stored === undefined || unique.length === 0) return [];
  return typeof stored === "string" ? unpackWordHashes(stored) : unpackEntry(stored).segments.map(wordHashes);
}

function spillTo({ store, writer }: Pick<CountedCrawl, "store" | "writer">): Spill {
  const { chunks } = store;
  return {
    put: (index, records) =>
      stagePiece({ store, writer }, chunks.put("spill", index, pack(records)), records.byteLength),
    take: async (index) => {
      await writer.flushPieces();
      const packed = await chunks.get("spill", index);
      store.stage(chunks.remove("spill", index));
      return new Uint32Array(unpack(packed!));
    },
  };
}

/**
 * Matches a crawl's segments with earlier ones, in two passes over its pages. The first finds what repeats. The second
 * finds fuzzy matches for the rest, and stores a scan's new entries.
 */
export class Matching {
  private readonly entries: Entries;
  private readonly repetitions: Repetitions;
  private fuzzy: FuzzyIndex | null = null;

  constructor(
    private readonly counted: CountedCrawl,
    /** The pages, in URL order. */
    private readonly ids: Uint32Array,
    private readonly languages: Languages,
    /** The number of each page's language. */
    private readonly languageOfPage: Uint32Array,
    private readonly earlier: Addition[],
  ) {
    this.entries = new Entries(counted.store.db, counted.row.no);
    this.repetitions = new Repetitions(ids.length, spillTo(counted));
  }

  get heldBytes(): number {
    return this.repetitions.heldBytes + (this.fuzzy?.heldBytes ?? 0);
  }

  private dictionary(): AsyncIterable<KnownEntry[]> {
    return knownEntries(this.counted.store.db, this.earlier, this.languages);
  }

  private afterBatch(): Promise<void> {
    this.counted.reserveMemory(0);
    return this.repetitions.firsts.flush();
  }

  private async *findRepetitions(): Job<void> {
    const { repetitions, ids } = this;
    for await (const known of this.dictionary()) {
      for (const { prints, languages } of known) for (const language of languages) repetitions.know(prints, language);
      await this.afterBatch();
      yield 0;
    }
    for await (const rows of this.entries.batches(ids, false)) {
      for (const { page, prints } of rows) repetitions.read(page, prints, this.languageOfPage[page]);
      await this.afterBatch();
      yield (0.3 * rows.at(-1)!.page) / ids.length;
    }
    for await (const _ of repetitions.firsts.finish()) yield 0.3;
  }

  /** Compares the indexed segments with the dictionary, counts their bands, and empties the index. */
  private async *countBands(fuzzy: FuzzyIndex, done: number): Job<void> {
    if (fuzzy.size === 0) return;
    for await (const known of this.dictionary()) {
      for (const { segments, languages } of known) {
        for (const words of segments.map(wordHashes)) {
          for (const language of languages) fuzzy.compareWithEarlier(inLanguage(words, language));
        }
      }
      yield done;
    }
    fuzzy.drain((page, band, measures) => this.repetitions.tallies.addFuzzy(page, band, measures));
  }

  async *run(): Job<Matched> {
    const { ids, repetitions, languages } = this;
    const { row: crawl, store, writer, urls } = this.counted;
    yield* this.findRepetitions();
    // A word has several characters, which leaves room for the index to be filled by short segments too.
    const fuzzy = new FuzzyIndex(repetitions.uniqueCharacters);
    this.fuzzy = fuzzy;
    this.counted.reserveMemory(0);

    const isScan = crawl.options.words === "scan";
    const [stored, packer] = [new NewEntries(store.db, crawl.no), new Packer()];
    let written = 0;
    const stageFullRows = async (): Promise<void> => {
      for (const row of packer.take())
        await stagePiece({ store, writer }, stored.put(written++, row), row.prints.length + row.texts.length);
    };
    const newEntries = languages.tags.map(() => 0);
    for await (const rows of this.entries.batches(ids, true)) {
      const done = 0.3 + (0.7 * rows.at(-1)!.page) / ids.length;
      for (const row of rows) {
        const language = this.languageOfPage[row.page]!;
        const found = repetitions.settle(row.page, row.prints);
        newEntries[language]! += found.length;
        if (isScan && found.length > 0) {
          packer.add(new Uint32Array(), { url: urls.url(ids[row.page]!), language: languages.tags[language] });
          for (const { prints, index } of found) packer.add(prints, row.entries[index]);
        }
        for (const entry of found) {
          const segments = wordsOf(row, entry);
          for (const at of segments.length > 0 ? entry.unique : []) {
            const words = inLanguage(segments[at]!, language);
            if (!fuzzy.hasRoomFor(words)) yield* this.countBands(fuzzy, done);
            fuzzy.add(words, row.page, entry.prints[at * PRINT_WORDS + AT.measures]!);
          }
        }
      }
      await stageFullRows();
      yield done;
    }
    yield* this.countBands(fuzzy, 1);
    this.fuzzy = null;
    packer.seal();
    await stageFullRows();
    if (isScan) store.stage(stored.clear(written));
    return { tallies: repetitions.tallies, newEntries };
  }
}

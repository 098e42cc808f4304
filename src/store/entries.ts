import { type Entry, PRINT_WORDS, type Prints } from "../model/word-counts";
import { below, ENTRY_ROWS_PER_PAGE, MOST_URLS_WITH_ENTRIES } from "./ceilings";
import { keyOf, pack, unpack } from "./packing";

/** At three bytes a character, a row stays under D1's 2 MB. */
const ROW_CHARACTERS = 500_000;
const DELETED_ROWS = 500;
const WINDOW_PAGES = 4000;
const BATCH_CHARACTERS = 1_000_000;

/** A packed row: its segments' prints, and a JSON array. */
export interface Packed {
  prints: string;
  texts: string;
}

/** A scan's entry: its kind, its segments, and its `untranslated` if it has any. */
export type PackedEntry = (string | NonNullable<Entry["untranslated"]>)[];

export const packEntry = ({ kind, segments, untranslated }: Entry): PackedEntry =>
  untranslated ? [kind, ...segments, untranslated] : [kind, ...segments];

export function unpackEntry(packed: PackedEntry): Entry {
  const [kind, ...segments] = packed.filter((item) => typeof item === "string");
  return { kind: kind!, segments, untranslated: packed.find((item) => typeof item !== "string") };
}

/** In place of an entry, a discovery stores the hashes of each segment's words, until it has been counted. */
export const packWordHashes = (segments: Uint32Array[]): string => segments.map(pack).join(" ");
export const unpackWordHashes = (packed: string): Uint32Array[] =>
  packed.split(" ").map((segment) => new Uint32Array(unpack(segment)));

export const unpackPrints = (packed: string): Prints => new Uint32Array(unpack(packed));

/** Fills rows with items and their prints. */
export class Packer {
  private readonly rows: Packed[] = [];
  private prints: number[] = [];
  private texts: string[] = [];
  private characters = 0;

  add(prints: Prints, item?: unknown): void {
    const text = item === undefined ? "" : JSON.stringify(item);
    const characters = text.length + (prints.length / PRINT_WORDS) * 40;
    if (this.characters + characters > ROW_CHARACTERS) this.seal();
    for (const value of prints) this.prints.push(value);
    if (text) this.texts.push(text);
    this.characters += characters;
  }

  seal(): this {
    if (this.characters > 0) this.rows.push({ prints: pack(Uint32Array.from(this.prints)), texts: `[${this.texts}]` });
    [this.prints, this.texts, this.characters] = [[], [], 0];
    return this;
  }

  /** The rows that are full. */
  take(): Packed[] {
    return this.rows.splice(0);
  }
}

export interface EntryRow {
  /** The page's place among the ids that were asked for. */
  page: number;
  prints: Prints;
  /** A scan's entries, or a discovery's word hashes. */
  entries: (PackedEntry | string)[];
}

const firstKeyOf = (crawl: number, id: number): number =>
  keyOf(crawl, below(MOST_URLS_WITH_ENTRIES, id, "word-counted URL") * ENTRY_ROWS_PER_PAGE);

/** The entries of one crawl's pages. */
export class Entries {
  constructor(
    private readonly db: D1Database,
    private readonly crawl: number,
  ) {}

  put(id: number, language: string, rows: Packed[]): D1PreparedStatement[] {
    const first = firstKeyOf(this.crawl, id);
    return rows.map(({ prints, texts }, part) =>
      this.db
        .prepare("INSERT INTO entries VALUES (?, ?, ?, ?, ?)")
        .bind(
          first + below(ENTRY_ROWS_PER_PAGE, part, "entry row"),
          prints.length + texts.length,
          language,
          prints,
          texts,
        ),
    );
  }

  /** For a page that has not changed since an earlier crawl. */
  copy(id: number, earlierCrawl: number, earlierId: number): D1PreparedStatement {
    return this.db
      .prepare(`INSERT INTO entries SELECT key - ?1 + ?2, size, language, prints, texts FROM entries
        WHERE key >= ?1 AND key < ?1 + ${ENTRY_ROWS_PER_PAGE}`)
      .bind(firstKeyOf(earlierCrawl, earlierId), firstKeyOf(this.crawl, id));
  }

  /** The language that each of these pages declares. A page without entries has none. */
  async *languages(ids: Uint32Array): AsyncGenerator<(string | undefined)[]> {
    for (let from = 0; from < ids.length; from += WINDOW_PAGES) {
      const rows = await this.db
        .prepare(`SELECT language FROM json_each(?1) j LEFT JOIN entries e ON e.key = ?2 + j.value * ${ENTRY_ROWS_PER_PAGE}
          ORDER BY j.key`)
        .bind(`[${ids.subarray(from, from + WINDOW_PAGES)}]`, keyOf(this.crawl, 0))
        .raw<[string | null]>();
      yield rows.map(([language]) => language ?? undefined);
    }
  }

  /** Deletes a bounded part. Returns whether all are gone. */
  async deleteSome(): Promise<boolean> {
    const { meta } = await this.db
      .prepare(
        `DELETE FROM entries WHERE key IN (SELECT key FROM entries WHERE key >= ? AND key < ? LIMIT ${DELETED_ROWS})`,
      )
      .bind(keyOf(this.crawl, 0), keyOf(this.crawl + 1, 0))
      .run();
    return meta.changes < DELETED_ROWS;
  }

  /** These pages' rows in the given order, about a megabyte at a time. */
  async *batches(ids: Uint32Array, withTexts: boolean): AsyncGenerator<EntryRow[]> {
    for (let from = 0; from < ids.length; from += WINDOW_PAGES) {
      const sizes = await this.db
        .prepare(`SELECT j.key AS place, e.key, size FROM json_each(?1) j CROSS JOIN entries e
          ON e.key >= ?2 + j.value * ${ENTRY_ROWS_PER_PAGE} AND e.key < ?2 + (j.value + 1) * ${ENTRY_ROWS_PER_PAGE} ORDER BY 1, 2`)
        .bind(`[${ids.subarray(from, from + WINDOW_PAGES)}]`, keyOf(this.crawl, 0))
        .raw<[place: number, key: number, size: number]>();
      for (let start = 0, end = 0; start < sizes.length; start = end) {
        for (let size = 0; end < sizes.length && size < BATCH_CHARACTERS; end++) size += sizes[end]![2];
        const rows = await this.db
          .prepare(`SELECT j.key, prints, ${withTexts ? "texts" : "'[]'"}
            FROM json_each(?) j CROSS JOIN entries e ON e.key = j.value`)
          .bind(JSON.stringify(sizes.slice(start, end).map(([, key]) => key)))
          .raw<[number, string, string]>();
        yield rows.map(([at, prints, texts]) => ({
          page: from + sizes[start + at]![0],
          prints: unpackPrints(prints),
          entries: JSON.parse(texts),
        }));
      }
    }
  }
}

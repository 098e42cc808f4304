import { printsOf, wordHashes } from "../../analysis/words/prints";
import { barePage } from "../../engine/readers/plain-page";
import type { WordCounter } from "../../engine/services";
import type { PageRead } from "../../model/page";
import type { GatheredCrawl } from "../../model/stored";
import { MOST_SEGMENTS, readEntries } from "../../page/entries/read";
import { markSelected } from "../../page/selectors";
import { asShown } from "../../page/shown";
import { ENTRY_ROWS_PER_PAGE, KEYS_PER_CRAWL } from "../../store/ceilings";
import { Entries, type Packed, Packer, packEntry, packWordHashes } from "../../store/entries";
import type { PageWrite } from "../../store/page-writes";
import type { CountedCrawl } from "./context";
import { WordCounting } from "./counting";

/** A discovery keeps a page's links, status and directives, and nothing that the page says. */
function withoutText(page: PageWrite): PageWrite {
  const { document, resources } = page.read!;
  return {
    ...page,
    links: page.links.map(([, rel, url]) => (url ? ["", rel, url] : rel ? ["", rel] : [""])),
    read: { ...barePage({ ...document, title: null, description: null, h1: null }), resources },
  };
}

/** Reads and stores each page's entries while a crawl fetches, and counts them at its end. */
export class CrawlWords implements WordCounter {
  private readonly entries: Entries;
  /** Pages that have been read, and wait to be recorded. */
  private readonly waiting = new WeakMap<PageRead, { language: string; rows: Packed[] }>();

  constructor(private readonly counted: CountedCrawl) {
    this.entries = new Entries(counted.store.db, counted.row.no);
  }

  count(crawl: GatheredCrawl): WordCounting {
    return new WordCounting(this.counted, crawl);
  }

  async read(html: string, headers: Record<string, string>, read: PageRead): Promise<void> {
    const { options } = this.counted.row;
    const shown = asShown(html, headers["content-type"] ?? null);
    // Where the selectors cannot be run, the page reader has already put that in `cut`.
    const marked = (await markSelected(shown, { keep: options.keep, drop: options.drop })) ?? shown;
    const { language, entries, isCut } = readEntries(marked, options, headers["content-language"]);
    const packer = new Packer();
    for (const entry of entries) {
      const item = options.words === "scan" ? packEntry(entry) : packWordHashes(entry.segments.map(wordHashes));
      packer.add(printsOf(entry), item);
    }
    const rows = packer.seal().take();
    if (isCut || rows.length > ENTRY_ROWS_PER_PAGE) {
      read.document.cut.push(`Words were counted in at most the first ${MOST_SEGMENTS} segments of the page.`);
    }
    this.waiting.set(read, { language, rows: rows.slice(0, ENTRY_ROWS_PER_PAGE) });
  }

  /** A page's write, with its entries. */
  attach(page: PageWrite): PageWrite {
    if (!page.read) {
      const { key } = page.previous!;
      const copy = this.entries.copy(page.id, Math.floor(key / KEYS_PER_CRAWL), key % KEYS_PER_CRAWL);
      return { ...page, also: { statements: [copy], characters: 0 } };
    }
    const { language = "und", rows = [] } = this.waiting.get(page.read) ?? {};
    const characters = rows.reduce((sum, row) => sum + row.prints.length + row.texts.length, 0);
    const also = { statements: this.entries.put(page.id, language, rows), characters };
    return { ...(this.counted.row.options.words === "scan" ? page : withoutText(page)), also };
  }
}

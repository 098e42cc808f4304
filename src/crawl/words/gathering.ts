import { printsOf, wordHashes } from "../../analysis/words/prints";
import type { CrawlOptions } from "../../model/options";
import type { PageRead } from "../../model/page";
import { MOST_SEGMENTS, readEntries } from "../../page/entries/read";
import { markSelected } from "../../page/selectors";
import { asShown } from "../../page/shown";
import { Entries, PARTS, type Packed, Packer, packEntry, packWordHashes } from "../../store/entries";
import { KEYS_PER_CRAWL } from "../../store/packing";
import type { PageWrite } from "../../store/page-writes";
import { bareRead } from "../results/bare-read";

/** A discovery keeps a page's links, status and directives, and nothing that the page says. */
function withoutText(page: PageWrite): PageWrite {
  const { document, resources } = page.read!;
  return {
    ...page,
    links: page.links.map(([, rel, url]) => (url ? ["", rel, url] : rel ? ["", rel] : [""])),
    read: { ...bareRead({ ...document, title: null, description: null, h1: null }), resources },
  };
}

/** Reads and stores the entries of a crawl that counts words. */
export class WordGathering {
  private readonly entries: Entries;
  /** Pages that have been read, and wait for their turn to be recorded. */
  private readonly waiting = new WeakMap<PageRead, { language: string; rows: Packed[] }>();

  constructor(
    db: D1Database,
    crawl: number,
    private readonly options: CrawlOptions,
  ) {
    this.entries = new Entries(db, crawl);
  }

  async read(html: string, headers: Record<string, string>, read: PageRead): Promise<void> {
    const { options } = this;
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
    if (isCut || rows.length > PARTS) {
      read.document.cut.push(`Words were counted in at most the first ${MOST_SEGMENTS} segments of the page.`);
    }
    this.waiting.set(read, { language, rows: rows.slice(0, PARTS) });
  }

  /** A page's write, with its entries. */
  record(page: PageWrite): PageWrite {
    if (!page.read) {
      const { key } = page.previous!;
      const copy = this.entries.copy(page.id, Math.floor(key / KEYS_PER_CRAWL), key % KEYS_PER_CRAWL);
      return { ...page, also: { statements: [copy], characters: 0 } };
    }
    const { language = "und", rows = [] } = this.waiting.get(page.read) ?? {};
    const characters = rows.reduce((sum, row) => sum + row.prints.length + row.texts.length, 0);
    const also = { statements: this.entries.put(page.id, language, rows), characters };
    return { ...(this.options.words === "scan" ? page : withoutText(page)), also };
  }
}

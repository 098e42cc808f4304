import type { Languages } from "../../analysis/words/languages";
import { entryEnd } from "../../analysis/words/prints";
import type { PageEntries, Prints } from "../../model/word-counts";
import { type Addition, NewEntries } from "../../store/dictionary";
import { type PackedEntry, unpackEntry, unpackPrints } from "../../store/entries";

/** A scan's rows hold a page's URL and language, then its new entries, and so on. A page may go on in the next row. */
type Item = PackedEntry | Omit<PageEntries, "entries">;

/** The entries that these scans found to be new, by page. */
export async function* entriesOf(db: D1Database, crawls: number[]): AsyncIterable<PageEntries[]> {
  for (const crawl of crawls) {
    let page: PageEntries | undefined;
    for await (const { texts } of new NewEntries(db, crawl).rows()) {
      const whole: PageEntries[] = [];
      for (const item of JSON.parse(texts) as Item[]) {
        if (Array.isArray(item)) page!.entries.push(unpackEntry(item));
        else if (item.url !== page?.url) {
          if (page) whole.push(page);
          page = { ...item, entries: [] };
        }
      }
      yield whole;
    }
    if (page) yield [page];
  }
}

export interface KnownEntry {
  segments: string[];
  prints: Prints;
  /** The site's languages in which it is not new. */
  languages: number[];
}

/** A project's dictionary, a stored row at a time. */
export async function* knownEntries(
  db: D1Database,
  additions: Addition[],
  site: Languages,
): AsyncIterable<KnownEntry[]> {
  for (const { crawl, added } of additions) {
    // A scan that did not tell languages apart stored an entry once, though pages of several languages had it.
    let languages = [...site.tags.keys()];
    for await (const row of new NewEntries(db, crawl).rows()) {
      const prints = unpackPrints(row.prints);
      const known: KnownEntry[] = [];
      let from = 0;
      for (const item of JSON.parse(row.texts) as Item[]) {
        if (Array.isArray(item)) {
          const to = entryEnd(prints, from);
          known.push({ segments: unpackEntry(item).segments, prints: prints.subarray(from, to), languages });
          from = to;
        } else if (added.isByLanguage) languages = site.heirsOf(item.language);
      }
      yield known;
    }
  }
}

import type { TallyRow } from "../../analysis/words/prefixes";
import { countsOf } from "../../analysis/words/tally";
import { FORMATS, type Format, hasFormat } from "../../model/formats";
import { Problem } from "../../model/problem";
import type { WordReport, WordRow, WordSource, WordTotals } from "../../model/word-counts";
import { Chunks } from "../../store/chunks";
import type { CrawlRow } from "../../store/crawls";
import { entriesOf } from "./dictionary";

/** With the longest URLs, this many still fit a row. */
export const ROWS_A_CHUNK = 400;

type List = "pages" | "prefixes";

export interface StoredWords {
  totals: Omit<WordTotals, "completeness">;
  rows: Record<List, number>;
  /** The crawls whose entries were the dictionary when this one was counted. */
  earlier: number[];
}

const rowsIn = (json: string): WordRow[] =>
  (JSON.parse(json) as TallyRow[]).map(([url, pages, tally, language]) => ({
    url,
    pages,
    language,
    counts: countsOf(tally),
  }));

/** Why a crawl lacks what a format, or a search, needs. */
export function lacking({ id, options }: CrawlRow): Problem {
  return new Problem(
    "conflict",
    options.words === "discovery"
      ? `Crawl ${id} is a discovery, which stores no text; run a scan for that.`
      : `Crawl ${id} did not count words; crawl again with \`words\` set to discovery, or to scan for XLIFF.`,
  );
}

async function storedWords(chunks: Chunks, row: CrawlRow): Promise<StoredWords & { totals: WordTotals }> {
  const stored = row.options.words && (await chunks.json<StoredWords>("words"));
  if (!stored) throw lacking(row);
  // Counts in format 1 have neither languages nor fuzzy bands.
  const { site, scan } = stored.totals;
  stored.totals.languages ??= [];
  for (const counts of [site, scan?.new.counts, scan?.dictionary?.counts]) if (counts) counts.fuzzy ??= null;
  return { ...stored, totals: { completeness: row.summary!.completeness, ...stored.totals } };
}

export async function wordReport(db: D1Database, row: CrawlRow, offset: number, limit: number): Promise<WordReport> {
  const chunks = new Chunks(db, row.no);
  const { totals, rows } = await storedWords(chunks, row);
  const list = async (of: List): Promise<WordReport[List]> => {
    const [first, end] = [Math.floor(offset / ROWS_A_CHUNK), Math.min(offset + limit, rows[of])];
    const length = end > offset ? Math.ceil(end / ROWS_A_CHUNK) - first : 0;
    const read = await Promise.all(Array.from({ length }, (_, at) => chunks.get(`word-${of}`, first + at)));
    const skipped = offset % ROWS_A_CHUNK;
    return { total: rows[of], rows: read.flatMap((json) => rowsIn(json!)).slice(skipped, skipped + limit) };
  };
  const [pages, prefixes] = await Promise.all([list("pages"), list("prefixes")]);
  return { ...totals, pages, prefixes };
}

/** The counts and entries for a format that is written from them. It throws if the crawl cannot have the format. */
export async function wordSource(db: D1Database, row: CrawlRow, format: Format): Promise<WordSource | undefined> {
  if (!hasFormat(format, row.options.words)) throw lacking(row);
  if ((FORMATS[format].needs ?? "text") === "text") return undefined;
  const chunks = new Chunks(db, row.no);
  const { totals, earlier } = await storedWords(chunks, row);
  return {
    totals,
    async *rows(of) {
      for await (const { data } of chunks.all(`word-${of}`)) yield rowsIn(data);
    },
    entries: (which) => entriesOf(db, which === "all" ? [...earlier, row.no] : [row.no]),
  };
}

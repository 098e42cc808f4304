import { completenessNotice } from "../../model/completeness";
import { type Amount, FUZZY_BANDS, REPETITIONS, type WordRow } from "../../model/word-counts";
import type { ExportSource } from "../../tables/source";
import { type ExportOptions, wordsOf } from "../options";
import { type Cell, csvHeader, csvRows } from "../spreadsheet";

const CLASSES = ["total", ...REPETITIONS.toReversed()] as const;
const BANDS = [...FUZZY_BANDS, "none"] as const;
const MEASURES: (keyof Amount)[] = ["segments", "words", "characters", "asianCharacters"];

const columnsOf = (name: string): string[] => MEASURES.map((measure) => `${name} ${measure}`);
const cellsOf = (amount?: Amount): Cell[] => MEASURES.map((measure) => amount?.[measure]);

const HEADER = [
  ...["scope", "url", "pages"],
  ...CLASSES.flatMap(columnsOf),
  ...BANDS.flatMap((band) => columnsOf(`fuzzy ${band}`)),
  ...["language", "completeness", "note"],
];

/** A row for the site, for a scan's new text and its dictionary, and for each language, path prefix and page. */
export async function* write(_: ExportSource, options: ExportOptions): AsyncIterable<string> {
  const source = wordsOf(options);
  const { site, scan, languages, completeness } = source.totals;
  const row = (scope: string, { url, pages, language, counts }: Partial<WordRow> & Pick<WordRow, "counts">): Cell[] => [
    ...[scope, url, pages],
    ...CLASSES.flatMap((name) => cellsOf(counts[name])),
    ...BANDS.flatMap((band) => cellsOf(counts.fuzzy?.[band])),
    ...[language, completeness.state, scope === "site" ? completenessNotice(completeness) : null],
  ];
  yield csvHeader(HEADER);
  yield csvRows([
    row("site", { counts: site }),
    ...(scan ? [row("new", scan.new)] : []),
    ...(scan?.dictionary ? [row("dictionary", scan.dictionary)] : []),
    ...languages.map((it) => row("language", it)),
    ...languages.flatMap(({ language, new: added }) => (added ? [row("language-new", { language, ...added })] : [])),
  ]);
  for await (const rows of source.rows("prefixes")) yield csvRows(rows.map((it) => row("prefix", it)));
  for await (const rows of source.rows("pages")) yield csvRows(rows.map((it) => row("page", it)));
}
